/* A table's keys in a fixed order. Lua's own order depends on addresses. */
#ifndef LUA_KEYS_H
#define LUA_KEYS_H

#include "script.h"

/* In their order. */
typedef enum KeySort { KEY_NUMBER, KEY_STRING, KEY_BOOLEAN, KEY_CELL, KEY_OBJECT } KeySort;

typedef struct Key {
    KeySort sort;
    bool is_float;
    lua_Number number;
    tw_value value; /* an integer, a boolean, a cell, an object, or a string's length */
    const char *string;
} Key;

typedef struct Keys {
    size_t count;
    Key items[];
} Keys;

/* Pushes a userdata, and returns it. It is good until the script's outermost call ends. */
const Keys *push_sorted_keys(lua_State *L, int table);
void push_key(lua_State *L, const Key *key);

int base_next(lua_State *L);
int base_pairs(lua_State *L);

/* For an iterator with a state, which is made with `in_load` as it was then: raises an error if it
 * has been kept from the load. */
void check_iterator(lua_State *L, bool in_load);

#endif
