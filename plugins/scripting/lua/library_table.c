/* The library `table`, and `#`. Lua's own loop as long as __len tells them to, take its border of a
 * table with holes, and sort with pivots that may come from the clock. */
#include "budget.h"
#include "call.h"
#include "freeze.h"
#include "library.h"
#include "text.h"
#include "values.h"

enum { MOST_UNPACKED = 1 << 16 };

static bool has_entry(lua_State *L, int table, lua_Integer index) {
    const bool has = lua_rawgeti(L, table, index) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

lua_Integer raw_length_of(lua_State *L, int table) {
    push_contents(L, table);
    lua_Integer present = 0, absent = 1;
    for (; absent <= INT32_MAX && has_entry(L, -1, absent); absent *= 2)
        present = absent;
    while (absent - present > 1) {
        const lua_Integer middle = present + (absent - present) / 2;
        *(has_entry(L, -1, middle) ? &present : &absent) = middle;
    }
    lua_pop(L, 1);
    return present;
}

lua_Integer length_of(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_type(L, index) == LUA_TSTRING)
        return (lua_Integer)lua_rawlen(L, index);
    if (luaL_callmeta(L, index, "__len")) {
        const lua_Integer length = to_integer(L, -1, "what __len returns", 0, INT32_MAX);
        lua_pop(L, 1);
        return length;
    }
    if (!lua_istable(L, index))
        raise_error(L, "attempt to get length of a %s value", type_name_of(L, index));
    return raw_length_of(L, index);
}

static void check_sequence(lua_State *L, int index) {
    if (!test_userdata(L, index, USERDATA_LIST))
        luaL_checktype(L, index, LUA_TTABLE);
}

/* Of the first argument. */
static lua_Integer sequence_length(lua_State *L) {
    check_sequence(L, 1);
    return length_of(L, 1);
}

/* Charges for the indices from one to another, and returns how many they are. */
static lua_Integer charge_range(lua_State *L, lua_Integer first, lua_Integer last) {
    if (first > last)
        return 0;
    charge(L, (lua_Unsigned)last - (lua_Unsigned)first);
    return last - first + 1;
}

/* From the first argument. The two ranges may overlap. */
static void move(lua_State *L, lua_Integer first, lua_Integer last, int target, lua_Integer to) {
    const lua_Integer count = charge_range(L, first, last);
    luaL_argcheck(L, !count || to <= LUA_MAXINTEGER - (count - 1), 4, "destination wrap around");
    const bool backwards = to > first && to <= last && lua_rawequal(L, 1, target);
    for (lua_Integer done = 0; done < count; done++) {
        const lua_Integer offset = backwards ? count - 1 - done : done;
        lua_geti(L, 1, first + offset);
        lua_seti(L, target, to + offset);
    }
}

static int table_move(lua_State *L) {
    const int target = lua_isnoneornil(L, 5) ? 1 : 5;
    check_sequence(L, 1);
    check_sequence(L, target);
    move(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3), target, luaL_checkinteger(L, 4));
    lua_pushvalue(L, target);
    return 1;
}

static int table_insert(lua_State *L) {
    const lua_Integer length = sequence_length(L);
    if (lua_gettop(L) != 2 && lua_gettop(L) != 3)
        raise_error(L, "wrong number of arguments to 'insert'");
    const lua_Integer place = lua_gettop(L) == 3 ? luaL_checkinteger(L, 2) : length + 1;
    luaL_argcheck(L, place >= 1 && place <= length + 1, 2, "position out of bounds");
    move(L, place, length, 1, place + 1);
    lua_seti(L, 1, place);
    return 0;
}

static int table_remove(lua_State *L) {
    const lua_Integer length = sequence_length(L), place = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, place == length || (place >= 1 && place <= length + 1), 2,
                  "position out of bounds");
    lua_geti(L, 1, place);
    move(L, place + 1, length, 1, place);
    lua_pushnil(L);
    lua_seti(L, 1, place > length ? place : length);
    return 1;
}

static int table_concat(lua_State *L) {
    size_t gap;
    const lua_Integer length = sequence_length(L), first = luaL_optinteger(L, 3, 1);
    const char *separator = luaL_optlstring(L, 2, "", &gap);
    const lua_Integer count = charge_range(L, first, luaL_optinteger(L, 4, length));
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (lua_Integer i = 0; i < count; i++) {
        luaL_addlstring(&buffer, separator, i ? gap : 0);
        lua_geti(L, 1, first + i);
        if (!lua_isstring(L, -1))
            raise_error(L, "invalid value (at index %I) in table for 'concat'", first + i);
        push_as_string(L, -1, NULL);
        lua_remove(L, -2);
        luaL_addvalue(&buffer);
        check_string_length(L, luaL_bufflen(&buffer));
    }
    luaL_pushresult(&buffer);
    return 1;
}

static int table_pack(lua_State *L) {
    charge(L, (uint64_t)lua_gettop(L));
    return call_original(L);
}

static int table_unpack(lua_State *L) {
    const lua_Integer length = sequence_length(L), first = luaL_optinteger(L, 2, 1);
    const lua_Integer count = charge_range(L, first, luaL_optinteger(L, 3, length));
    if (count > MOST_UNPACKED || !lua_checkstack(L, (int)count))
        raise_error(L, "too many results to unpack");
    for (lua_Integer i = 0; i < count; i++)
        lua_geti(L, 1, first + i);
    return (int)count;
}

/* The stack while sorting. */
enum { SEQUENCE = 1, ORDER, RUNS, MERGED };

/* Whether one item of RUNS must come before another. */
static bool precedes(lua_State *L, lua_Integer a, lua_Integer b) {
    charge(L, 2 + call_of(L)->usage->longest / 1024);
    lua_pushvalue(L, ORDER);
    lua_rawgeti(L, RUNS, a);
    lua_rawgeti(L, RUNS, b);
    if (!lua_isnil(L, ORDER))
        lua_call(L, 2, 1);
    const bool before =
        lua_isnil(L, ORDER) ? lua_compare(L, -2, -1, LUA_OPLT) : lua_toboolean(L, -1);
    lua_settop(L, MERGED);
    return before;
}

/* Each pair of neighbouring runs into one. */
static void merge(lua_State *L, lua_Integer count, lua_Integer run) {
    for (lua_Integer start = 1; start <= count; start += 2 * run) {
        const lua_Integer middle = start + run <= count ? start + run : count + 1;
        const lua_Integer end = middle + run <= count ? middle + run : count + 1;
        for (lua_Integer left = start, right = middle, to = start; to < end; to++) {
            const bool from_right = left == middle || (right < end && precedes(L, right, left));
            lua_rawgeti(L, RUNS, from_right ? right++ : left++);
            lua_rawseti(L, MERGED, to);
        }
    }
}

/* A merge sort, so equal items keep their order. */
static int table_sort(lua_State *L) {
    const lua_Integer count = charge_range(L, 1, sequence_length(L));
    if (!lua_isnoneornil(L, ORDER))
        luaL_checktype(L, ORDER, LUA_TFUNCTION);
    lua_settop(L, ORDER);
    lua_newtable(L);
    lua_newtable(L);
    move(L, 1, count, RUNS, 1);
    for (lua_Integer run = 1; run < count; run *= 2) {
        merge(L, count, run);
        lua_insert(L, RUNS);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, RUNS, i);
        lua_seti(L, SEQUENCE, i);
    }
    return 0;
}

const LibraryEntry table_library[] = {{"concat", table_concat}, {"insert", table_insert},
                                      {"move", table_move},     {"pack", table_pack},
                                      {"remove", table_remove}, {"sort", table_sort},
                                      {"unpack", table_unpack}, {NULL, NULL}};
