/* `view focus`: going among the buttons around the board with the arrows. The pointer is put on
 * each in turn, so that it lights up and shows its hint as it does under the mouse. */
#include "view/view.h"

#include <limits.h>

static bool takes_focus(const Hotspot *hotspot) {
    const tw_widget *widget = hotspot->widget;
    return widget && widget->sort != TW_ENTRY && (widget->command || widget->hint);
}

static Pixel middle_of(Box box) { return (Pixel){box.x + box.w / 2, box.y + box.h / 2}; }

/* Less is nearer and straighter. With a way, INT_MAX for a box that does not lie that way. */
static int distance(Box from, Box to, Compass way) {
    const int across = GREATER(GREATER(to.x - from.x - from.w, from.x - to.x - to.w) + 1, 0);
    const int down = GREATER(GREATER(to.y - from.y - from.h, from.y - to.y - to.h) + 1, 0);
    const int x = middle_of(to).x - middle_of(from).x;
    const int y = middle_of(to).y - middle_of(from).y;
    if (way == COMPASS_LEFT || way == COMPASS_RIGHT)
        return across && (x < 0) == (way == COMPASS_LEFT) ? across + 16 * down : INT_MAX;
    if (way)
        return down && (y < 0) == (way == COMPASS_UP) ? down + 16 * across + abs(x) / 8 : INT_MAX;
    return abs(x) + abs(y);
}

static const Hotspot *nearest(const Canvas *canvas, Box from, Compass way) {
    const Hotspot *best = NULL;
    int least = INT_MAX;
    EACH (hotspot, canvas->hotspots) {
        const int away = takes_focus(hotspot) ? distance(from, hotspot->box, way) : INT_MAX;
        best = away < least ? hotspot : best;
        least = LESSER(least, away);
    }
    return best;
}

/* In the order in which they were drawn, and round again. */
static const Hotspot *neighbour(const Canvas *canvas, const Hotspot *from, bool back) {
    const size_t count = canvas->hotspots.count;
    size_t at = (size_t)(from - canvas->hotspots.items);
    do
        at = (at + (back ? count - 1 : 1)) % count;
    while (!takes_focus(&canvas->hotspots.items[at]));
    return &canvas->hotspots.items[at];
}

static void put_on(View *view, const Hotspot *hotspot) {
    const Pixel pointer = hotspot ? middle_of(hotspot->box) : (Pixel){-1, -1};
    view->on_panels = hotspot;
    view->panel_focus = hotspot ? hotspot->box : view->panel_focus;
    view->canvas.pointer_x = pointer.x;
    view->canvas.pointer_y = pointer.y;
    view->playback.dirty = true;
}

const Hotspot *panel_focus_find(const View *view) {
    return view_is_covered(view) ? NULL : nearest(&view->canvas, view->panel_focus, NO_COMPASS);
}

void panel_focus_begin(View *view) {
    EACH (hotspot, view->canvas.hotspots)
        if (!view->panel_focus.w && takes_focus(hotspot) && hotspot->widget->ability)
            view->panel_focus = hotspot->box;
    put_on(view, panel_focus_find(view));
}

void panel_focus_end(View *view) { put_on(view, NULL); }

void panel_focus_move(View *view, Compass way) {
    const Hotspot *from = panel_focus_find(view);
    const Hotspot *to = from && way ? nearest(&view->canvas, from->box, way) : NULL;
    put_on(view, to || !from
                     ? to
                     : neighbour(&view->canvas, from, way == COMPASS_UP || way == COMPASS_LEFT));
}

void panel_focus_draw(View *view) {
    Canvas *canvas = &view->canvas;
    const Hotspot *focused = view->on_panels ? panel_focus_find(view) : NULL;
    if (view->on_panels)
        put_on(view, focused); /* the panels may have moved */
    if (focused)
        canvas_ring(canvas, box_inset(focused->box, -span(canvas, 4, 0), -span(canvas, 2, 0)));
}
