/* Stands where the window would be in a host built without SDL. */
#include "view/screen.h"

Screen *window_open(WindowPlace *place, Report *report) {
    *place = (WindowPlace){0};
    report_add(report, NO_ORIGIN, "this Turnwise was built without SDL2, so it has no window");
    return NULL;
}
