/* An ability's targets as Lua's values: an object, a cell, a direction, a number or a name. */
#ifndef LUA_TARGETS_H
#define LUA_TARGETS_H

#include "script.h"

/* `place` counts from 0. */
void push_target(lua_State *L, tw_name ability, size_t place, tw_target target);
tw_target to_target(lua_State *L, int index, tw_name ability, size_t place);
/* The host would take a target that is left out for the cell 0,0 or the number 0. */
void check_enough_targets(lua_State *L, tw_name ability, size_t count);

#endif
