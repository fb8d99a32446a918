#include "library.h"

#include "source.h"
#include "values.h"

#include <lualib.h>
#include <math.h>

/* Calls its second upvalue. The sign of "not a number" depends on the processor, and would show
 * wherever a number is taken for a string. */
static int call_with_unsigned_nans(lua_State *L) {
    for (int i = lua_gettop(L); i > 0; i--)
        if (lua_type(L, i) == LUA_TNUMBER && isnan(lua_tonumber(L, i))) {
            lua_pushnumber(L, fabs(lua_tonumber(L, i)));
            lua_replace(L, i);
        }
    return lua_tocfunction(L, lua_upvalueindex(2))(L);
}

/* Pushes a table of the entries. */
static void push_library(lua_State *L, lua_CFunction open, const LibraryEntry *entries) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    lua_newtable(L);
    for (; entries->name; entries++) {
        lua_getfield(L, -2, entries->name);
        if (lua_iscfunction(L, -1) || entries->func) {
            lua_pushcfunction(L, entries->func ? entries->func : lua_tocfunction(L, -1));
            lua_pushcclosure(L, call_with_unsigned_nans, 2);
        }
        lua_setfield(L, -2, entries->name);
    }
    lua_remove(L, -2);
}

void library_open(lua_State *L) {
    push_library(L, luaopen_base, base_library);
    const int globals = lua_gettop(L);
    lua_pushvalue(L, globals);
    lua_setfield(L, globals, "_G");
    push_library(L, luaopen_table, table_library);
    lua_setfield(L, globals, "table");
    push_library(L, luaopen_math, math_library);
    lua_setfield(L, globals, "math");
    push_library(L, luaopen_utf8, utf8_library);
    lua_setfield(L, globals, "utf8");
    push_library(L, luaopen_string, string_library);

    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__index");
    static const luaL_Reg operators[] = {{"__pow", operate}, {NULL, NULL}};
    luaL_setfuncs(L, operators, 0);
    lua_pop(L, 2);
    set_metamethods(L, USERDATA_EXPONENT, operators);

    lua_setfield(L, globals, "string");
    lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_GLOBALS);
}
