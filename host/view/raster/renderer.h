/* Drawing strokes in pixels, on any device. */
#ifndef HOST_VIEW_RASTER_RENDERER_H
#define HOST_VIEW_RASTER_RENDERER_H

#include "view/raster/image_cache.h"
#include "view/raster/line_cache.h"
#include "view/raster/texture_cache.h"

/* A back end's own struct begins with this. */
typedef struct Renderer {
    Screen screen;
    Device *device;
    TextureCache textures;
    ImageCache images;
    LineCache lines;
    Metrics metrics;
    uint64_t icon_digest, fonts_digest; /* of the theme's, as they were last taken */
} Renderer;

/* Gives its screen `text_width`, `line_length` and `image_extent`. */
void renderer_open(Renderer *renderer, Device *device);
void renderer_close(Renderer *renderer);
/* Sets the size of the frames to come. */
Metrics renderer_resize(Renderer *renderer, int width, int height, float scale);
void renderer_draw(Renderer *renderer, const Strokes *strokes);
/* Reads again the images whose files have changed, and returns whether there were any. */
bool renderer_refresh(Renderer *renderer);

/* renderer_theme.c */

/* Returns whether the theme's fonts are others than before, which the device must then take on. */
bool renderer_set_theme(Renderer *renderer, const Theme *theme);
/* Forgets all text that was measured or drawn. */
void renderer_forget_text(Renderer *renderer);
/* The theme's icon, enlarged, since a desktop would blur it. No pixels unless it has changed. */
Bitmap renderer_new_icon(Renderer *renderer, const Theme *theme);
/* The families of a face, with commas between. */
const char *face_families(const Theme *theme, Face face);
bool face_is_bold(Face face);

#endif
