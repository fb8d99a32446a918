/* Laying out and painting lines of text with Pango, which shapes them, puts right-to-left scripts
 * in order, and takes each letter that a face lacks from another font. */
#ifndef HOST_VIEW_SDL_FONTS_H
#define HOST_VIEW_SDL_FONTS_H

#include "view/screen.h"

#include <SDL.h>

typedef struct Fonts Fonts;

typedef struct Font {
    Face face;
    int size; /* in pixels */
} Font;

Fonts *fonts_open(Report *report); /* null if the system has no font */
void fonts_close(Fonts *fonts);
/* Takes on a theme's families and files. Returns whether they had changed. */
bool fonts_set_theme(Fonts *fonts, const Theme *theme, Notices *problems);
/* These two are a Screen's `text_width` and `line_length`. They remember their answers. */
int fonts_text_width(Fonts *fonts, Font font, const char *text);
size_t fonts_line_length(Fonts *fonts, Font font, const char *text, int room, bool by_words);
/* One line in white, with the same margin at each end for letters that overhang. Null for none. */
SDL_Surface *fonts_paint(Fonts *fonts, Font font, const char *text);
int fonts_margin(Font font);

#endif
