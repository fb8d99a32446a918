/* How each sort of widget looks. */
#include "view/scene.h"

#include <inttypes.h>

static uint32_t ink_of(const tw_widget *widget) {
    return widget->flags & TW_ALERT    ? ALERT
           : widget->flags & TW_FAINT  ? FAINT
           : widget->flags & TW_ACTIVE ? ACCENT
           : widget->colour            ? widget->colour
                                       : INK;
}

static Face face_of(const tw_widget *widget) {
    return widget->flags & WIDGET_MONO ? FACE_MONO : FACE_BODY;
}

static const Visual *icon_of(const Scene *scene, const tw_widget *widget) {
    const Visual *visual = catalog_get(scene->world->catalog, TW_SPACE_VISUAL, widget->visual);
    return visual ? visual : visual_of_object(scene->world, widget->object);
}

static bool is_slot(const Scene *scene, const tw_widget *widget) {
    return widget->sort == TW_BUTTON && widget->flags & TW_BESIDE && !scene_is_text(scene) &&
           (widget->visual || widget->object);
}

static bool is_pointed_at(const Scene *scene, Box box, const tw_widget *widget) {
    return widget->command && box_holds(box, scene->pointer_x, scene->pointer_y);
}

/* As it is on the keyboard, where [keys] has to spell it out. */
static const char *key_label(Scene *scene, const char *key) {
    const char *plus = key && *key ? strrchr(key + 1, '+') : NULL;
    if (plus)
        return arena_format(&scene->arena, "%.*s%s", (int)(plus + 1 - key), key,
                            key_label(scene, plus + 1));
    for (char typed = '!'; key && typed < '~'; typed++)
        if (key_name_of((uint32_t)typed) && same(key_name_of((uint32_t)typed), key))
            return arena_slice(&scene->arena, &typed, 1);
    return !key                              ? NULL
           : same(key, "escape")             ? "esc"
           : *key == 'f' && is_digit(key[1]) ? arena_format(&scene->arena, "F%s", key + 1)
                                             : key;
}

static int key_width(Scene *scene, const char *key) {
    return key ? scene_text_width(scene, FACE_SMALL, key_label(scene, key)) + span(scene, 10, 0)
               : 0;
}

static void draw_key(Scene *scene, int x, Box row, const char *key) {
    int height = scene->metrics.line[FACE_SMALL] + span(scene, 2, 0);
    const Box box = {x, row.y + (row.h - height) / 2, key_width(scene, key), height};
    if (key && !scene_is_text(scene))
        scene_plate(scene, box, BACKGROUND, EDGE);
    scene_line(scene, box, key_label(scene, key),
               (Lettering){FACE_SMALL, ACCENT, ALIGN_MIDDLE, false});
}

/* A button that is no slot has its value after its text. */
static const char *label_of(Scene *scene, const tw_widget *widget) {
    return widget->sort == TW_BUTTON && widget->value && widget->text && !is_slot(scene, widget)
               ? arena_format(&scene->arena, "%s (%" PRId64 ")", widget->text, widget->value)
               : widget->text;
}

bool widget_is_slider(const tw_widget *widget) {
    return widget->sort == TW_BAR && widget->command && !(widget->flags & TW_NO_SLIDER);
}

int widget_width(Scene *scene, const tw_widget *widget, int room) {
    int gap = span(scene, 8, 1);
    int key = widget->key ? key_width(scene, widget->key) + gap : 0;
    int text = scene_text_width(scene, is_slot(scene, widget) ? FACE_SMALL : face_of(widget),
                                label_of(scene, widget));
    if (is_slot(scene, widget))
        return GREATER(span(scene, 56, 0), text + span(scene, 8, 0));
    if (widget->sort == TW_BUTTON)
        return key + text + 2 * span(scene, 10, 1);
    if (widget->sort == TW_BAR || widget->key)
        return (room - gap) / 2;
    return text + (icon_of(scene, widget) ? span(scene, 32, 1) + (text ? gap : 0) : 0) +
           (widget->detail ? gap + scene_text_width(scene, face_of(widget), widget->detail) : 0);
}

static int draw_slot(Scene *scene, Box box, const tw_widget *widget) {
    bool faint = widget->flags & TW_FAINT;
    int size = 16 * GREATER(span(scene, 32, 0) / 16, 1);
    box.h = span(scene, 46, 0) + scene->metrics.line[FACE_SMALL];
    scene_plate(scene, box, faint ? PANEL : PLATE,
                widget->flags & TW_ACTIVE           ? ACCENT
                : is_pointed_at(scene, box, widget) ? FAINT
                : faint                             ? PLATE
                                                    : EDGE);
    const Box icon = {box.x + (box.w - size) / 2, box.y + (span(scene, 46, 0) - size) / 2, size,
                      size};
    scene_icon(scene, icon, icon_of(scene, widget), widget->text, faint ? 0.3F : 1);
    if (widget->value)
        scene_line(scene, box_inset(icon, -size, 0),
                   arena_format(&scene->arena, "%" PRId64, widget->value),
                   (Lettering){FACE_BOLD, INK, ALIGN_MIDDLE, true});
    int line = scene->metrics.line[FACE_SMALL];
    scene_line(scene, (Box){box.x + span(scene, 4, 0), box.y + span(scene, 2, 0), box.w, line},
               key_label(scene, widget->key),
               (Lettering){FACE_SMALL, faint ? FAINT : ACCENT, ALIGN_LEFT, true});
    scene_line(scene, (Box){box.x, box.y + box.h - line - span(scene, 3, 0), box.w, line},
               widget->text, (Lettering){FACE_SMALL, ink_of(widget), ALIGN_MIDDLE, false});
    return box.h;
}

static int draw_button(Scene *scene, Box box, const tw_widget *widget) {
    bool beside = widget->flags & TW_BESIDE;
    const Visual *icon = beside ? NULL : icon_of(scene, widget);
    box.h = beside ? span(scene, 28, 1) : span(scene, 38, 1);
    bool active = widget->flags & TW_ACTIVE;
    scene_plate(scene, box, active || is_pointed_at(scene, box, widget) ? EDGE : PLATE,
                active ? ACCENT : EDGE);
    Box inner = box_inset(box, span(scene, 10, 1), 0);
    int key = widget->key ? key_width(scene, widget->key) + span(scene, 8, 1) : 0;
    draw_key(scene, beside ? inner.x : inner.x + inner.w - key_width(scene, widget->key), box,
             widget->key);
    inner.x += beside ? key : 0;
    inner.w -= key;
    if (icon) {
        int size = span(scene, 32, 1);
        scene_icon(scene, (Box){inner.x, box.y + (box.h - size) / 2, size, size}, icon, NULL, 1);
        inner.x += size + span(scene, 8, 1);
        inner.w -= size + span(scene, 8, 1);
    }
    scene_line(scene, inner, label_of(scene, widget),
               (Lettering){.face = face_of(widget), .colour = ink_of(widget)});
    return box.h;
}

static int draw_bar(Scene *scene, Box box, const tw_widget *widget) {
    const int height = scene->metrics.line[FACE_BODY] + span(scene, 18, 0);
    const Box whole = {box.x, box.y, box.w, height};
    if (!widget_is_slider(widget) && is_pointed_at(scene, whole, widget))
        scene_fill(scene, box_inset(whole, -span(scene, 4, 0), 0), PLATE, 1);
    const Visual *icon = widget_is_slider(widget) ? NULL : icon_of(scene, widget);
    if (icon) {
        const int size = span(scene, 32, 1);
        scene_icon(scene, (Box){box.x, box.y + (height - size) / 2, size, size}, icon, NULL, 1);
        box.x += size + span(scene, 8, 1);
        box.w -= size + span(scene, 8, 1);
    }
    const Box label = {box.x, box.y, box.w, scene->metrics.line[FACE_BODY]};
    const Box track = scene_is_text(scene) ? label
                                           : (Box){box.x, box.y + label.h + span(scene, 2, 0),
                                                   box.w, span(scene, 12, 0)};
    double share = widget->max > 0 ? (double)widget->value / (double)widget->max : 0;
    Box full = box_inset(track, span(scene, 2, 0), span(scene, 2, 0));
    full.w = share <= 0 ? 0 : GREATER((int)(full.w * LESSER(share, 1)), 1);
    scene_plate(scene, track, scene_is_text(scene) ? PLATE : BACKGROUND, EDGE);
    scene_fill(scene, full, widget->colour ? widget->colour : ACCENT,
               scene_is_text(scene) ? 0.55F : 1);
    scene_fill(scene, (Box){full.x, full.y, full.w, span(scene, 2, 0)}, 0xffffff, 0.3F);
    if (widget_is_slider(widget) && !scene_is_text(scene))
        scene_plate(scene,
                    (Box){full.x + full.w - span(scene, 4, 0), track.y - span(scene, 2, 0),
                          span(scene, 8, 0), track.h + span(scene, 4, 0)},
                    INK, BACKGROUND);
    const char *detail = widget->detail ? widget->detail
                                        : arena_format(&scene->arena, "%" PRId64 " / %" PRId64,
                                                       widget->value, widget->max);
    int room = box.w - scene_text_width(scene, FACE_BOLD, detail) - span(scene, 8, 1);
    scene_line(scene, (Box){label.x, label.y, room, label.h}, widget->text,
               (Lettering){.face = face_of(widget), .colour = INK});
    scene_line(scene, label, detail, (Lettering){FACE_BOLD, INK, ALIGN_RIGHT, false});
    return track.y + track.h - box.y + span(scene, 4, 0);
}

static int draw_line(Scene *scene, Box box, const tw_widget *widget, Align align) {
    const Visual *icon = icon_of(scene, widget);
    const Face face = face_of(widget);
    const Face detail_face = face == FACE_MONO ? FACE_MONO : FACE_BOLD;
    int gap = span(scene, 8, 1);
    int line = scene->metrics.line[face];
    Box row = {box.x, box.y, box.w, icon ? span(scene, 32, 1) : line};
    if (is_pointed_at(scene, row, widget))
        scene_fill(scene, box_inset(row, -span(scene, 4, 0), 0), PLATE, 1);
    if (icon)
        scene_icon(scene, (Box){row.x, row.y, row.h, row.h}, icon, NULL, 1);
    int indent = icon ? row.h + gap : 0;
    draw_key(scene, row.x + indent, row, widget->key);
    indent += widget->key ? GREATER(key_width(scene, widget->key), span(scene, 76, 9)) + gap : 0;
    Box text = {row.x + indent, row.y + (row.h - line) / 2, row.w - indent, line};
    int detail = scene_text_width(scene, detail_face, widget->detail);
    bool fits = !detail || scene_text_width(scene, face, widget->text) + gap + detail <= text.w;
    int height =
        scene_text(scene, text, widget->text,
                   (Lettering){face, ink_of(widget), indent || detail ? ALIGN_LEFT : align, false});
    text.y += fits ? 0 : height;
    int more = scene_text(
        scene, text, widget->detail,
        (Lettering){detail_face, widget->flags & TW_FAINT ? FAINT : INK, ALIGN_RIGHT, false});
    return GREATER(row.h, (row.h - line) / 2 + (fits ? height : height + more));
}

static int draw_heading(Scene *scene, Box box, const tw_widget *widget) {
    Box row = {box.x, box.y + span(scene, 10, 1), box.w, scene->metrics.line[FACE_BOLD]};
    int width = scene_text_width(scene, FACE_BOLD, widget->text) + span(scene, 8, 0);
    scene_line(scene, row, widget->text,
               (Lettering){.face = FACE_BOLD, .colour = widget->colour ? widget->colour : FAINT});
    scene_fill(scene, (Box){row.x + width, row.y + row.h / 2, row.w - width, span(scene, 1, 0)},
               EDGE, 1);
    return row.y + row.h - box.y;
}

static int draw_title(Scene *scene, Box box, const tw_widget *widget, Align align) {
    const Visual *icon = scene_is_text(scene) ? NULL : icon_of(scene, widget);
    int size = icon ? 16 * (span(scene, 96, 0) / 16) : 0;
    if (icon)
        scene_icon(scene, (Box){box.x + (box.w - size) * (int)align / 2, box.y, size, size}, icon,
                   NULL, 1);
    box.y += size + span(scene, 4, 0);
    const Lettering lettering = {FACE_TITLE, widget->colour ? widget->colour : ACCENT, align, true};
    return size + scene_text(scene, box, widget->text, lettering) +
           span(scene, 10, align == ALIGN_MIDDLE);
}

int widget_draw(Scene *scene, Box box, const tw_widget *widget, Align align) {
    switch (widget->sort) {
    case TW_TITLE: return draw_title(scene, box, widget, align);
    case TW_HEADING: return draw_heading(scene, box, widget);
    case TW_BAR: return draw_bar(scene, box, widget);
    case TW_BUTTON: return (is_slot(scene, widget) ? draw_slot : draw_button)(scene, box, widget);
    default: return draw_line(scene, box, widget, align);
    }
}
