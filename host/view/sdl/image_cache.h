/* The images that the window has read, each read again when its file changes. */
#ifndef HOST_VIEW_SDL_IMAGE_CACHE_H
#define HOST_VIEW_SDL_IMAGE_CACHE_H

#include "view/screen.h"

#include <SDL.h>

typedef struct Image {
    uint64_t digest;
    char *path;           /* null if it came from memory */
    uint64_t version;     /* of the file */
    SDL_Surface *surface; /* in ARGB8888; null if it cannot be read */
    bool told_overrun;    /* the player has been told of a sprite beyond its edge */
} Image;

typedef struct ImageCache {
    VEC(Image) all;
    Notices *problems;
    double checked;
} ImageCache;

/* These return null for what cannot be read, and add to `problems` the first time. */
Image *image_of_sheet(ImageCache *images, const Sheet *sheet);
Image *image_of_file(ImageCache *images, const char *path);
/* Whether any image has changed. It checks the files a few times a second at most. */
bool images_refresh(ImageCache *images);
void images_close(ImageCache *images);

#endif
