/* The renderer's device in a window: SDL's software renderer, SDL_image and Pango. */
#ifndef HOST_VIEW_SDL_DEVICE_H
#define HOST_VIEW_SDL_DEVICE_H

#include "view/sdl/fonts.h"

#include <SDL.h>

typedef struct SdlDevice {
    Device device;
    SDL_Renderer *renderer;
    Fonts *fonts;
} SdlDevice;

/* The caller gives it a renderer and fonts. */
SdlDevice sdl_device(void);

#endif
