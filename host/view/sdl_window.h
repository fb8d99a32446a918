/* What the SDL window's parts share: where things were last drawn, so that clicks can find them. */
#ifndef HOST_VIEW_SDL_WINDOW_H
#define HOST_VIEW_SDL_WINDOW_H

#include "view/sdl_canvas.h"
#include "view/window.h"

enum {
    BACKGROUND = 0x12141a,
    PANEL = 0x1b1e27,
    INK = 0xd8dee9,
    FAINT = 0x7b8496,
    ACCENT = 0xf2c14e,
    ALARM = 0xf07a7a
};

struct Window {
    SDL_Window *sdl;
    Canvas canvas;
    SDL_Rect board;   /* the area for the map */
    SDL_Point origin; /* of the cell 0,0 */
    int tile;
    int32_t level;
    VEC(SDL_Rect) buttons;
};

void board_draw(Window *window, const Playback *playback, const Overlay *overlay);
void panel_draw(Window *window, SDL_Rect area, const Playback *playback, const Overlay *overlay);
void banner_draw(Window *window, const Overlay *overlay);

#endif
