/* A window's pixels, which are always drawn in software: their density, and showing them. */
#ifndef HOST_VIEW_SDL_FRAMEBUFFER_H
#define HOST_VIEW_SDL_FRAMEBUFFER_H

#include <SDL.h>
#include <stdbool.h>

/* Zeroed is closed. */
typedef struct Framebuffer {
    SDL_Window *window;
    SDL_Surface *pixels;
    SDL_Renderer *renderer; /* draws on `pixels` */
    bool lost;              /* SDL has given up the window's surface, as it does on any resize */
    /* Only on Wayland, where SDL 2 has no window surface and the pixels are uploaded instead. */
    SDL_Renderer *uploader;
    SDL_Texture *upload;
} Framebuffer;

/* Those that return false leave the reason in SDL_GetError. */
bool framebuffer_open(Framebuffer *frame, SDL_Window *window);
void framebuffer_close(Framebuffer *frame);
/* Whether the window has changed its size in pixels, so that the frame must be renewed. */
bool framebuffer_is_outdated(const Framebuffer *frame);
/* Makes new pixels and a new renderer. The old renderer's textures must have been destroyed. */
bool framebuffer_renew(Framebuffer *frame);
void framebuffer_show(const Framebuffer *frame);

/* density.c. Pixels to a point on X11, which measures windows in pixels however small they are.
 * Elsewhere it is 1, and a window has more pixels than points. SDL's video must have been started.
 */
float display_density(void);

#endif
