/* Drawing strokes with an SDL renderer. */
#ifndef HOST_VIEW_SDL_RENDERER_H
#define HOST_VIEW_SDL_RENDERER_H

#include "view/sdl/texture_cache.h"

typedef struct Renderer {
    SDL_Renderer *sdl;
    TextureCache textures;
    ImageCache images;
    uint32_t background;
    float scale;
} Renderer;

int renderer_line_height(const Renderer *renderer, Face face);
Font renderer_font(const Renderer *renderer, Face face);
void renderer_draw(Renderer *renderer, const Strokes *strokes);

#endif
