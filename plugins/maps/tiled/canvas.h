/* Drawing one tile of a sheet: cut from its image, animated, scaled, offset and turned. */
#ifndef PLUGIN_TILED_CANVAS_H
#define PLUGIN_TILED_CANVAS_H

#include "layout.h"

/* In the level's pixels. */
typedef struct Box {
    double x, y, width, height;
} Box;

typedef struct Source {
    Sheet sheet;
    int32_t scaling;
    const char *image; /* null until it is first needed */
    tw_extent extent;
} Source;

/* For one frame. */
typedef struct Canvas {
    tw_ctx *tw;
    const Scenery *scenery;
    const Layout *layout;
    const tw_panel *panel;
    Source *sources; /* by sheet */
    Box view;        /* around the cells in view */
    /* What is drawn: the view, and all that hangs over an edge of the level that is in it. */
    Point least, most;
    Point origin, unit; /* from where, and in what, the host measures a tile's place */
} Canvas;

/* A tile, where it is in its image. */
typedef struct Piece {
    const Source *source; /* null if the image cannot be read, or has no such tile */
    int32_t sheet, number;
    int32_t left, top, width, height;
} Piece;

/* Tells the host the shape of the map's cells, too. */
Canvas open_canvas(tw_ctx *tw, const tw_panel *panel, const Layout *layout);
Box tile_box(const Layout *layout, tw_cell tile);
Box box_around(Box a, Box b);
/* One of the four corners, from 0, of the range of cells in view. */
tw_cell corner_tile(const Canvas *canvas, int corner);
Box in_host_units(const Canvas *canvas, Box box);
Piece piece_of(const Canvas *canvas, int32_t sheet, int32_t number);
Piece piece_for_gid(const Canvas *canvas, uint32_t gid);
/* The box is that of the flipped tile, which is then turned about its middle. `flips` are a gid's.
 */
void draw_piece(const Canvas *canvas, Piece piece, uint32_t flips, const Look *look, Box box,
                double degrees);

#endif
