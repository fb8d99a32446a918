/* Compiling and running a script's files. */
#ifndef LUA_SOURCE_H
#define LUA_SOURCE_H

#include "script.h"

/* Runs a file, and pushes what it returns.
 *
 * Lua has no hook for `#` on a table or `^` on numbers, and both may give different results on
 * different machines. So `#x` is compiled as `-"#"^x`, and `a^b` as `a^""^b`. These bind just as
 * tightly, and call the strings' __pow, which is `operate`. */
void source_run(lua_State *L, const tw_source *source);

int operate(lua_State *L);
int base_require(lua_State *L);

#endif
