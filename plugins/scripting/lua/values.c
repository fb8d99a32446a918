#include "values.h"

#include "budget.h"
#include "call.h"
#include "library.h"
#include "text.h"

#include <math.h>

enum { STEPS_PER_ITEM = 4, LONGEST_FILTER = 1024 };

_Static_assert(USERDATA_SORTS == COUNT_OF(((Script *)0)->metatables), "");

static const char *const userdata_names[USERDATA_SORTS] = {
    "Object", "Cell", "Part", "List", "Use", "Fields", "Distances", "number"};

/* The diagonals are first, since on hexes "up" or "left" is a second name for one of them. */
static const char *const direction_names[] = {"up-right", "down-right", "down-left", "up-left",
                                              "up",       "right",      "down",      "left"};

static void register_weak_table(lua_State *L, int place) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawseti(L, LUA_REGISTRYINDEX, place);
}

void values_open(lua_State *L) {
    register_weak_table(L, REGISTRY_OBJECTS);
    register_weak_table(L, REGISTRY_CELLS);
    for (int sort = 0; sort < USERDATA_SORTS; sort++) {
        lua_newtable(L);
        script_of(L)->metatables[sort] = lua_topointer(L, -1);
        lua_pushstring(L, userdata_names[sort]);
        lua_setfield(L, -2, "__name");
        lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_METATABLES + sort);
    }
}

void set_metamethods(lua_State *L, UserdataSort sort, const luaL_Reg *methods) {
    push_registered(L, REGISTRY_METATABLES + (int)sort);
    luaL_setfuncs(L, methods, 0);
    lua_pop(L, 1);
}

void *push_userdata(lua_State *L, UserdataSort sort, size_t size) {
    void *userdata = lua_newuserdatauv(L, size, 0);
    push_registered(L, REGISTRY_METATABLES + (int)sort);
    lua_setmetatable(L, -2);
    return userdata;
}

void *test_userdata(lua_State *L, int index, UserdataSort sort) {
    void *userdata = lua_touserdata(L, index);
    if (!userdata || !lua_getmetatable(L, index))
        return NULL;
    const bool is = lua_topointer(L, -1) == script_of(L)->metatables[sort];
    lua_pop(L, 1);
    return is ? userdata : NULL;
}

void *check_userdata(lua_State *L, int index, UserdataSort sort) {
    void *userdata = test_userdata(L, index, sort);
    if (!userdata)
        luaL_typeerror(L, index, userdata_names[sort]);
    return userdata;
}

const char *type_name_of(lua_State *L, int index) {
    for (int sort = 0; sort < USERDATA_SORTS; sort++)
        if (test_userdata(L, index, (UserdataSort)sort))
            return userdata_names[sort];
    return lua_isnone(L, index) ? "nil" : luaL_typename(L, index);
}

void raise_wrong_type(lua_State *L, int index, const char *what, const char *wanted) {
    const bool digits =
        lua_type(L, index) == LUA_TSTRING && lua_isnumber(L, index) && strstr(wanted, "number");
    raise_error(L, "%s must be %s, and is of the type %s%s", what, wanted, type_name_of(L, index),
                digits ? "; convert it with tonumber" : "");
}

static void push_unique(lua_State *L, int place, UserdataSort sort, tw_value value) {
    push_registered(L, place);
    if (lua_rawgeti(L, -1, value) == LUA_TNIL) {
        lua_pop(L, 1);
        *(tw_value *)push_userdata(L, sort, sizeof value) = value;
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, value);
    }
    lua_replace(L, -2);
}

void push_object(lua_State *L, tw_object object) {
    if (object)
        push_unique(L, REGISTRY_OBJECTS, USERDATA_OBJECT, object);
    else
        lua_pushnil(L);
}

void push_cell(lua_State *L, tw_cell cell) {
    if (cell.level >= 0 && tw_from_cell(cell) != TW_NO_CELL_VALUE_)
        push_unique(L, REGISTRY_CELLS, USERDATA_CELL, tw_from_cell(cell));
    else
        lua_pushnil(L);
}

void push_direction(lua_State *L, tw_direction direction) {
    /* These two are named alike on every grid, though hexes have other numbers for them too. */
    const char *name = direction == TW_COMPASS_DOWN_LEFT ? "down-left"
                       : direction == TW_COMPASS_UP_LEFT ? "up-left"
                                                         : NULL;
    for (size_t i = 0; direction && !name && i < COUNT_OF(direction_names); i++)
        if (tw_direction_named(host_of(L), direction_names[i]) == direction)
            name = direction_names[i];
    lua_pushstring(L, name);
}

static void push_list(lua_State *L, tw_type item_type, tw_list list) {
    charge(L, STEPS_PER_ITEM * (uint64_t)list.count);
    lua_createtable(L, (int)list.count, 0);
    for (uint32_t i = 0; i < list.count; i++) {
        push_value(L, (FieldType){item_type, TW_NO_TYPE}, tw_item(host_of(L), list, i));
        lua_rawseti(L, -2, i + 1);
    }
}

void push_value(lua_State *L, FieldType holds, tw_value value) {
    switch (holds.type) {
    case TW_BOOL: lua_pushboolean(L, value != 0); break;
    case TW_FIXED: lua_pushnumber(L, (lua_Number)value / TW_ONE); break;
    case TW_CELL: push_cell(L, tw_to_cell(value)); break;
    case TW_DIRECTION: push_direction(L, (tw_direction)value); break;
    case TW_NAME: push_name(L, (tw_name)value); break;
    case TW_TEXT: lua_pushstring(L, tw_text(host_of(L), (tw_name)value)); break;
    case TW_OBJECT: push_object(L, value); break;
    case TW_LIST: push_list(L, holds.item_type, tw_to_list(value)); break;
    default:
        if (holds.type == TW_NO_TYPE || (holds.type == TW_COLOUR && value == TW_NO_COLOUR))
            lua_pushnil(L);
        else
            lua_pushinteger(L, value);
    }
}

int push_objects(lua_State *L, tw_objects objects) {
    charge(L, STEPS_PER_ITEM * (uint64_t)objects.count);
    lua_createtable(L, (int)objects.count, 0);
    for (size_t i = 0; i < objects.count; i++) {
        push_object(L, objects.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int push_cells(lua_State *L, const tw_cell *cells, size_t count) {
    charge(L, STEPS_PER_ITEM * (uint64_t)count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_cell(L, cells[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

tw_object to_object(lua_State *L, int index, const char *what) {
    const tw_object object = test_object(L, index);
    if (!object && !lua_isnoneornil(L, index))
        raise_wrong_type(L, index, what, "an object");
    return object;
}

tw_cell to_cell(lua_State *L, int index, const char *what) {
    const tw_value *cell = test_userdata(L, index, USERDATA_CELL);
    if (!cell && !lua_isnoneornil(L, index))
        raise_wrong_type(L, index, what, "a cell");
    return cell ? tw_to_cell(*cell) : TW_NOWHERE;
}

tw_direction to_direction(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index))
        return 0;
    const char *name = to_text(L, index, what);
    const tw_direction direction = tw_direction_named(host_of(L), name);
    if (!direction)
        raise_error(L, "%s must be a direction, such as \"left\" or \"up-right\", not '%s'", what,
                    name);
    return direction;
}

tw_value to_integer(lua_State *L, int index, const char *what, tw_value least, tw_value most) {
    int whole;
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_wrong_type(L, index, what, "a whole number");
    const lua_Integer value = lua_tointegerx(L, index, &whole);
    if (!whole)
        raise_error(L, "%s must be a whole number, not %s; divide with //, or use math.floor", what,
                    push_as_string(L, index, NULL));
    if (value < least || value > most)
        raise_error(L, "%s must be from %I to %I, not %I", what, (lua_Integer)least,
                    (lua_Integer)most, value);
    return value;
}

/* The nearest that there is, as in INI. */
static tw_value to_fixed(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_wrong_type(L, index, what, "a number");
    const lua_Number steps = round(lua_tonumber(L, index) * TW_ONE);
    if (!(steps >= INT32_MIN && steps <= INT32_MAX))
        raise_error(L, "%s must be between -32768 and 32768, not %s", what,
                    push_as_string(L, index, NULL));
    return (tw_value)steps;
}

static tw_list to_list(lua_State *L, int index, const char *what, tw_type item_type) {
    if (!lua_istable(L, index) && !test_userdata(L, index, USERDATA_LIST))
        raise_wrong_type(L, index, what, "a list");
    index = lua_absindex(L, index);
    const lua_Integer count = length_of(L, index);
    charge(L, STEPS_PER_ITEM * (uint64_t)count);
    tw_value *items = lua_newuserdatauv(L, (size_t)count * sizeof *items, 0);
    for (lua_Integer i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_geti(L, index, i + 1);
        items[i] = to_value(L, -1, what, (FieldType){item_type, TW_NO_TYPE});
    }
    lua_pop(L, 1);
    return tw_splice(host_of(L), (tw_list){0}, 0, 0, items, (uint32_t)count);
}

tw_value to_value(lua_State *L, int index, const char *what, FieldType holds) {
    const bool none = lua_isnoneornil(L, index);
    switch (holds.type) {
    case TW_INT8: return to_integer(L, index, what, INT8_MIN, INT8_MAX);
    case TW_UINT8: return to_integer(L, index, what, 0, UINT8_MAX);
    case TW_INT16: return to_integer(L, index, what, INT16_MIN, INT16_MAX);
    case TW_UINT16: return to_integer(L, index, what, 0, UINT16_MAX);
    case TW_INT32: return to_integer(L, index, what, INT32_MIN, INT32_MAX);
    case TW_UINT32: return to_integer(L, index, what, 0, UINT32_MAX);
    case TW_INT64:
    case TW_UINT64: return to_integer(L, index, what, INT64_MIN, INT64_MAX);
    case TW_BOOL:
        if (!none && !lua_isboolean(L, index))
            raise_wrong_type(L, index, what, "true or false");
        return lua_toboolean(L, index);
    case TW_FIXED: return to_fixed(L, index, what);
    case TW_CELL: return tw_from_cell(to_cell(L, index, what));
    case TW_DIRECTION: return to_direction(L, index, what);
    case TW_NAME: return to_name(L, index, what);
    case TW_TEXT: return none ? 0 : tw_intern(host_of(L), to_text(L, index, what));
    case TW_OBJECT: return to_object(L, index, what);
    case TW_COLOUR: return none ? TW_NO_COLOUR : to_integer(L, index, what, 0, 0xffffff);
    case TW_LIST: return none ? 0 : tw_from_list(to_list(L, index, what, holds.item_type));
    default: return 0; /* for a field that there is not, which the host then names */
    }
}

tw_name check_name(lua_State *L, int index, const char *what) {
    const tw_name name = to_name(L, index, what);
    if (!name)
        raise_error(L, "%s is missing; give a name", what);
    return name;
}

tw_filter to_filter(lua_State *L, int index) {
    if (lua_isnoneornil(L, index))
        return (tw_filter){0};
    const char *text = to_text(L, index, "a filter");
    if (strlen(text) > LONGEST_FILTER)
        raise_error(L, "this filter is over the limit of %d bytes", LONGEST_FILTER);
    charge(L, 2 * strlen(text));
    const tw_filter filter = tw_parse_filter(host_of(L), text);
    call_check(L);
    return filter;
}
