/* The window in a page. Its `wait` returns at once, since a worker must go back to its event loop
 * to hear of input. */
#ifndef HOST_VIEW_WEB_WINDOW_H
#define HOST_VIEW_WEB_WINDOW_H

#include "view/screen.h"

enum { WINDOW_NOT_WAITING = -1 };

/* If a `wait` since the last call has found nothing to do, how many milliseconds it was to take. */
int window_take_wait(Screen *screen);

#endif
