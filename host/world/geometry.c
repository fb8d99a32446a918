#include "world/geometry.h"

#include "base/text.h"

static const char *const names[] = {"none",     "up",         "right",     "down",   "left",
                                    "up-right", "down-right", "down-left", "up-left"};

tw_direction direction_named(const char *name) {
    for (size_t i = 1; i < COUNT_OF(names); i++)
        if (strcasecmp(names[i], name) == 0)
            return (tw_direction)i;
    return 0;
}

const char *direction_name(tw_direction direction) {
    return names[(size_t)direction < COUNT_OF(names) ? direction : 0];
}
