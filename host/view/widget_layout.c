/* Putting widgets under and beside each other. */
#include "view/canvas.h"

#include <limits.h>

/* The end of the row that starts at a widget, and its width. */
static const tw_widget *row_end(Canvas *canvas, const tw_widget *first, const tw_widget *end,
                                int room, int *width) {
    *width = first->flags & TW_BESIDE ? LESSER(widget_width(canvas, first, room), room) : room;
    const tw_widget *next = first + 1;
    for (; next < end && next->flags & TW_BESIDE && next->sort == first->sort; next++) {
        int wider = *width + span(canvas, 6, 1) + widget_width(canvas, next, room);
        if (wider > room)
            break;
        *width = wider;
    }
    return next;
}

/* It leaves out the first `dropped` of the widgets that are TW_SPARE. */
static int lay_out(Canvas *canvas, Box box, const Widgets *widgets, Align align, size_t dropped) {
    const tw_widget *end = widgets->count ? widgets->items + widgets->count : widgets->items;
    int y = box.y;
    for (const tw_widget *first = widgets->items; first != end;) {
        if (first->flags & TW_SPARE && dropped) {
            dropped--;
            first++;
            continue;
        }
        size_t strokes = canvas->strokes.count;
        size_t hotspots = canvas->hotspots.count;
        int width;
        const tw_widget *next = row_end(canvas, first, end, box.w, &width);
        int top = y + (y == box.y ? 0 : span(canvas, first->sort == TW_BUTTON ? 6 : 3, 0));
        int x = box.x + (first->sort == TW_BUTTON ? (box.w - width) * (int)align / 2 : 0);
        int height = 0;
        for (; first < next; first++) {
            Box own = {x, top,
                       first->flags & TW_BESIDE ? widget_width(canvas, first, box.w) : box.w, 0};
            own.w = LESSER(own.w, box.w);
            own.h = widget_draw(canvas, own, first, align);
            VEC_PUSH(canvas->hotspots, (Hotspot){own, first});
            height = GREATER(height, own.h);
            x += own.w + span(canvas, 6, 1);
        }
        if (top - box.y + height > box.h) {
            canvas->strokes.count = strokes;
            canvas->hotspots.count = hotspots;
            break;
        }
        y = top + height;
    }
    return y - box.y;
}

int canvas_widgets_height(Canvas *canvas, int width, const Widgets *widgets) {
    size_t strokes = canvas->strokes.count;
    size_t hotspots = canvas->hotspots.count;
    int height = lay_out(canvas, (Box){0, 0, width, INT_MAX}, widgets, ALIGN_MIDDLE, 0);
    canvas->strokes.count = strokes;
    canvas->hotspots.count = hotspots;
    return height;
}

int canvas_widgets(Canvas *canvas, Box box, const Widgets *widgets, Align align) {
    size_t dropped = 0;
    int excess = 0;
    EACH (widget, *widgets) {
        if (!(widget->flags & TW_SPARE))
            continue;
        excess = dropped ? excess : canvas_widgets_height(canvas, box.w, widgets) - box.h;
        if (excess <= 0)
            break;
        excess -=
            canvas_widgets_height(canvas, box.w, &(Widgets){widget, 1, 0}) + span(canvas, 3, 0);
        dropped++;
    }
    return lay_out(canvas, box, widgets, align, dropped);
}
