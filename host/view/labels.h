/* The labels of a board's columns and rows, below it and at its left. */
#ifndef HOST_VIEW_LABELS_H
#define HOST_VIEW_LABELS_H

#include "view/camera.h"

/* What the labels leave of a box, for the camera. */
Box labels_make_room(const Canvas *canvas, Box box);
void labels_draw(Canvas *canvas, const Camera *camera);

#endif
