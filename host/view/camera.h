/* Which part of the board is on the screen, in which projection, and how large. */
#ifndef HOST_VIEW_CAMERA_H
#define HOST_VIEW_CAMERA_H

#include "view/canvas.h"
#include "view/playback.h"
#include "view/projection.h"

typedef struct Camera {
    tw_tiling map_tiling;  /* what a panel has asked for, or zeroed; for the caller to set */
    bool map_pictured;     /* that panel has drawn upright images too; likewise */
    bool turned;           /* the board is seen from its far side; likewise */
    const tw_cell *cursor; /* a cell that must stay in view, or null; likewise */
    Box box;
    Projection projection;
    Box bounds;       /* of the whole level, on the screen */
    int unit;         /* the width of a figure that fills a cell */
    tw_cell from, to; /* the cells on the screen are within this range */
    tw_point focus;
    Pixel pan;       /* how far the player has slid the board; it lasts until the focus moves */
    tw_point middle; /* of the box, measured as a tile's place is */
    /* The tiles were made for this projection, so they are drawn upright. */
    bool tiles_upright;
    /* What is at one cell may cover another, so the board is drawn from the back to the front. */
    bool by_depth;
} Camera;

/* Fits the level of `followed` into the box, or where it is too large keeps that object in the
 * middle. While the object is nowhere, the camera stays. `zoom` counts sizes from the fitting one,
 * and is kept to those that there are. */
void camera_aim(Camera *camera, const Canvas *canvas, const Playback *playback, Box box,
                tw_object followed, int *zoom);
/* Nowhere off the level. */
tw_cell camera_cell(const Camera *camera, int x, int y);
bool camera_sees(const Camera *camera, tw_cell cell);

static inline bool cells_are_boxes(const Canvas *canvas, const Camera *camera) {
    return canvas_is_text(canvas) || tiling_is_rectangular(camera->projection.tiling);
}

#define EACH_CELL_FROM(cell, from, to)                                                             \
    for (tw_cell cell = (from); (cell).y <= (to).y; (cell).y++)                                    \
        for ((cell).x = (from).x; (cell).x <= (to).x; (cell).x++)

/* The range of the level's cells that a box touches. */
void camera_range(const Camera *camera, const World *world, Box box, tw_cell *from, tw_cell *to);

#endif
