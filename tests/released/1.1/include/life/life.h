/* Asking whether something has died. */
#ifndef PLUGIN_LIFE_H
#define PLUGIN_LIFE_H

#include <turnwise/plugin.h>

/* [read] Whether it has run out of hit points. What cannot be damaged is not dead, and so without
 * the plugin `life` nothing is. */
static inline bool life_is_dead(tw_ctx *tw, tw_object object) {
    const tw_field hit_points = TW_OPTIONAL_ID(tw, field, "damageable.hit_points");
    return hit_points.id && tw_read(tw, object, hit_points) <= 0 &&
           tw_has(tw, object, TW_OPTIONAL_ID(tw, part, "damageable"));
}

#endif
