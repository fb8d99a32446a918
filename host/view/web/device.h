/* The renderer's device in a page: a canvas in the worker. */
#ifndef HOST_VIEW_WEB_DEVICE_H
#define HOST_VIEW_WEB_DEVICE_H

#include "view/raster/device.h"

Device canvas_device(void);
/* A Screen's `thumbnail`. It is a BMP file, since a browser makes a PNG only in the background. */
void canvas_write_thumbnail(Screen *screen, const char *path);

#endif
