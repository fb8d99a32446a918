/* Finding where a function assigns to one of its upvalues. Lua has no hook for that, so this reads
 * the bytecode that lua_dump gives. */
#ifndef LUA_UPVALUES_H
#define LUA_UPVALUES_H

#include "script.h"

typedef struct UpvalueWrite {
    int line;    /* 0 if there is none */
    int upvalue; /* from 1 */
} UpvalueWrite;

/* The first in the Lua function on top of the stack, or in any function that it would make. */
UpvalueWrite find_upvalue_write(lua_State *L);

#endif
