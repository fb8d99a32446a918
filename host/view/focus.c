/* Which button of a popup or a screen has the focus, and scrolling. */
#include "view/view.h"

#include <limits.h>

enum { SCROLL_STEP = 4 };

const Widgets *view_front(const View *view) {
    const Widgets *places = view->panels.places;
    return &places[places[TW_POPUP].count ? TW_POPUP : TW_SCREEN];
}

const tw_widget *view_popup_button(const View *view, int index) {
    EACH (widget, *view_front(view))
        if (widget->command && index-- == 0)
            return widget;
    return NULL;
}

static int button_count(const View *view) {
    int count = 0;
    EACH (widget, *view_front(view))
        count += widget->command != NULL;
    return count;
}

void focus_reset(View *view) {
    view->focus = view->focus_drawn = view->page = 0;
    view->popup_scroll = 0;
    view->typing = false;
    for (int32_t i = view->panels.screen ? view->panels.screen_scrollers : 0; i < MOST_SCROLLERS;
         i++)
        view->canvas.scrollers[i].first = 0;
}

void view_open_popup(View *view, tw_name panel) {
    view->screen_focus = view->screen_focus < 0 ? view->focus : view->screen_focus;
    view->opened = panel;
    focus_reset(view);
}

void focus_mark(View *view) {
    view->focus = view->focus < button_count(view) ? view->focus : 0;
    tw_widget *focused = (tw_widget *)view_popup_button(view, view->focus);
    const bool moved = view->focus != view->focus_drawn;
    view->focus_drawn = view->focus;
    view->typing &= focused && focused->sort == TW_ENTRY && !moved;
    if (!focused)
        return;
    focused->flags |= TW_ACTIVE;
    /* Only when the focus has moved, so that Page Down can still scroll away from it. */
    view->canvas.wanted = moved ? focused : NULL;
    if (view->typing) {
        focused->detail = arena_string(&view->canvas.arena, text_string(&view->typed));
        view->canvas.edited = focused;
    }
}

/* Null if it is scrolled out of sight. */
static const Box *box_of(const Canvas *canvas, const tw_widget *widget) {
    EACH (hotspot, canvas->hotspots)
        if (hotspot->widget == widget)
            return &hotspot->box;
    return NULL;
}

static Box transposed(Box box) { return (Box){box.y, box.x, box.h, box.w}; }

/* How far one box is from another, or INT_MAX unless it lies straight that way. */
static int distance_that_way(Box from, Box to, Compass way) {
    if (way == COMPASS_LEFT || way == COMPASS_RIGHT)
        return distance_that_way(transposed(from), transposed(to),
                                 way == COMPASS_LEFT ? COMPASS_UP : COMPASS_DOWN);
    const int gap = way == COMPASS_DOWN ? to.y - from.y - from.h : from.y - to.y - to.h;
    const bool in_line = to.x < from.x + from.w && from.x < to.x + to.w;
    return gap >= 0 && in_line ? gap : INT_MAX;
}

void focus_move(View *view, Compass way) {
    const int count = button_count(view);
    const bool back = way == COMPASS_UP || way == COMPASS_LEFT;
    const Box *from = box_of(&view->canvas, view_popup_button(view, view->focus));
    if (!count)
        return;
    view->focus = (view->focus + (back ? count - 1 : 1)) % count;
    const bool next_is_hidden = !box_of(&view->canvas, view_popup_button(view, view->focus));
    if (!way || !from || (next_is_hidden && (way == COMPASS_UP || way == COMPASS_DOWN)))
        return;
    int least = INT_MAX;
    int index = 0;
    EACH (widget, *view_front(view)) {
        const Box *box = widget->command ? box_of(&view->canvas, widget) : NULL;
        const int distance = box ? distance_that_way(*from, *box, way) : INT_MAX;
        view->focus = distance < least ? index : view->focus;
        least = LESSER(least, distance);
        index += widget->command != NULL;
    }
}

/* The one in front that the player most likely means, or null. */
static Scroller *scroller_meant(View *view, bool by_mouse) {
    Canvas *canvas = &view->canvas;
    const Widgets *front = view_front(view);
    const tw_widget *focused = view_popup_button(view, view->focus);
    Scroller *meant = NULL;
    for (Scroller *each = canvas->scrollers; each < canvas->scrollers + MOST_SCROLLERS; each++) {
        const tw_widget *column = each->column;
        if (!column ||
            (front->count && (column < front->items || column >= front->items + front->count)))
            continue;
        if (!meant || (by_mouse ? box_holds(each->box, canvas->pointer_x, canvas->pointer_y)
                                : focused > column && focused < widget_after(column)))
            meant = each;
    }
    return meant;
}

void view_scroll(View *view, bool up, bool by_mouse) {
    Scroller *scroller = scroller_meant(view, by_mouse);
    size_t *above = scroller                              ? &scroller->first
                    : view->panels.places[TW_POPUP].count ? &view->popup_scroll
                                                          : &view->scroll;
    const size_t step = !scroller ? SCROLL_STEP : by_mouse ? 1 : GREATER(scroller->shown, 2) - 1;
    *above = up ? *above - LESSER(*above, step) : *above + step;
    view->playback.dirty = true;
}
