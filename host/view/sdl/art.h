/* The images that the window has read, each read again when its file changes. */
#ifndef HOST_VIEW_SDL_ART_H
#define HOST_VIEW_SDL_ART_H

#include "view/screen.h"

#include <SDL.h>

typedef struct Image {
    uint64_t digest;
    char *path;           /* null if it came from memory */
    uint64_t version;     /* of the file */
    SDL_Surface *surface; /* in ARGB8888; null if it cannot be read */
    bool outrun;          /* the player has been told of a sprite beyond its edge */
} Image;

typedef struct Art {
    VEC(Image) images;
    Notices *problems;
    double checked;
} Art;

/* These return null for what cannot be read, and leave a problem the first time. */
Image *art_sheet(Art *art, const Sheet *sheet);
Image *art_file(Art *art, const char *path);
/* Whether any image has changed. It looks at the files a few times a second at most. */
bool art_refresh(Art *art);
void art_close(Art *art);

#endif
