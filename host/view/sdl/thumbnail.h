/* A small picture of a frame, for a saved game. */
#ifndef HOST_VIEW_SDL_THUMBNAIL_H
#define HOST_VIEW_SDL_THUMBNAIL_H

#include <SDL.h>

/* Writes the middle of it as a PNG of THUMBNAIL_WIDTH by THUMBNAIL_HEIGHT, whole or not at all. */
void thumbnail_write(SDL_Surface *frame, const char *path);

#endif
