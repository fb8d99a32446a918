/* Stands where the window would be in a host built without SDL. */
#include "view/window.h"

Window *window_open(const char *title, WindowPlace place, Report *report) {
    (void)title, (void)place;
    report_add(report, NO_ORIGIN, "this Turnwise was built without SDL2, so it has no window");
    return NULL;
}

void window_close(Window *window) { (void)window; }

WindowPlace window_place(const Window *window) {
    (void)window;
    return (WindowPlace){0};
}

Input window_wait(Window *window, int timeout_ms, bool *stale) {
    (void)window, (void)timeout_ms;
    *stale = false;
    return (Input){.sort = INPUT_QUIT};
}

void window_draw(Window *window, const Playback *playback, const Overlay *overlay) {
    (void)window, (void)playback, (void)overlay;
}
