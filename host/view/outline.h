/* Boxes and convex polygons, and exactly which pixels they hold. Drawing and picking both go by
 * outline_row, so polygons that share an edge share no pixel and leave none out. */
#ifndef HOST_VIEW_OUTLINE_H
#define HOST_VIEW_OUTLINE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Pixel {
    int x, y;
} Pixel;

typedef struct Box {
    int x, y, w, h;
} Box;

typedef struct Outline {
    int count;
    Pixel corners[6]; /* in order, either way round */
} Outline;

/* A picture that is laid on a polygon. It has no padding, so that it can be hashed as bytes. */
typedef struct Facet {
    Outline outline;
    Pixel origin;       /* where the picture's top left corner goes */
    Pixel across, down; /* from there to its top right corner, and to its bottom left */
} Facet;

static inline bool box_holds(Box box, int x, int y) {
    return x >= box.x && y >= box.y && x < box.x + box.w && y < box.y + box.h;
}

static inline bool boxes_meet(Box a, Box b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static inline Box box_inset(Box box, int x, int y) {
    return (Box){box.x + x, box.y + y, box.w - 2 * x, box.h - 2 * y};
}

/* The least box that holds both. */
Box box_union(Box a, Box b);

Box outline_box(const Outline *outline);
/* The pixels of one row whose middles are inside. Its width is 0 if there are none. */
Box outline_row(const Outline *outline, int y);
Outline outline_moved(Outline outline, int x, int y);
/* Shrunk about its middle, until its box is inset by so much. */
Outline outline_inset(Outline outline, int x, int y);

Facet facet_parallelogram(Pixel origin, Pixel across, Pixel down);
/* Which point of the picture a pixel shows, as shares of its width and height: from 0 up to 1. */
void facet_source(const Facet *facet, int x, int y, double *across, double *down);

#endif
