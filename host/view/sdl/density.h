/* How large the desktop wants things drawn, where the window system leaves that to each program. */
#ifndef HOST_VIEW_SDL_DENSITY_H
#define HOST_VIEW_SDL_DENSITY_H

/* Pixels to a point on X11, which measures windows in pixels however small they are. Elsewhere it
 * is 1, and a window has more pixels than points. SDL's video must have been started. */
float display_density(void);

#endif
