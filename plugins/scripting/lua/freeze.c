#include "freeze.h"

#include "budget.h"
#include "call.h"
#include "upvalues.h"

/* Their addresses are keys, which no script can make, in a frozen table's metatable. */
static const char contents_key, metatable_key;

/* What a frozen table keeps of the metatable that the script gave it, besides __index. */
static const char *const metamethods[] = {
    "__add",  "__sub",  "__mul",    "__div",   "__mod",   "__idiv",     "__unm",      "__band",
    "__bor",  "__bxor", "__bnot",   "__shl",   "__shr",   "__eq",       "__lt",       "__le",
    "__call", "__len",  "__concat", "__close", "__pairs", "__tostring", "__metatable"};

/* The stack while freezing: an array of what has been reached, and a table that gives each of those
 * `true`, and then each table among them its new metatable. */
enum { REACHED = 1, SEEN };

/* Pops a value. */
static void reach(lua_State *L) {
    const bool leads_on = lua_istable(L, -1) || (lua_isfunction(L, -1) && !lua_iscfunction(L, -1));
    lua_pushvalue(L, -1);
    if (leads_on && lua_rawget(L, SEEN) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_rawseti(L, REACHED, (lua_Integer)lua_rawlen(L, REACHED) + 1);
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, SEEN);
    }
    lua_pop(L, 2);
}

/* Of the table or function on top of the stack. */
static void reach_members(lua_State *L) {
    if (lua_isfunction(L, -1)) {
        for (int i = 1; lua_getupvalue(L, -1, i); i++)
            reach(L);
        return;
    }
    if (lua_getmetatable(L, -1))
        reach(L);
    for (lua_pushnil(L); lua_next(L, -2);) {
        reach(L);
        lua_pushvalue(L, -1);
        reach(L);
    }
}

/* Functions are reached in no fixed order, so all are read and the first place is reported. */
static void check_upvalues(lua_State *L) {
    const char *file = NULL, *name = NULL;
    int line = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, REACHED, i) != LUA_TNIL; i++, lua_settop(L, SEEN)) {
        const UpvalueWrite write =
            lua_isfunction(L, -1) ? find_upvalue_write(L) : (UpvalueWrite){0};
        lua_Debug function;
        lua_pushvalue(L, -1);
        if (!write.line || !lua_getinfo(L, ">S", &function))
            continue;
        const int order = file ? strcmp(function.source + 1, file) : -1;
        if (order < 0 || (!order && write.line < line)) {
            file = function.source + 1;
            line = write.line;
            name = lua_getupvalue(L, -1, write.upvalue);
        }
    }
    if (file)
        call_fail(L, lua_pushfstring(L,
                                     "%s:%d: this assigns to the upvalue '%s', which outlives the "
                                     "call and would not be undone or saved; keep state in a part",
                                     file, line, name));
    lua_settop(L, SEEN);
}

/* Calls the script's __index with the frozen table, where Lua would give it the contents. */
static int index_for_frozen(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    return 1;
}

/* Of the script's own metatable for a table, which is on top of the stack. */
static void inherit(lua_State *L, int table, int metatable, int contents) {
    const int own = lua_gettop(L);
    charge(L, COUNT_OF(metamethods));
    for (size_t i = 0; i < COUNT_OF(metamethods); i++) {
        lua_pushstring(L, metamethods[i]);
        if (lua_rawget(L, own) != LUA_TNIL)
            lua_setfield(L, metatable, metamethods[i]);
        lua_settop(L, own);
    }
    lua_newtable(L);
    lua_pushliteral(L, "__index");
    if (lua_rawget(L, own) == LUA_TFUNCTION) {
        lua_pushvalue(L, table);
        lua_pushcclosure(L, index_for_frozen, 2);
    }
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, contents);
    lua_rawsetp(L, metatable, &metatable_key);
}

/* Makes the metatable for the table on top of the stack, but leaves the table as it is, since it
 * may itself be the metatable of one that is still to come. */
static void prepare(lua_State *L) {
    const int table = lua_gettop(L), metatable = table + 1, contents = table + 2;
    lua_newtable(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, contents)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    if (lua_getmetatable(L, table))
        inherit(L, table, metatable, contents);
    push_registered(L, REGISTRY_FROZEN);
    lua_pushvalue(L, contents);
    lua_pushvalue(L, table);
    lua_rawset(L, -3);
    lua_copy(L, contents, -1);
    lua_setfield(L, metatable, "__index");
    lua_rawsetp(L, metatable, &contents_key);
    lua_pushcfunction(L, write_frozen);
    lua_setfield(L, metatable, "__newindex");
    lua_rawset(L, SEEN);
}

/* The table on top of the stack. */
static void empty(lua_State *L) {
    const int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, table)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
    lua_pushvalue(L, table);
    lua_rawget(L, SEEN);
    lua_setmetatable(L, table);
}

static void for_each_table(lua_State *L, void (*visit)(lua_State *L)) {
    for (lua_Integer i = 1; lua_rawgeti(L, REACHED, i) != LUA_TNIL; i++, lua_settop(L, SEEN))
        if (lua_istable(L, -1))
            visit(L);
    lua_settop(L, SEEN);
}

void freeze_script(lua_State *L) {
    lua_settop(L, 0);
    lua_newtable(L);
    lua_newtable(L);
    push_registered(L, REGISTRY_GLOBALS);
    reach(L);
    lua_pushliteral(L, "");
    luaL_getmetafield(L, -1, "__index");
    reach(L);
    push_registered(L, REGISTRY_CALLBACKS);
    reach_members(L);
    lua_settop(L, SEEN);
    for (lua_Integer i = 1; lua_rawgeti(L, REACHED, i) != LUA_TNIL; i++, lua_settop(L, SEEN))
        reach_members(L);
    lua_settop(L, SEEN);
    check_upvalues(L);
    for_each_table(L, prepare);
    for_each_table(L, empty);
    budget_settle(L); /* what was checked on the way depended on the order of the walk */
}

bool push_contents(lua_State *L, int table) {
    const int top = lua_gettop(L);
    table = lua_absindex(L, table);
    const bool frozen = lua_getmetatable(L, table) && lua_rawgetp(L, -1, &contents_key) != LUA_TNIL;
    lua_pushvalue(L, frozen ? -1 : table);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return frozen;
}

void push_own_metatable(lua_State *L, int table) {
    if (!lua_getmetatable(L, table)) {
        lua_pushnil(L);
    } else if (lua_rawgetp(L, -1, &contents_key) != LUA_TNIL) {
        lua_rawgetp(L, -2, &metatable_key);
    } else { /* which may have a frozen table's contents for its metatable */
        push_registered(L, REGISTRY_FROZEN);
        lua_pushvalue(L, -3);
        if (lua_rawget(L, -2) == LUA_TNIL)
            lua_pushvalue(L, -4);
    }
}

int write_frozen(lua_State *L) {
    push_contents(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    if (lua_rawequal(L, -1, 3))
        return 0;
    push_registered(L, REGISTRY_GLOBALS);
    if (lua_rawequal(L, -1, 1) && lua_type(L, 2) == LUA_TSTRING)
        raise_error(L,
                    "this assigns to the global '%s', which outlives the call and would not be "
                    "undone or saved; make it local, or keep state in a part",
                    lua_tostring(L, 2));
    raise_error(L, "this changes a table that was made while loading, which outlives the call and "
                   "would not be undone or saved; keep state in a part");
}
