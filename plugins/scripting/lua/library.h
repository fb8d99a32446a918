/* What a script has of Lua's standard library. Only what is listed is there. A function is Lua's
 * own unless that could hang, show an address, hide state or differ between machines. */
#ifndef LUA_LIBRARY_H
#define LUA_LIBRARY_H

#include "script.h"

/* A function of a library, or a constant. With no function it is Lua's own. A function gets Lua's
 * own as its first upvalue. */
typedef luaL_Reg LibraryEntry;

/* Each ends with a null name. */
extern const LibraryEntry base_library[], table_library[], string_library[], utf8_library[],
    math_library[];

/* Makes REGISTRY_GLOBALS. */
void library_open(lua_State *L);

/* Ends a function by running Lua's own on the stack as it is. */
static inline int call_original(lua_State *L) { return lua_tocfunction(L, lua_upvalueindex(1))(L); }

/* `#`. For a table with holes, which border it gives depends on the entries alone. */
lua_Integer length_of(lua_State *L, int index);
lua_Integer raw_length_of(lua_State *L, int table);

/* `^` */
lua_Number power(lua_State *L, lua_Number base, lua_Number exponent);
/* math.random, on a stream of the world's. */
int roll_dice(lua_State *L, tw_dice dice);

#endif
