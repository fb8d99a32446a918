/* The host's values as Lua's, and back. A script never sees a number that stands for something, so
 * it cannot forge one: objects and cells are userdata, and names are strings. */
#ifndef LUA_VALUES_H
#define LUA_VALUES_H

#include "script.h"

typedef enum UserdataSort {
    USERDATA_OBJECT,
    USERDATA_CELL,
    USERDATA_PART,
    USERDATA_LIST,
    USERDATA_USE,
    USERDATA_FIELDS,
    USERDATA_DISTANCES,
    USERDATA_EXPONENT,
    USERDATA_SORTS
} UserdataSort;

/* Makes the metatables, with nothing in them but their names. */
void values_open(lua_State *L);
void set_metamethods(lua_State *L, UserdataSort sort, const luaL_Reg *methods);

void *push_userdata(lua_State *L, UserdataSort sort, size_t size);
/* Null if it is anything else. */
void *test_userdata(lua_State *L, int index, UserdataSort sort);
void *check_userdata(lua_State *L, int index, UserdataSort sort);

/* As `type`, but "Object" and so on for userdata. */
const char *type_name_of(lua_State *L, int index);
_Noreturn void raise_wrong_type(lua_State *L, int index, const char *what, const char *wanted);

/* In the conversions below, nil is no object, nowhere, no direction and no colour, and `what` is
 * what an error calls the value. Equal objects and equal cells are the same userdata. */
void push_object(lua_State *L, tw_object object);
void push_cell(lua_State *L, tw_cell cell);
void push_direction(lua_State *L, tw_direction direction);
void push_value(lua_State *L, FieldType holds, tw_value value);
/* These push a list, and return 1. */
int push_objects(lua_State *L, tw_objects objects);
int push_cells(lua_State *L, const tw_cell *cells, size_t count);

tw_object to_object(lua_State *L, int index, const char *what);
tw_cell to_cell(lua_State *L, int index, const char *what);
tw_direction to_direction(lua_State *L, int index, const char *what);
tw_value to_integer(lua_State *L, int index, const char *what, tw_value least, tw_value most);
tw_value to_value(lua_State *L, int index, const char *what, FieldType holds);

/* For an argument that is an object or a cell: 0 unless it is an object. */
static inline tw_object test_object(lua_State *L, int index) {
    const tw_value *object = test_userdata(L, index, USERDATA_OBJECT);
    return object ? *object : 0;
}

/* Arguments that cannot be nil. */
static inline tw_object check_object(lua_State *L, int index) {
    return *(const tw_value *)check_userdata(L, index, USERDATA_OBJECT);
}
static inline tw_cell check_cell(lua_State *L, int index) {
    return tw_to_cell(*(const tw_value *)check_userdata(L, index, USERDATA_CELL));
}
tw_name check_name(lua_State *L, int index, const char *what);
static inline const char *check_spelling(lua_State *L, int index, const char *what) {
    return tw_text(host_of(L), check_name(L, index, what));
}

/* The text of a filter, or nil for one that takes everything. Use it before any other is parsed. */
tw_filter to_filter(lua_State *L, int index);

#endif
