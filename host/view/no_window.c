/* Stands where the window would be in a host built without SDL. */
#include "view/screen.h"

Screen *window_open(const char *title, WindowPlace *place, Report *report) {
    (void)title;
    *place = (WindowPlace){0};
    report_add(report, NO_ORIGIN, "this Turnwise was built without SDL2, so it has no window");
    return NULL;
}
