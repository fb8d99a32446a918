/* Checks of arguments that several tables take. Each returns false if the command, or the load,
 * has failed for it. */
#ifndef HOST_TURN_ARGUMENTS_H
#define HOST_TURN_ARGUMENTS_H

#include "turn/engine.h"

static inline bool check_flags(Engine *engine, uint32_t flags, uint32_t allowed,
                               const char *function) {
    if (UNLIKELY(flags & ~allowed))
        engine_fail(engine, "%s cannot take the flags 0x%x", function, flags & ~allowed);
    return !(flags & ~allowed);
}

static inline bool check_space(Engine *engine, tw_space space, const char *function) {
    const bool of_plugins = space >= 0 && space <= TW_SPACE_VISUAL;
    if (!of_plugins)
        engine_fail(engine, "%s: %d is no tw_space", function, space);
    return of_plugins;
}

#endif
