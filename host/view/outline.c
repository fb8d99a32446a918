#include "view/outline.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>

Box box_union(Box a, Box b) {
    const int x = LESSER(a.x, b.x);
    const int y = LESSER(a.y, b.y);
    return (Box){x, y, GREATER(a.x + a.w, b.x + b.w) - x, GREATER(a.y + a.h, b.y + b.h) - y};
}

Box outline_box(const Outline *outline) {
    Box box = {outline->corners[0].x, outline->corners[0].y, 0, 0};
    for (int i = 1; i < outline->count; i++)
        box = box_union(box, (Box){outline->corners[i].x, outline->corners[i].y, 0, 0});
    return box;
}

/* The first pixel of a row whose middle is on an edge, or to the right of it. */
static int crossing(Pixel top, Pixel bottom, int y) {
    const int64_t rise = bottom.y - top.y;
    const int64_t numerator = (int64_t)(bottom.x - top.x) * (2 * (y - top.y) + 1) - rise;
    return top.x + (int)(numerator / (2 * rise) + (numerator % (2 * rise) > 0));
}

Box outline_row(const Outline *outline, int y) {
    int from = INT_MAX;
    int to = INT_MIN;
    Pixel last = outline->corners[outline->count - 1];
    for (int i = 0; i < outline->count; last = outline->corners[i++]) {
        const Pixel next = outline->corners[i];
        if ((last.y <= y) == (next.y <= y))
            continue;
        const int x = last.y <= y ? crossing(last, next, y) : crossing(next, last, y);
        from = LESSER(from, x);
        to = GREATER(to, x);
    }
    return from < to ? (Box){from, y, to - from, 1} : (Box){0, y, 0, 1};
}

Outline outline_moved(Outline outline, int x, int y) {
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = (Pixel){outline.corners[i].x + x, outline.corners[i].y + y};
    return outline;
}

static int drawn_in(int place, int start, int length, int inset) {
    return place + (int)lround(inset * (1 - 2.0 * (place - start) / GREATER(length, 1)));
}

Outline outline_inset(Outline outline, int x, int y) {
    const Box box = outline_box(&outline);
    for (int i = 0; i < outline.count; i++)
        outline.corners[i] = (Pixel){drawn_in(outline.corners[i].x, box.x, box.w, x),
                                     drawn_in(outline.corners[i].y, box.y, box.h, y)};
    return outline;
}

Facet facet_parallelogram(Pixel origin, Pixel across, Pixel down) {
    const Outline outline = {4, {{0, 0}, across, {across.x + down.x, across.y + down.y}, down}};
    return (Facet){outline_moved(outline, origin.x, origin.y), origin, across, down};
}

/* NaN, from a facet with no area, becomes 0. */
static double share(double value) { return value > 0 ? fmin(value, 1 - 1e-9) : 0; }

void facet_source(const Facet *facet, int x, int y, double *across, double *down) {
    const double right = x + 0.5 - facet->origin.x;
    const double below = y + 0.5 - facet->origin.y;
    const double area =
        (double)facet->across.x * facet->down.y - (double)facet->across.y * facet->down.x;
    *across = share((right * facet->down.y - below * facet->down.x) / area);
    *down = share((below * facet->across.x - right * facet->across.y) / area);
}
