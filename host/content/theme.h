/* `[theme]`: the colours, fonts and frames of a game's panels and screens, and its window's icon.
 */
#ifndef HOST_CONTENT_THEME_H
#define HOST_CONTENT_THEME_H

#include "content/art.h"

typedef enum FrameSort { FRAME_PANEL, FRAME_BUTTON, FRAME_FOCUSED, FRAME_COUNT } FrameSort;

typedef struct Theme {
    uint32_t background, panel, plate, edge, ink, faint, accent, alert, good; /* 0xRRGGBB */
    const char *font, *title_font; /* families, with commas between; null for the usual */
    Words font_files;
    const Visual *frames[FRAME_COUNT]; /* each null for a plain plate */
    int32_t frame_scale;               /* points to a pixel of a frame */
    const Visual *icon;                /* or null */
} Theme;

#endif
