/* The pixels that a window shows, which are drawn in software whatever takes them to the display.
 */
#ifndef HOST_VIEW_SDL_FRAME_H
#define HOST_VIEW_SDL_FRAME_H

#include <SDL.h>
#include <stdbool.h>

/* Zeroed is closed. */
typedef struct PixelFrame {
    SDL_Window *window;
    SDL_Surface *pixels;
    SDL_Renderer *renderer; /* draws on `pixels` */
    bool lost;              /* SDL has given up the window's surface, as it does on any resize */
    /* Only on Wayland, where SDL 2 has no window surface and the pixels are uploaded instead. */
    SDL_Renderer *uploader;
    SDL_Texture *upload;
} PixelFrame;

/* Those that return false leave the reason in SDL_GetError. */
bool pixel_frame_open(PixelFrame *frame, SDL_Window *window);
void pixel_frame_close(PixelFrame *frame);
/* Whether the window has changed its size in pixels, so that the frame must be renewed. */
bool pixel_frame_is_outdated(const PixelFrame *frame);
/* Makes new pixels and a new renderer. The old renderer's textures must have been destroyed. */
bool pixel_frame_renew(PixelFrame *frame);
void pixel_frame_show(const PixelFrame *frame);

#endif
