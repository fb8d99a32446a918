/* SDL's game controllers, which may be plugged in and out at any time. */
#ifndef HOST_VIEW_SDL_CONTROLLERS_H
#define HOST_VIEW_SDL_CONTROLLERS_H

#include "view/pad.h"

#include <SDL.h>

typedef struct Controller {
    SDL_GameController *sdl;
    Pad pad;
} Controller;

typedef VEC(Controller) Controllers;

/* If this fails, there are simply none. */
void controllers_start(void);
/* The next press on any of them, or INPUT_NONE. It takes their events from SDL's queue. */
Input controllers_poll(Controllers *controllers);
void controllers_close(Controllers *controllers);

#endif
