/* The images that panels name, from the folder of the match's map. */
#ifndef HOST_VIEW_MAP_IMAGES_H
#define HOST_VIEW_MAP_IMAGES_H

#include "view/stage.h"

/* For Showing.measure. Takes a Stage. */
tw_extent map_image_extent(void *data, const char *image);
/* Gives each tile its image's whole path, and drops those that may not be shown. */
void map_images_locate(Stage *stage, Tiles *tiles);

#endif
