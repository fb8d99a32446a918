/* Drawing the board: the camera, terrain, tiles, objects, fog, marks and effects. */
#ifndef HOST_VIEW_BOARD_H
#define HOST_VIEW_BOARD_H

#include "view/canvas.h"
#include "view/playback.h"

typedef struct Camera {
    Box box;
    int x, y;         /* where the cell 0,0 is */
    int across, down; /* the size of a cell */
    tw_cell from, to; /* the cells that are on the screen */
    float focus_x, focus_y;
} Camera;

/* Fits the level of `followed` into the box, or where it is too large keeps that object in the
 * middle. While the object is nowhere, the camera stays. `zoom` counts sizes from the fitting one,
 * and is kept to those that there are. */
void camera_aim(Camera *camera, const Canvas *canvas, const Playback *playback, Box box,
                tw_object followed, int *zoom);
/* Nowhere off the level. */
tw_cell camera_cell(const Camera *camera, int x, int y);
Box camera_box(const Camera *camera, float x, float y);
bool camera_sees(const Camera *camera, tw_cell cell);

void board_draw(Canvas *canvas, const Playback *playback, const Camera *camera, const Tiles *tiles);
/* marks.c: over the board. */
void marks_draw(Canvas *canvas, const Playback *playback, const Camera *camera,
                const Widgets *marks);
void effects_draw(Canvas *canvas, const Playback *playback, const Camera *camera);
/* A figure in a pose; `name` gives a letter to one with no visual. */
Stroke figure_stroke(const Canvas *canvas, const Camera *camera, const tw_pose *pose,
                     Heading heading, const char *name);

/* preview_marks.c. Marks what a use would do by itself, with dice of its own, and adds its messages
 * to `said`. */
void preview_use(Match *match, const Guest *guest, Use use, Arena *arena, Widgets *marks,
                 Text *said);

#endif
