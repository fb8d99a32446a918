/* How large the desktop wants things drawn, where the window system leaves that to each program. */
#include "view/sdl/framebuffer.h"

#include "base/text.h"
#include "os/environment.h"

#include <SDL.h>
#include <X11/Xlib.h>
#include <math.h>

enum { USUAL_DPI = 96 };

/* What the desktop has set, or 0. */
static float xft_dpi(void) {
    Display *display = XOpenDisplay(NULL);
    if (!display)
        return 0;
    const char *value = XGetDefault(display, "Xft", "dpi");
    float dpi = value ? strtof(value, NULL) : 0;
    XCloseDisplay(display);
    return dpi;
}

float display_density(void) {
    if (!same(SDL_GetCurrentVideoDriver(), "x11"))
        return 1;
    const char *gdk_scale = environment_value("GDK_SCALE");
    int64_t scale;
    if (gdk_scale && parse_integer(gdk_scale, &scale) && scale >= 1 && scale <= 4)
        return (float)scale;
    float dpi = xft_dpi();
    if (dpi > 0)
        return fminf(fmaxf(dpi / USUAL_DPI, 0.75F), 4);
    /* A monitor's own figure is only rough, so it is taken to the nearest half. */
    SDL_GetDisplayDPI(0, NULL, &dpi, NULL);
    return dpi >= 140 ? fminf(roundf(2 * dpi / USUAL_DPI) / 2, 3) : 1;
}
