/* Drawing the board: terrain, tiles, objects, fog, marks and effects. */
#ifndef HOST_VIEW_BOARD_H
#define HOST_VIEW_BOARD_H

#include "view/camera.h"

void board_draw(Canvas *canvas, const Playback *playback, const Camera *camera, const Tiles *tiles,
                const Widgets *marks);

/* terrain.c */
/* What lies flat, under the objects: in view, or of one cell. */
void terrain_draw(Canvas *canvas, const Camera *camera);
void terrain_draw_cell(Canvas *canvas, const Camera *camera, tw_cell cell);
/* A square picture on the cell that has this box: turned with a diamond, or cut out to a hex. */
Facet cell_facet(const Projection *projection, Box box);

/* Adds a stroke whose box is that of a cell, in the shape of the cell. */
static ALWAYS_INLINE void lay_on_cell(Canvas *canvas, const Camera *camera, Stroke stroke) {
    if (cells_are_boxes(canvas, camera))
        VEC_PUSH(canvas->strokes, stroke);
    else
        canvas_lay(canvas, stroke, cell_facet(&camera->projection, stroke.box));
}

/* The visual of a cell's terrain if that stands up, and so has a place in the order of depth. */
const Visual *standing_terrain(const World *world, const Camera *camera, tw_cell cell);
void standing_terrain_draw(Canvas *canvas, const Camera *camera, tw_cell cell);
int wall_height(Tiling tiling); /* of one that stands up */
/* How far up the screen the top of a cell is: 0 unless it is a wall that stands up. */
int terrain_height(const World *world, const Camera *camera, tw_cell cell);

/* tiles.c */
void tiles_draw(Canvas *canvas, const Camera *camera, const Tiles *tiles);

/* fog.c */
void fog_draw(Canvas *canvas, const Camera *camera);
/* How far the fog dims what stands at a cell, from 0 to 1. */
float fog_shade(const Canvas *canvas, const Camera *camera, tw_cell cell);

/* board_figure.c */
/* What a figure stands on. */
typedef struct Ground {
    Box box;   /* around its cells */
    int width; /* of a figure that fills it */
} Ground;

/* Of a footprint whose top left cell is at a point. `size` is none for one cell. */
Ground ground_at(const Canvas *canvas, const Camera *camera, tw_point point, tw_name size);
/* The same for a pose, which may lift it. */
Ground ground_under(const Canvas *canvas, const Camera *camera, const tw_pose *pose, tw_name size);
/* Where a visual, which may be null, is drawn when it stands on that ground. */
Box figure_box(const Canvas *canvas, const Camera *camera, const Visual *visual, Ground ground);
/* An object in a pose, or with no object a figure that a behaviour has drawn. */
Stroke figure_stroke(const Canvas *canvas, const Playback *playback, const Camera *camera,
                     tw_object object, const tw_pose *pose);

/* marks.c */
/* Those that lie on the ground, under what stands there; or all the others. */
void marks_draw(Canvas *canvas, const Camera *camera, const Widgets *marks, bool on_ground);
uint32_t mark_colour(const Canvas *canvas, const tw_widget *mark);
/* A text on a plate, which lies across the top edge of a box. */
void tag_draw(Canvas *canvas, Box box, const char *text, uint32_t colour);
void effects_draw(Canvas *canvas, const Playback *playback, const Camera *camera);

/* status_marks.c: an object's gauges, icons and texts, around its sprite. */
bool mark_is_status(const tw_widget *mark);
void status_marks_draw(Canvas *canvas, const Playback *playback, const Camera *camera,
                       const Widgets *marks);

/* preview_marks.c. Marks what a use would do by itself, with dice of its own, and adds its messages
 * to `said`. */
void preview_use(Match *match, const Guest *guest, Use use, Arena *arena, Widgets *marks,
                 Text *said);
/* Of a cell that something would pass on its way. */
tw_widget path_mark(tw_cell cell);

#endif
