#include "keys.h"

#include "budget.h"
#include "call.h"
#include "freeze.h"
#include "values.h"

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum { STEPS_PER_KEY = 8 };

/* False for a table or a function, which has nothing to be sorted by. */
static bool read_key(lua_State *L, int index, Key *key) {
    const tw_value *value;
    *key = (Key){0};
    if (lua_type(L, index) == LUA_TNUMBER) {
        key->is_float = !lua_isinteger(L, index);
        key->number = lua_tonumber(L, index);
        key->value = key->is_float ? 0 : lua_tointeger(L, index);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        *key = (Key){KEY_STRING, .value = (tw_value)lua_rawlen(L, index),
                     .string = lua_tostring(L, index)};
    } else if (lua_isboolean(L, index)) {
        *key = (Key){KEY_BOOLEAN, .value = lua_toboolean(L, index)};
    } else if ((value = test_userdata(L, index, USERDATA_CELL))) {
        *key = (Key){KEY_CELL, .value = *value};
    } else if ((value = test_userdata(L, index, USERDATA_OBJECT))) {
        /* By slot, as searches give them. */
        *key = (Key){KEY_OBJECT, .number = (uint32_t)*value, .value = *value};
    } else {
        return false;
    }
    return true;
}

static _Noreturn void raise_unordered(lua_State *L) {
    raise_error(L, "a table with tables or functions for keys has no fixed order to go through; "
                   "keep those in a list");
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    int order = COMPARE(a->sort, b->sort);
    if (!order && a->sort == KEY_STRING)
        order = memcmp(a->string, b->string, (size_t)(a->value < b->value ? a->value : b->value));
    order = order ? order : COMPARE(a->number, b->number);
    order = order ? order : COMPARE(a->is_float, b->is_float);
    return order ? order : COMPARE(a->value, b->value);
}

static uint64_t steps_for(const Key *key) {
    return STEPS_PER_KEY + (key->string ? (uint64_t)key->value / BYTES_PER_STEP : 0);
}

const Keys *push_sorted_keys(lua_State *L, int table) {
    push_contents(L, table);
    table = lua_gettop(L);
    size_t count = 0;
    uint64_t steps = 0;
    bool ordered = true;
    Key key;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        ordered &= read_key(L, -2, &key);
        steps += steps_for(&key);
    }
    charge(L, steps);
    if (!ordered)
        raise_unordered(L);
    Keys *keys = lua_newuserdatauv(L, sizeof *keys + count * sizeof(Key), 0);
    keys->count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        read_key(L, -2, &keys->items[keys->count++]);
    qsort(keys->items, count, sizeof(Key), compare_keys);
    lua_remove(L, table);
    return keys;
}

void push_key(lua_State *L, const Key *key) {
    if (key->sort == KEY_STRING)
        lua_pushlstring(L, key->string, (size_t)key->value);
    else if (key->sort == KEY_BOOLEAN)
        lua_pushboolean(L, (int)key->value);
    else if (key->sort == KEY_CELL)
        push_cell(L, tw_to_cell(key->value));
    else if (key->sort == KEY_OBJECT)
        push_object(L, key->value);
    else if (key->is_float)
        lua_pushnumber(L, key->number);
    else
        lua_pushinteger(L, key->value);
}

/* It goes through the whole table each time. `pairs` sorts once. */
int base_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    Key last, least, key;
    const bool first = lua_isnil(L, 2);
    bool ordered = first || read_key(L, 2, &last), found = false;
    uint64_t steps = 0;
    push_contents(L, 1);
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
        ordered &= read_key(L, -2, &key);
        steps += steps_for(&key) / 2;
        if (ordered && (first || compare_keys(&key, &last) > 0) &&
            (!found || compare_keys(&key, &least) < 0)) {
            least = key;
            found = true;
        }
    }
    charge(L, steps);
    if (!ordered)
        raise_unordered(L);
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    push_key(L, &least);
    lua_pushvalue(L, -1);
    lua_rawget(L, 3);
    return 2;
}

void check_iterator(lua_State *L, bool in_load) {
    if (in_load && !script_of(L)->loading)
        raise_error(L, "this iterator was made while loading, and its position would outlive the "
                       "call; make it where it is used");
}

/* Its upvalues are the contents, the keys, how many have been given, and whether it was loading. */
static int next_pair(lua_State *L) {
    const Keys *keys = lua_touserdata(L, lua_upvalueindex(2));
    check_iterator(L, lua_toboolean(L, lua_upvalueindex(4)));
    for (size_t i = (size_t)lua_tointeger(L, lua_upvalueindex(3)); i < keys->count; i++) {
        lua_pushinteger(L, (lua_Integer)i + 1);
        lua_replace(L, lua_upvalueindex(3));
        push_key(L, &keys->items[i]);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

int base_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    push_contents(L, 1);
    push_sorted_keys(L, 1);
    lua_pushinteger(L, 0);
    lua_pushboolean(L, script_of(L)->loading != NULL);
    lua_pushcclosure(L, next_pair, 4);
    return 1;
}
