/* Drawing the board: terrain, tiles, objects, fog, marks and effects. */
#ifndef HOST_VIEW_BOARD_H
#define HOST_VIEW_BOARD_H

#include "view/camera.h"

void board_draw(Canvas *canvas, const Playback *playback, const Camera *camera, const Tiles *tiles,
                const Widgets *marks);

/* terrain.c */
/* All that is under the objects. */
void ground_draw(Canvas *canvas, const Camera *camera, const Tiles *tiles);
/* The visual of a cell's terrain if that stands up, and so has a place in the order of depth. */
const Visual *standing_terrain(const World *world, const Camera *camera, tw_cell cell);
void standing_terrain_draw(Canvas *canvas, const Camera *camera, tw_cell cell);
/* How far up the screen the top of a cell is: 0 unless it is a wall that stands up. */
int terrain_height(const World *world, const Camera *camera, tw_cell cell);

/* fog.c */
void fog_draw(Canvas *canvas, const Camera *camera);
/* How far the fog dims what stands at a cell, from 0 to 1. */
float fog_shade(const Canvas *canvas, const Camera *camera, tw_cell cell);

/* board_figure.c */
/* The box around the cells that an object would cover in a pose; with no object, around one. */
Box figure_ground(const Canvas *canvas, const Camera *camera, tw_object object,
                  const tw_pose *pose);
/* Where a visual, which may be null, is drawn when it stands on that ground. */
Box figure_box(const Canvas *canvas, const Camera *camera, const Visual *visual, Box ground);
/* An object in a pose, or with no object a figure that a behaviour has drawn. */
Stroke figure_stroke(const Canvas *canvas, const Playback *playback, const Camera *camera,
                     tw_object object, const tw_pose *pose);

/* marks.c */
/* Those that lie on the ground, under what stands there; or all the others. */
void marks_draw(Canvas *canvas, const Camera *camera, const Widgets *marks, bool on_ground);
uint32_t mark_colour(const tw_widget *mark);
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

#endif
