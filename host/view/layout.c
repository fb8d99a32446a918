/* Putting widgets under and beside each other. */
#include "view/scene.h"

#include <limits.h>

/* The end of the row that starts at a widget, and its width. */
static const tw_widget *row_end(Scene *scene, const tw_widget *first, const tw_widget *end,
                                int room, int *width) {
    *width = first->flags & TW_BESIDE ? LESSER(widget_width(scene, first, room), room) : room;
    const tw_widget *next = first + 1;
    for (; next < end && next->flags & TW_BESIDE && next->sort == first->sort; next++) {
        int wider = *width + span(scene, 6, 1) + widget_width(scene, next, room);
        if (wider > room)
            break;
        *width = wider;
    }
    return next;
}

static int lay_out(Scene *scene, Box box, const tw_widget *first, const tw_widget *end, Align align,
                   size_t spared) {
    int y = box.y;
    while (first < end) {
        if (first->flags & TW_SPARE && spared) {
            spared--;
            first++;
            continue;
        }
        size_t strokes = scene->strokes.count;
        size_t hotspots = scene->hotspots.count;
        int width;
        const tw_widget *next = row_end(scene, first, end, box.w, &width);
        int top = y + (y == box.y ? 0 : span(scene, first->sort == TW_BUTTON ? 6 : 3, 0));
        int x = box.x + (first->sort == TW_BUTTON ? (box.w - width) * (int)align / 2 : 0);
        int height = 0;
        for (; first < next; first++) {
            Box own = {x, top, first->flags & TW_BESIDE ? widget_width(scene, first, box.w) : box.w,
                       0};
            own.w = LESSER(own.w, box.w);
            own.h = widget_draw(scene, own, first, align);
            VEC_PUSH(scene->hotspots, (Hotspot){own, first});
            height = GREATER(height, own.h);
            x += own.w + span(scene, 6, 1);
        }
        if (top - box.y + height > box.h) {
            scene->strokes.count = strokes;
            scene->hotspots.count = hotspots;
            break;
        }
        y = top + height;
    }
    return y - box.y;
}

static int height_of(Scene *scene, int width, const tw_widget *first, const tw_widget *end,
                     size_t spared) {
    size_t strokes = scene->strokes.count;
    size_t hotspots = scene->hotspots.count;
    int height = lay_out(scene, (Box){0, 0, width, INT_MAX}, first, end, ALIGN_MIDDLE, spared);
    scene->strokes.count = strokes;
    scene->hotspots.count = hotspots;
    return height;
}

int scene_widgets_height(Scene *scene, int width, const Widgets *widgets) {
    return widgets->count
               ? height_of(scene, width, widgets->items, widgets->items + widgets->count, 0)
               : 0;
}

int scene_widgets(Scene *scene, Box box, const Widgets *widgets, Align align) {
    if (!widgets->count)
        return 0;
    const tw_widget *end = widgets->items + widgets->count;
    size_t spared = 0;
    size_t spare = 0;
    EACH (widget, *widgets)
        spare += (widget->flags & TW_SPARE) != 0;
    int excess = spare ? height_of(scene, box.w, widgets->items, end, 0) - box.h : 0;
    for (const tw_widget *widget = widgets->items; widget < end && excess > 0; widget++) {
        if (widget->flags & TW_SPARE) {
            excess -= height_of(scene, box.w, widget, widget + 1, 0) + span(scene, 3, 0);
            spared++;
        }
    }
    return lay_out(scene, box, widgets->items, end, align, spared);
}
