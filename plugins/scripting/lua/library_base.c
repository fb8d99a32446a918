/* The global functions. */
#include "budget.h"
#include "call.h"
#include "freeze.h"
#include "keys.h"
#include "library.h"
#include "source.h"
#include "text.h"

enum { STEPS_PER_ERROR = 50, STEPS_PER_PRINT = 1000, LONGEST_PRINT = 1024 };

/* Calls the function at index 2, and leaves the results or the error from there. What ends the
 * whole call is not caught. */
static bool call_protected(lua_State *L) {
    const bool passed = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    call_check(L);
    charge(L, passed ? (uint64_t)lua_gettop(L) : STEPS_PER_ERROR);
    return passed;
}

static int return_outcome(lua_State *L, bool passed) {
    lua_pushboolean(L, passed);
    lua_replace(L, 1);
    return lua_gettop(L);
}

static int base_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushnil(L);
    lua_insert(L, 1);
    return return_outcome(L, call_protected(L));
}

/* The handler runs afterwards. Lua would run it where the error is, perhaps with hooks off. */
static int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_remove(L, 2);
    lua_insert(L, 1);
    if (call_protected(L))
        return return_outcome(L, true);
    lua_pushvalue(L, 1);
    lua_insert(L, 2);
    call_protected(L);
    lua_settop(L, 2);
    return return_outcome(L, false);
}

static int base_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (!lua_istable(L, 1))
        lua_pushnil(L);
    else if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL)
        push_own_metatable(L, 1);
    return 1;
}

static int base_setmetatable(lua_State *L) {
    static const char *const barred[] = {"__gc", "__pow"};
    luaL_checktype(L, 1, LUA_TTABLE);
    if (push_contents(L, 1))
        raise_error(L, "this changes the metatable of a table that was made while loading, which "
                       "outlives the call; keep state in a part");
    lua_pop(L, 1);
    if (lua_istable(L, 2)) {
        push_contents(L, 2);
        lua_replace(L, 2);
        for (size_t i = 0; i < COUNT_OF(barred); i++) {
            lua_pushstring(L, barred[i]);
            if (lua_rawget(L, 2) != LUA_TNIL)
                raise_error(L, "a mod's metatable cannot have %s; take it out", barred[i]);
        }
        budget_count_links(L, 2);
    }
    return call_original(L);
}

static int base_rawget(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    push_contents(L, 1);
    lua_replace(L, 1);
    return call_original(L);
}

static int base_rawset(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 3);
    if (!push_contents(L, 1))
        return call_original(L);
    write_frozen(L);
    lua_settop(L, 1);
    return 1;
}

static int base_rawlen(lua_State *L) {
    if (!lua_istable(L, 1))
        return call_original(L);
    lua_pushinteger(L, raw_length_of(L, 1));
    return 1;
}

static int base_tonumber(lua_State *L) {
    charge(L, lua_type(L, 1) == LUA_TSTRING ? lua_rawlen(L, 1) : 0);
    return call_original(L);
}

static int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    push_as_string(L, 1, NULL);
    return 1;
}

static int base_print(lua_State *L) {
    const int count = lua_gettop(L);
    charge(L, STEPS_PER_PRINT);
    luaL_where(L, 1);
    for (int i = 1; i <= count && lua_rawlen(L, -1) < LONGEST_PRINT; i++) {
        lua_pushstring(L, i > 1 ? "\t" : "");
        push_as_string(L, i, NULL);
        lua_concat(L, 3);
    }
    char line[LONGEST_PRINT];
    snprintf(line, sizeof line, "%s", lua_tostring(L, -1));
    fprintf(stderr, "%s\n", text_mend(line));
    return 0;
}

const LibraryEntry base_library[] = {{"_VERSION", NULL},
                                     {"assert", NULL},
                                     {"error", NULL},
                                     {"getmetatable", base_getmetatable},
                                     {"ipairs", NULL},
                                     {"next", base_next},
                                     {"pairs", base_pairs},
                                     {"pcall", base_pcall},
                                     {"print", base_print},
                                     {"rawequal", NULL},
                                     {"rawget", base_rawget},
                                     {"rawlen", base_rawlen},
                                     {"rawset", base_rawset},
                                     {"require", base_require},
                                     {"select", NULL},
                                     {"setmetatable", base_setmetatable},
                                     {"tonumber", base_tonumber},
                                     {"tostring", base_tostring},
                                     {"type", NULL},
                                     {"xpcall", base_xpcall},
                                     {NULL, NULL}};
