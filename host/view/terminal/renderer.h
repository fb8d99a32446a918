/* Drawing strokes as characters, in the colours that the terminal has. */
#ifndef HOST_VIEW_TERMINAL_RENDERER_H
#define HOST_VIEW_TERMINAL_RENDERER_H

#include "view/screen.h"

/* How many columns a character takes, as it will be shown. */
int terminal_advance(Screen *screen, Face face, uint32_t code);
void terminal_draw(Screen *screen, const Strokes *strokes);

#endif
