/* Laying out and painting lines of text with Pango, which shapes them, puts right-to-left scripts
 * in order, and takes each letter that a face lacks from another font. */
#ifndef HOST_VIEW_SDL_FONTS_H
#define HOST_VIEW_SDL_FONTS_H

#include "view/raster/device.h"

typedef struct Fonts Fonts;

Fonts *fonts_open(Report *report); /* null if the system has no font */
void fonts_close(Fonts *fonts);
/* Takes on a theme's families and files. */
void fonts_set_theme(Fonts *fonts, const Theme *theme, Notices *problems);
/* These two are for a Device's `first_line` and `make_text`. A blank text paints no pixels. */
FirstLine fonts_first_line(Fonts *fonts, Font font, const char *text, int room, bool by_words);
Bitmap fonts_paint(Fonts *fonts, Font font, const char *text);

#endif
