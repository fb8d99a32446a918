/* The images that have been read, each read again when its file changes. */
#ifndef HOST_VIEW_RASTER_IMAGE_CACHE_H
#define HOST_VIEW_RASTER_IMAGE_CACHE_H

#include "view/raster/device.h"

typedef struct Image {
    uint64_t digest;
    char *path;        /* null if it came from memory */
    uint64_t version;  /* of the file */
    Bitmap bitmap;     /* with no pixels if it cannot be read */
    bool told_overrun; /* the player has been told of a sprite beyond its edge */
} Image;

typedef struct ImageCache {
    Device *device;
    VEC(Image) all;
    Notices *problems;
    double checked;
} ImageCache;

static inline bool image_holds(const Image *image, Box piece) {
    return piece.x >= 0 && piece.y >= 0 && piece.w > 0 && piece.h > 0 &&
           piece.x <= image->bitmap.width - piece.w && piece.y <= image->bitmap.height - piece.h;
}

static inline Box sprite_piece(Sprite sprite) {
    const tw_extent tile = sprite.sheet->tile;
    return (Box){sprite.column * tile.width, sprite.row * tile.height, tile.width, tile.height};
}

/* These return null for what is still being decoded, and for what cannot be read, which they add to
 * `problems` the first time. */
Image *image_of_sheet(ImageCache *images, const Sheet *sheet);
Image *image_of_file(ImageCache *images, const char *path);
/* Whether any image has changed. It checks the files a few times a second at most. */
bool images_refresh(ImageCache *images);
void images_close(ImageCache *images);

#endif
