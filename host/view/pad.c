#include "view/pad.h"

#include <math.h>
#include <stdio.h>

enum { FIRST_REPEAT_MS = 350, REPEAT_MS = 110 };

/* A stick counts once it is this far out, and until it is back within the lesser. */
static const float pushed = 0.55F, released = 0.35F;

typedef struct Button {
    const char *name, *label, *stand_in;
} Button;

/* By PadButton, and then the right stick. */
static const Button buttons[] = {{"pad-a", "A", "return"},
                                 {"pad-b", "B", "escape"},
                                 {"pad-x", "X", NULL},
                                 {"pad-y", "Y", "space"},
                                 {"pad-lb", "LB", NULL},
                                 {"pad-rb", "RB", "tab"},
                                 {"pad-lt", "LT", NULL},
                                 {"pad-rt", "RT", NULL},
                                 {"pad-back", "BACK", NULL},
                                 {"pad-start", "START", NULL},
                                 {"pad-ls", "LS", NULL},
                                 {"pad-rs", "RS", NULL},
                                 {"pad-up", "↑", "up"},
                                 {"pad-down", "↓", "down"},
                                 {"pad-left", "←", "left"},
                                 {"pad-right", "→", "right"},
                                 {"pad-look-up", "RS↑", "pageup"},
                                 {"pad-look-down", "RS↓", "pagedown"},
                                 {"pad-look-left", "RS←", NULL},
                                 {"pad-look-right", "RS→", NULL}};

static Button button_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        if (same(buttons[i].name, name))
            return buttons[i];
    return (Button){0};
}

const char *pad_stand_in(const char *button) { return button_named(button).stand_in; }

const char *pad_label(const char *button) { return button_named(button).label; }

const char *pad_button_for(const char *key) {
    for (size_t i = 0; i < PAD_BUTTON_COUNT; i++)
        if (buttons[i].stand_in && same(buttons[i].stand_in, key))
            return buttons[i].name;
    return NULL;
}

void pad_set_button(Pad *pad, PadButton button, bool down) {
    if (down && !pad->down[button] && pad->press_count < COUNT_OF(pad->presses))
        pad->presses[pad->press_count++] = button;
    pad->down[button] = down;
}

void pad_set_axis(Pad *pad, PadAxis axis, float value) { pad->axes[axis] = value; }

static Input press_of_button(PadButton button) { return input_named(buttons[button].name, 0); }

/* A stick keeps its way until it is well past a diagonal, so that it does not waver there. */
static Compass way_of_stick(float x, float y, Compass before) {
    if (hypotf(x, y) < (before ? released : pushed))
        return NO_COMPASS;
    const float bias = !before ? 1 : before == COMPASS_LEFT || before == COMPASS_RIGHT ? 2 : 0.5F;
    if (fabsf(x) * bias > fabsf(y))
        return x < 0 ? COMPASS_LEFT : COMPASS_RIGHT;
    return y < 0 ? COMPASS_UP : COMPASS_DOWN;
}

static Input press_of_stick(const Pad *pad, size_t stick) {
    const float x = pad->axes[2 * stick];
    const float y = pad->axes[2 * stick + 1];
    Input input = {.sort = INPUT_KEY};
    snprintf(input.key, sizeof input.key, "pad-%s%s", stick ? "look-" : "",
             compass_name(pad->leaning[stick]));
    /* Each of the eight ways has an eighth of the circle. */
    if (fminf(fabsf(x), fabsf(y)) > 0.414F * fmaxf(fabsf(x), fabsf(y)))
        input.diagonal = y < 0   ? (x < 0 ? COMPASS_UP_LEFT : COMPASS_UP_RIGHT)
                         : x < 0 ? COMPASS_DOWN_LEFT
                                 : COMPASS_DOWN_RIGHT;
    return input;
}

static void hold(Pad *pad, size_t control, double now) {
    pad->held = control;
    pad->repeat_at = now + FIRST_REPEAT_MS;
}

Input pad_next(Pad *pad, double now) {
    if (pad->press_count) {
        const PadButton button = pad->presses[0];
        memmove(pad->presses, pad->presses + 1, --pad->press_count * sizeof button);
        hold(pad, button, now);
        return press_of_button(button);
    }
    for (size_t stick = 0; stick < COUNT_OF(pad->leaning); stick++) {
        const Compass before = pad->leaning[stick];
        pad->leaning[stick] = way_of_stick(pad->axes[2 * stick], pad->axes[2 * stick + 1], before);
        if (pad->leaning[stick] && pad->leaning[stick] != before) {
            hold(pad, PAD_BUTTON_COUNT + stick, now);
            return press_of_stick(pad, stick);
        }
    }
    const bool by_stick = pad->held >= PAD_BUTTON_COUNT;
    if (now < pad->repeat_at || (by_stick ? !pad->leaning[pad->held - PAD_BUTTON_COUNT]
                                          : pad->held < PAD_UP || !pad->down[pad->held]))
        return (Input){0};
    pad->repeat_at = now + REPEAT_MS;
    Input input = by_stick ? press_of_stick(pad, pad->held - PAD_BUTTON_COUNT)
                           : press_of_button((PadButton)pad->held);
    input.repeated = true;
    return input;
}
