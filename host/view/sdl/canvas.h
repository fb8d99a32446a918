/* Drawing strokes with an SDL renderer. */
#ifndef HOST_VIEW_SDL_CANVAS_H
#define HOST_VIEW_SDL_CANVAS_H

#include "view/sdl/stamp.h"

typedef struct Canvas {
    SDL_Renderer *renderer;
    Stamps stamps;
    Art art;
    float scale;
} Canvas;

int canvas_line_height(const Canvas *canvas, Face face);
int canvas_advance(Canvas *canvas, Face face, uint32_t code);
void canvas_draw(Canvas *canvas, const Strokes *strokes);

#endif
