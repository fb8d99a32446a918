/* Compiling and running a script's files. */
#ifndef LUA_SOURCE_H
#define LUA_SOURCE_H

#include "script.h"

/* Runs a file, and pushes what it returns. */
void source_run(lua_State *L, const tw_source *source);

/* The strings' __pow, which does the work of the operators that rewrite.h lists. */
int operate(lua_State *L);
int base_require(lua_State *L);

#endif
