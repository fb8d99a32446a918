/* The tables that other plugins offer. */
#ifndef LUA_OFFERED_H
#define LUA_OFFERED_H

#include "call.h"

/* `name` is as "paths/1". Raises an error if the game lacks its plugin. */
static inline const void *offered_table(lua_State *L, const char *name) {
    tw_ctx *tw = host_of(L);
    if (!tw_declared(tw, TW_SPACE_TABLE, name))
        raise_error(L, "no plugin offers '%s'; name its plugin in `needs`, and in [game] plugins",
                    name);
    const void *table = tw_table(tw, (tw_slot){tw_intern(tw, name)});
    call_check(L);
    return table;
}

#endif
