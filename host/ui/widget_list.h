/* Building lists of widgets in an arena. */
#ifndef HOST_UI_WIDGET_LIST_H
#define HOST_UI_WIDGET_LIST_H

#include "view/screen.h"

#define ADD_WIDGET(arena, widgets, ...) VEC_PUSH_IN(arena, widgets, (tw_widget){__VA_ARGS__})

/* The key of a list's entry: "1" to "0", and null after those. */
static inline const char *digit_key(Arena *arena, size_t index) {
    return index < 10 ? arena_format(arena, "%zu", (index + 1) % 10) : NULL;
}

#endif
