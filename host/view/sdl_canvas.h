/* Drawing with SDL: rectangles, smooth shapes and text, each made once for a size and then tinted.
 */
#ifndef HOST_VIEW_SDL_CANVAS_H
#define HOST_VIEW_SDL_CANVAS_H

#include "content/content.h"

#include <SDL.h>
#include <SDL_ttf.h>

typedef struct Stamp {
    Shape shape; /* or SHAPE_NONE for a character */
    uint32_t code;
    int size;
    SDL_Texture *texture;
    int width, height;
} Stamp;

typedef struct Canvas {
    SDL_Renderer *renderer;
    TTF_Font *font;
    VEC(Stamp) stamps;
} Canvas;

/* Colours are 0xRRGGBB, and opacity goes from 0 to 1. */

bool canvas_open(Canvas *canvas, SDL_Window *window, Report *report);
void canvas_close(Canvas *canvas);
void canvas_fill(const Canvas *canvas, SDL_Rect rect, uint32_t colour, float opacity);
void canvas_outline(const Canvas *canvas, SDL_Rect rect, int thickness, uint32_t colour,
                    float opacity);
/* These two are made for a tile of `size`, and drawn about the middle of `box` at its scale. */
void canvas_shape(Canvas *canvas, Shape shape, int size, SDL_Rect box, uint32_t colour,
                  float opacity);
void canvas_glyph(Canvas *canvas, const char *glyph, int size, SDL_Rect box, uint32_t colour,
                  float opacity);
/* The width of one character, and the height of a line. */
SDL_Point canvas_metrics(Canvas *canvas, int size);
/* Wraps at words to the box's width and returns the height. With TW_NO_COLOUR it only measures. */
int canvas_text(Canvas *canvas, const char *text, int size, SDL_Rect box, uint32_t colour);

#endif
