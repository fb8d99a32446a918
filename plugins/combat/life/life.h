/* Asking whether something has died. Needs the plugin `life`. */
#ifndef PLUGIN_LIFE_H
#define PLUGIN_LIFE_H

#include <turnwise/plugin.h>

/* The interface `damageable`, and the field that it shows. */
typedef struct life_ids {
    tw_part damageable;
    tw_field hit_points;
} life_ids;

/* [setup] */
static inline life_ids life_need(tw_ctx *tw) {
    const life_ids ids = {tw_need_part(tw, "damageable"),
                          tw_need_field(tw, "damageable.hit_points")};
    return ids;
}

/* [read] Whether it has run out of hit points. What cannot be damaged is not dead. */
static inline bool life_is_dead(tw_ctx *tw, life_ids life, tw_object object) {
    return tw_read(tw, object, life.hit_points) <= 0 && tw_has(tw, object, life.damageable);
}

#endif
