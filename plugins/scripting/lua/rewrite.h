/* Lua has no hook for `#` on a table, `^` on numbers, or `..` on "not a number", and each may give
 * different results on different machines. So they are rewritten to call the strings' __pow:
 *
 *   #x            -"#"^x
 *   a^b           a^""^b
 *   a.b .. f()    ".a.b"^(a.b) .. "."^(f())
 *
 * Each binds just as tightly as it did, and stays on its line. */
#ifndef LUA_REWRITE_H
#define LUA_REWRITE_H

#include "script.h"

/* The text must be valid Lua, which also limits how deep it nests. Pushes a userdata that holds the
 * result. */
const char *push_rewritten(lua_State *L, const char *text);

#endif
