/* Drawing each sort of widget. */
#include "view/canvas.h"
#include "view/contrast.h"
#include "view/pad.h"

#include <inttypes.h>

static uint32_t ink_of(const Canvas *canvas, const tw_widget *widget) {
    return widget->flags & TW_ALERT    ? canvas->theme->alert
           : widget->flags & TW_FAINT  ? canvas->theme->faint
           : widget->flags & TW_ACTIVE ? canvas->theme->accent
           : widget->colour            ? widget->colour
                                       : canvas->theme->ink;
}

static Face face_of(const tw_widget *widget) {
    return widget->flags & WIDGET_MONO ? FACE_MONO
           : widget->flags & TW_LARGE  ? FACE_LOUD
                                       : FACE_BODY;
}

static bool is_icon_button(const Canvas *canvas, const tw_widget *widget) {
    return widget->sort == TW_BUTTON && widget->flags & TW_BESIDE && !canvas_is_text(canvas) &&
           (widget->visual || widget->object);
}

static bool is_pointed_at(const Canvas *canvas, Box box, const tw_widget *widget) {
    return widget->command && box_holds(box, canvas->pointer_x, canvas->pointer_y);
}

const char *key_label(Arena *arena, const char *key) {
    if (!key)
        return NULL;
    if (pad_label(key))
        return pad_label(key);
    const char *plus = *key ? strrchr(key + 1, '+') : NULL;
    if (plus)
        return arena_format(arena, "%.*s%s", (int)(plus + 1 - key), key,
                            key_label(arena, plus + 1));
    for (uint32_t typed = '!'; typed < '~'; typed++)
        if (key_name_of(typed) && same(key_name_of(typed), key))
            return arena_format(arena, "%c", (int)typed);
    return same(key, "escape")               ? TW_WORDS("esc")
           : *key == 'f' && is_digit(key[1]) ? arena_format(arena, "F%s", key + 1)
                                             : key;
}

static int key_width(Canvas *canvas, const char *key) {
    return key ? canvas_text_width(canvas, FACE_SMALL, key_label(&canvas->arena, key)) +
                     span(canvas, 10, 0)
               : 0;
}

static void draw_key(Canvas *canvas, int x, Box row, const char *key) {
    int height = canvas->metrics.line[FACE_SMALL] + span(canvas, 2, 0);
    const Box box = {x, row.y + (row.h - height) / 2, key_width(canvas, key), height};
    if (key && !canvas_is_text(canvas))
        canvas_plate(canvas, box, canvas->theme->background, canvas->theme->edge);
    canvas_line(canvas, box, key_label(&canvas->arena, key),
                (TextStyle){FACE_SMALL, canvas->theme->accent, ALIGN_MIDDLE, false});
}

/* A text button shows its value after its text. */
static const char *label_of(Canvas *canvas, const tw_widget *widget) {
    return widget->sort == TW_BUTTON && widget->value && widget->text &&
                   !is_icon_button(canvas, widget)
               ? arena_format(&canvas->arena, "%s (%" PRId64 ")", widget->text, widget->value)
               : widget->text;
}

bool widget_is_slider(const tw_widget *widget) {
    return widget->sort == TW_BAR && widget->command && !(widget->flags & TW_NO_SLIDER);
}

/* With no keyboard, a widget shows the controller's button that stands in for its key, or none. */
static const tw_widget *with_shown_key(Canvas *canvas, const tw_widget *widget) {
    const char *key = widget->key;
    const bool is_of_keyboard =
        key && !key_is_pad(key) &&
        (strchr(key, '+') || key_is_named(key) || !key[utf8_read(key, &(uint32_t){0})]);
    const Screen *screen = canvas->screen;
    if (!(screen->pad_in_use || screen->has_touch) || !is_of_keyboard || widget->sort == TW_ENTRY)
        return widget;
    tw_widget *shown = arena_copy(&canvas->arena, widget, sizeof *widget);
    shown->key = screen->pad_in_use ? pad_button_for(key) : NULL;
    return shown;
}

int widget_width(Canvas *canvas, const tw_widget *widget, int room) {
    widget = with_shown_key(canvas, widget);
    int gap = span(canvas, 8, 1);
    int key = widget->key ? key_width(canvas, widget->key) + gap : 0;
    int text =
        canvas_text_width(canvas, is_icon_button(canvas, widget) ? FACE_SMALL : face_of(widget),
                          label_of(canvas, widget));
    if (is_icon_button(canvas, widget))
        return GREATER(span(canvas, canvas->screen->has_touch ? 40 : 56, 0),
                       text + span(canvas, 8, 0));
    if (widget->sort == TW_BUTTON)
        return key + text + 2 * span(canvas, 10, 1);
    if (widget->sort == TW_BAR || widget->key)
        return (room - gap) / 2;
    return text + (widget_icon(canvas, widget) ? span(canvas, 32, 1) + (text ? gap : 0) : 0) +
           (widget->detail ? gap + canvas_text_width(canvas, face_of(widget), widget->detail) : 0);
}

static int draw_icon_button(Canvas *canvas, Box box, const tw_widget *widget) {
    bool faint = widget->flags & TW_FAINT;
    int size = 16 * GREATER(span(canvas, 32, 0) / 16, 1);
    box.h = span(canvas, 46, 0) + canvas->metrics.line[FACE_SMALL];
    canvas_plate(canvas, box, faint ? canvas->theme->panel : canvas->theme->plate,
                 widget->flags & TW_ACTIVE            ? canvas->theme->accent
                 : is_pointed_at(canvas, box, widget) ? canvas->theme->faint
                 : faint                              ? canvas->theme->plate
                                                      : canvas->theme->edge);
    const Box icon = {box.x + (box.w - size) / 2, box.y + (span(canvas, 46, 0) - size) / 2, size,
                      size};
    canvas_icon(canvas, icon, widget_icon(canvas, widget), widget->text, faint ? 0.3F : 1);
    if (widget->value)
        canvas_line(canvas, box_inset(icon, -size, 0),
                    arena_format(&canvas->arena, "%" PRId64, widget->value),
                    (TextStyle){FACE_BOLD, canvas->theme->ink, ALIGN_MIDDLE, true});
    int line = canvas->metrics.line[FACE_SMALL];
    canvas_line(canvas, (Box){box.x + span(canvas, 4, 0), box.y + span(canvas, 2, 0), box.w, line},
                key_label(&canvas->arena, widget->key),
                (TextStyle){FACE_SMALL, faint ? canvas->theme->faint : canvas->theme->accent,
                            ALIGN_LEFT, true});
    canvas_line(canvas, (Box){box.x, box.y + box.h - line - span(canvas, 3, 0), box.w, line},
                widget->text, (TextStyle){FACE_SMALL, ink_of(canvas, widget), ALIGN_MIDDLE, false});
    return box.h;
}

/* Takes its room from the box. */
static void draw_icon_at_left(Canvas *canvas, Box *box, int height, const Visual *icon) {
    const int size = span(canvas, 32, 1);
    if (!icon)
        return;
    canvas_icon(canvas, (Box){box->x, box->y + (height - size) / 2, size, size}, icon, NULL, 1);
    box->x += size + span(canvas, 8, 1);
    box->w -= size + span(canvas, 8, 1);
}

static uint32_t button_ink(const Canvas *canvas, const tw_widget *button) {
    const bool is_on_focus_fill = button->flags & TW_ACTIVE && !(button->flags & TW_FAINT) &&
                                  (canvas_is_text(canvas) || !canvas->theme->frames[FRAME_FOCUSED]);
    const uint32_t ink = ink_of(canvas, button);
    return is_on_focus_fill ? readable_on(focus_fill(canvas->theme), ink) : ink;
}

static int draw_button(Canvas *canvas, Box box, const tw_widget *widget) {
    bool beside = widget->flags & TW_BESIDE;
    const Visual *icon = beside ? NULL : widget_icon(canvas, widget);
    box.h = beside && !canvas->screen->has_touch ? span(canvas, 28, 1) : span(canvas, 38, 1);
    bool active = widget->flags & TW_ACTIVE;
    canvas_frame(canvas, box, active ? FRAME_FOCUSED : FRAME_BUTTON);
    if (!active && is_pointed_at(canvas, box, widget))
        canvas_fill(canvas, box_inset(box, span(canvas, 2, 0), span(canvas, 2, 0)),
                    canvas->theme->edge, 0.6F);
    Box inner = box_inset(box, span(canvas, 10, 1), 0);
    int key = widget->key ? key_width(canvas, widget->key) + span(canvas, 8, 1) : 0;
    draw_key(canvas, beside ? inner.x : inner.x + inner.w - key_width(canvas, widget->key), box,
             widget->key);
    inner.x += beside ? key : 0;
    inner.w -= key;
    draw_icon_at_left(canvas, &inner, box.h, icon);
    const bool centred = widget->flags & TW_CENTRED;
    inner =
        centred && !beside && !icon ? (Box){inner.x + key, inner.y, inner.w - key, inner.h} : inner;
    canvas_line(canvas, inner, label_of(canvas, widget),
                (TextStyle){face_of(widget), button_ink(canvas, widget),
                            centred ? ALIGN_MIDDLE : ALIGN_LEFT, false});
    return box.h;
}

static int draw_bar(Canvas *canvas, Box box, const tw_widget *widget) {
    const int height = canvas->metrics.line[FACE_BODY] + span(canvas, 18, 0);
    const Box whole = {box.x, box.y, box.w, height};
    if (!widget_is_slider(widget) && is_pointed_at(canvas, whole, widget))
        canvas_fill(canvas, box_inset(whole, -span(canvas, 4, 0), 0), canvas->theme->plate, 1);
    draw_icon_at_left(canvas, &box, height,
                      widget_is_slider(widget) ? NULL : widget_icon(canvas, widget));
    const Box label = {box.x, box.y, box.w, canvas->metrics.line[FACE_BODY]};
    const Box track = canvas_is_text(canvas) ? label
                                             : (Box){box.x, box.y + label.h + span(canvas, 2, 0),
                                                     box.w, span(canvas, 12, 0)};
    double share = widget->max > 0 ? (double)widget->value / (double)widget->max : 0;
    Box full = box_inset(track, span(canvas, 2, 0), span(canvas, 2, 0));
    full.w = share <= 0 ? 0 : GREATER((int)(full.w * LESSER(share, 1)), 1);
    const bool focused = widget->command && widget->flags & TW_ACTIVE;
    canvas_plate(canvas, track,
                 canvas_is_text(canvas) ? canvas->theme->plate : canvas->theme->background,
                 focused ? canvas->theme->accent : canvas->theme->edge);
    canvas_fill(canvas, full, widget->colour ? widget->colour : canvas->theme->accent,
                canvas_is_text(canvas) ? 0.55F : 1);
    canvas_fill(canvas, (Box){full.x, full.y, full.w, span(canvas, 2, 0)}, 0xffffff, 0.3F);
    if (widget_is_slider(widget) && !canvas_is_text(canvas))
        canvas_plate(canvas,
                     (Box){full.x + full.w - span(canvas, 4, 0), track.y - span(canvas, 2, 0),
                           span(canvas, 8, 0), track.h + span(canvas, 4, 0)},
                     canvas->theme->ink, canvas->theme->background);
    const char *detail = widget->detail ? widget->detail
                                        : arena_format(&canvas->arena, "%" PRId64 " / %" PRId64,
                                                       widget->value, widget->max);
    int room = box.w - canvas_text_width(canvas, FACE_BOLD, detail) - span(canvas, 8, 1);
    canvas_line(canvas, (Box){label.x, label.y, room, label.h}, widget->text,
                (TextStyle){.face = face_of(widget),
                            .colour = focused ? canvas->theme->accent : canvas->theme->ink});
    canvas_line(canvas, label, detail,
                (TextStyle){FACE_BOLD, canvas->theme->ink, ALIGN_RIGHT, false});
    return track.y + track.h - box.y + span(canvas, 4, 0);
}

static int draw_line(Canvas *canvas, Box box, const tw_widget *widget, Align align) {
    const Visual *icon = widget_icon(canvas, widget);
    const Face face = face_of(widget);
    const Face detail_face = face == FACE_MONO ? FACE_MONO : FACE_BOLD;
    int gap = span(canvas, 8, 1);
    int line = canvas->metrics.line[face];
    Box row = {box.x, box.y, box.w, icon ? span(canvas, 32, 1) : line};
    if (is_pointed_at(canvas, row, widget))
        canvas_fill(canvas, box_inset(row, -span(canvas, 4, 0), 0), canvas->theme->plate, 1);
    draw_icon_at_left(canvas, &row, row.h, icon);
    draw_key(canvas, row.x, row, widget->key);
    int indent =
        widget->key ? GREATER(key_width(canvas, widget->key), span(canvas, 76, 9)) + gap : 0;
    Box text = {row.x + indent, row.y + (row.h - line) / 2, row.w - indent, line};
    int detail = canvas_text_width(canvas, detail_face, widget->detail);
    bool fits = !detail || canvas_text_width(canvas, face, widget->text) + gap + detail <= text.w;
    int height = canvas_text(canvas, text, widget->text,
                             (TextStyle){face, ink_of(canvas, widget),
                                         icon || indent || detail ? ALIGN_LEFT : align, false});
    text.y += fits ? 0 : height;
    int more = canvas_text(
        canvas, text, widget->detail,
        (TextStyle){detail_face,
                    widget->flags & TW_FAINT ? canvas->theme->faint : canvas->theme->ink,
                    ALIGN_RIGHT, false});
    return GREATER(row.h, (row.h - line) / 2 + (fits ? height : height + more));
}

static int draw_heading(Canvas *canvas, Box box, const tw_widget *widget) {
    Box row = {box.x, box.y + span(canvas, 10, 1), box.w, canvas->metrics.line[FACE_BOLD]};
    int width = canvas_text_width(canvas, FACE_BOLD, widget->text) + span(canvas, 8, 0);
    canvas_line(canvas, row, widget->text,
                (TextStyle){.face = FACE_BOLD,
                            .colour = widget->colour ? widget->colour : canvas->theme->faint});
    canvas_fill(canvas, (Box){row.x + width, row.y + row.h / 2, row.w - width, span(canvas, 1, 0)},
                canvas->theme->edge, 1);
    return row.y + row.h - box.y;
}

static int draw_title(Canvas *canvas, Box box, const tw_widget *widget, Align align) {
    const Visual *icon = canvas_is_text(canvas) ? NULL : widget_icon(canvas, widget);
    int size = icon ? 16 * (span(canvas, 96, 0) / 16) : 0;
    if (icon)
        canvas_icon(canvas, (Box){box.x + (box.w - size) * (int)align / 2, box.y, size, size}, icon,
                    NULL, 1);
    box.y += size + span(canvas, 4, 0);
    const TextStyle style = {widget->flags & TW_LARGE ? FACE_DISPLAY : FACE_TITLE,
                             widget->flags & TW_ALERT ? canvas->theme->alert
                             : widget->colour         ? widget->colour
                                                      : canvas->theme->accent,
                             align, true};
    return size + canvas_text(canvas, box, widget->text, style) +
           span(canvas, 10, align == ALIGN_MIDDLE);
}

/* It shows the end of a line that is too long for it. */
static int draw_entry(Canvas *canvas, Box box, const tw_widget *widget) {
    const bool active = widget->flags & TW_ACTIVE;
    const int label =
        canvas_text(canvas, box, widget->text,
                    (TextStyle){.colour = active ? canvas->theme->accent : canvas->theme->faint});
    const Box field = {box.x, box.y + label + span(canvas, 3, 0), box.w, span(canvas, 34, 1)};
    const Box inner = box_inset(field, span(canvas, 10, 1), 0);
    const char *line = arena_format(&canvas->arena, "%s%s", widget->detail ? widget->detail : "",
                                    widget == canvas->edited ? "_" : "");
    while (*line && canvas_text_width(canvas, FACE_MONO, line) > inner.w)
        utf8_take(&line);
    canvas_plate(canvas, field, canvas->theme->background,
                 active ? canvas->theme->accent : canvas->theme->edge);
    canvas_line(canvas, inner, line, (TextStyle){.face = FACE_MONO, .colour = canvas->theme->ink});
    return field.y + field.h - box.y;
}

int widget_draw(Canvas *canvas, Box box, const tw_widget *widget, Align align) {
    widget = with_shown_key(canvas, widget);
    align = widget->flags & TW_CENTRED ? ALIGN_MIDDLE : align;
    switch (widget->sort) {
    case TW_ENTRY: return draw_entry(canvas, box, widget);
    case TW_TITLE: return draw_title(canvas, box, widget, align);
    case TW_HEADING: return draw_heading(canvas, box, widget);
    case TW_BAR: return draw_bar(canvas, box, widget);
    case TW_BUTTON:
        return (is_icon_button(canvas, widget) ? draw_icon_button : draw_button)(canvas, box,
                                                                                 widget);
    default: return draw_line(canvas, box, widget, align);
    }
}
