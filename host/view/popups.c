/* What may lie over the board: the prompt, a hint, the popup and the notices. */
#include "view/view.h"

/* Of what is under the mouse, or else on a screen or for a controller of what has the focus. */
static const char *pointed_hint(const View *view) {
    const Canvas *canvas = &view->canvas;
    const Hotspot *pointed = canvas_hotspot(canvas, canvas->pointer_x, canvas->pointer_y);
    if (pointed && pointed->widget && pointed->widget->hint)
        return pointed->widget->hint;
    const bool by_pad = canvas->screen->pad_in_use;
    if (view->on_panels)
        return by_pad ? TW_WORDS("A picks; B goes back") : TW_WORDS("Return picks; Esc goes back");
    if (view->typing && by_pad)
        return TW_WORDS(
            "Up and Down change the last letter, Right adds one and Left deletes one; A enters");
    const tw_widget *focused =
        view->panels.screen || by_pad ? view_popup_button(view, view->focus) : NULL;
    return focused ? focused->hint : NULL;
}

/* A hint or a prompt grows upward, over the board, if it takes more than its one line. */
static void draw_prompt(Canvas *canvas, Box strip, const char *text, uint32_t colour) {
    const tw_widget line = {.text = text, .colour = colour};
    const Widgets lines = {arena_copy(&canvas->arena, &line, sizeof line), 1, 1};
    int more = canvas_widgets_height(canvas, strip.w - 2 * span(canvas, 6, 1), &lines) -
               canvas->metrics.line[FACE_BODY];
    strip.y -= more;
    strip.h += more;
    canvas_fill(canvas, strip, canvas->theme->background, 1);
    VEC_PUSH(canvas->hotspots, (Hotspot){strip, NULL});
    canvas_widgets(canvas, box_inset(strip, span(canvas, 6, 1), span(canvas, 4, 0)), &lines,
                   ALIGN_MIDDLE);
}

/* Brief toasts go up from `bottom`. Notices go down from the top of the board, except on a screen,
 * which has its title there. */
static void draw_toasts(View *view, int bottom) {
    Canvas *canvas = &view->canvas;
    const Box board = view->camera.box;
    int top = board.y + span(canvas, 12, 0);
    EACH (toast, view->toasts) {
        const Widgets lines = {&(tw_widget){.text = toast->text}, 1, 1};
        int pad_x = span(canvas, 12, 1);
        int pad_y = span(canvas, 4, 0);
        int width = LESSER(canvas_text_width(canvas, FACE_BODY, toast->text), board.w - 4 * pad_x);
        int height = canvas_widgets_height(canvas, width, &lines);
        int taken = height + 2 * pad_y + span(canvas, 6, 0);
        const bool low = toast->brief || view->panels.screen;
        const Box text = {board.x + (board.w - width) / 2,
                          low ? bottom - height - pad_y : top + pad_y, width, height};
        canvas_plate(canvas, box_inset(text, -pad_x, -pad_y),
                     toast->bad ? colour_mix(canvas->theme->panel, canvas->theme->alert, 0.16F)
                                : canvas->theme->plate,
                     toast->bad ? canvas->theme->alert : canvas->theme->good);
        canvas_text(canvas, text, toast->text, (TextStyle){.colour = canvas->theme->ink});
        *(low ? &bottom : &top) += low ? -taken : taken;
    }
}

static void scroll_to_focus(View *view, Box room) {
    const Widgets *widgets = &view->panels.places[TW_POPUP];
    const tw_widget *focused = view->canvas.wanted;
    size_t *first = &view->popup_scroll;
    for (*first = focused ? 0 : *first; focused; ++*first) {
        Widgets shown = widgets_from(widgets, first);
        const tw_widget *end = shown.items;
        while (end <= focused)
            end = widget_after(end);
        shown.count = (size_t)(end - shown.items);
        if (widget_after(shown.items) == end ||
            canvas_widgets_height(&view->canvas, room.w, &shown) <= room.h)
            break;
    }
}

static void draw_popup(View *view, bool modal) {
    Canvas *canvas = &view->canvas;
    const Widgets *widgets = &view->panels.places[TW_POPUP];
    const Box all = {0, 0, canvas->metrics.width, canvas->metrics.height};
    const Box area = modal ? all : view->camera.box;
    bool wide = false;
    bool shrinks = false;
    EACH (widget, *widgets) {
        wide |= widget->flags & TW_BESIDE && widget->sort == TW_LINE;
        shrinks |= widget_grows(widget);
    }
    view->popup_scroll = widgets->count ? view->popup_scroll : 0;
    if (!widgets->count)
        return;
    int pad_x = span(canvas, canvas_is_small(canvas) ? 16 : 28, 2);
    int pad_y = span(canvas, canvas_is_small(canvas) ? 18 : 24, 1);
    const int asked = widget_holds_others(widgets->items) ? widgets->items->width : 0;
    const int width = LESSER(asked  ? span_across(canvas, asked) + 2 * pad_x
                             : wide ? span(canvas, 720, 76)
                                    : span(canvas, 400, 40),
                             area.w);
    const int room = canvas_is_text(canvas)
                         ? 20 * (area.h - 2 * pad_y)
                         : (int)((float)(area.h - 2 * pad_y - 1) / canvas->metrics.scale);
    widgets->items->height = LESSER(widgets->items->height, GREATER(room, 1));
    int needed = canvas_widgets_height(canvas, width - 2 * pad_x, widgets) + 2 * pad_y;
    int height = LESSER(needed, area.h);
    const Box box = {area.x + (area.w - width) / 2, area.y + (area.h - height) / (modal ? 2 : 8),
                     width, height};
    if (modal)
        canvas_fill(canvas, all, canvas->theme->background, 0.7F);
    VEC_PUSH(canvas->hotspots, (Hotspot){modal ? all : box, NULL});
    canvas_fill(canvas, (Box){box.x + span(canvas, 6, 2), box.y + span(canvas, 8, 1), box.w, box.h},
                0, 0.4F);
    canvas_frame(canvas, box, FRAME_PANEL);
    const bool cut = needed > height && !shrinks;
    if (cut)
        scroll_to_focus(view, box_inset(box, pad_x, pad_y));
    else
        view->popup_scroll = 0;
    const Widgets shown = widgets_from(widgets, &view->popup_scroll);
    canvas_widgets(canvas, box_inset(box, pad_x, pad_y), &shown, ALIGN_MIDDLE);
    if (cut)
        canvas_line(canvas, (Box){box.x, box.y + box.h - pad_y, box.w, pad_y},
                    canvas->screen->pad_in_use          ? TW_WORDS("Right stick for more")
                    : screen_is_touched(canvas->screen) ? TW_WORDS("Slide up for more")
                                                        : TW_WORDS("Page Down for more"),
                    (TextStyle){FACE_SMALL, canvas->theme->faint, ALIGN_MIDDLE, false});
}

void popups_draw(View *view, const Overlay *overlay, Box line) {
    Canvas *canvas = &view->canvas;
    panel_focus_draw(view);
    if (!view->panels.screen)
        draw_prompt(canvas, line, pointed_hint(view) ? NULL : overlay->prompt,
                    canvas->theme->accent);
    draw_popup(view, view_is_covered(view));
    const size_t hotspots = canvas->hotspots.count;
    if (pointed_hint(view))
        draw_prompt(canvas, line, pointed_hint(view), canvas->theme->ink);
    canvas->hotspots.count = hotspots; /* a hint may cover its own widget, so it takes no click */
    draw_toasts(view, overlay->prompt ? line.y : line.y + line.h);
}
