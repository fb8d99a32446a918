/* One game controller, from the state of its buttons and sticks to presses of keys such as pad-a.
 * A back end keeps a Pad for each controller, and drops it when that is unplugged. */
#ifndef HOST_VIEW_PAD_H
#define HOST_VIEW_PAD_H

#include "view/screen.h"

/* Both are in the order of the W3C's standard gamepad. */
typedef enum PadButton {
    PAD_A,
    PAD_B,
    PAD_X,
    PAD_Y,
    PAD_LB,
    PAD_RB,
    PAD_LT,
    PAD_RT,
    PAD_BACK,
    PAD_START,
    PAD_LS,
    PAD_RS,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_BUTTON_COUNT
} PadButton;

typedef enum PadAxis { PAD_LEFT_X, PAD_LEFT_Y, PAD_RIGHT_X, PAD_RIGHT_Y, PAD_AXIS_COUNT } PadAxis;

enum { PAD_POLL_MS = 16 }; /* how often a back end looks at a controller */

/* Zeroed is at rest. */
typedef struct Pad {
    bool down[PAD_BUTTON_COUNT];
    float axes[PAD_AXIS_COUNT];
    Compass leaning[2];    /* where each stick was last found to point */
    PadButton presses[32]; /* that have yet to be reported, oldest first */
    size_t press_count;
    size_t held; /* the last to be pressed: a PadButton, or PAD_BUTTON_COUNT plus a stick */
    double repeat_at;
} Pad;

void pad_set_button(Pad *pad, PadButton button, bool down);
/* `value` is from -1, which is left or up, to 1. */
void pad_set_axis(Pad *pad, PadAxis axis, float value);
/* The next press, or INPUT_NONE. A direction that is held repeats. `now` is in milliseconds. */
Input pad_next(Pad *pad, double now);

/* The key that a button stands in for, such as "return" for pad-a; or null. */
const char *pad_stand_in(const char *button);
/* The button that stands in for a key, or null. */
const char *pad_button_for(const char *key);
/* What the screen calls a button, such as "A" for pad-a; null for any other key. */
const char *pad_label(const char *button);

#endif
