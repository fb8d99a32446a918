#include "bindings.h"

#include "budget.h"
#include "call.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_BINDING = 10, STEPS_PER_DECLARATION = 1000, STACK_ROOM = 40 };

const Topic *const topics[] = {&part_topic,    &object_topic, &cell_topic,   &ability_topic,
                               &request_topic, &event_topic,  &action_topic, &processor_topic,
                               &turn_topic,    &map_topic,    &path_topic,   &sight_topic,
                               &view_topic,    &panel_topic,  &script_topic, NULL};

tw_ctx *binding_begin(lua_State *L, const char *name, When when) {
    const Call *call = call_of(L);
    const bool loading = call->script->loading;
    if (call->ending)
        call_check(L);
    if (when != WHEN_ANY && loading != (when == WHEN_LOADING))
        raise_error(L,
                    loading ? "%s needs a game, and there is none while a mod loads; use it in a "
                              "callback"
                            : "%s declares something, so it belongs at the top of the file",
                    name);
    if (call->sort == CALL_COST && when > WHEN_READING)
        raise_error(L, "%s cannot be used in a path's cost, which may only read", name);
    charge(L, when == WHEN_LOADING ? STEPS_PER_DECLARATION : STEPS_PER_BINDING);
    if (loading)
        call_locate(L);
    return call->tw;
}

static int run(lua_State *L, const Binding *row) {
    binding_begin(L, row->name, row->when);
    const int results = row->function(L);
    call_check(L);
    return results;
}

/* The second upvalue is the table that the function is a member of. */
static void check_colon(lua_State *L, const Binding *row) {
    if (lua_isuserdata(L, 1))
        return;
    if (!strncmp(row->type, "fun(self: ", strlen("fun(self: ")))
        raise_error(L, "%s is a method; call it with ':' in place of '.'", row->name);
    if (lua_rawequal(L, 1, lua_upvalueindex(2)))
        raise_error(L, "%s is no method; call it with '.' in place of ':'", row->name);
}

static int run_function(lua_State *L) {
    const Binding *row = lua_touserdata(L, lua_upvalueindex(1));
    luaL_checkstack(L, STACK_ROOM, NULL);
    check_colon(L, row);
    return run(L, row);
}

bool push_class_member(lua_State *L, const char *class) {
    lua_settop(L, 2);
    push_registered(L, REGISTRY_CLASSES);
    lua_getfield(L, -1, class);
    lua_pushvalue(L, 2);
    const int type = lua_rawget(L, -2);
    if (type == LUA_TFUNCTION)
        return true;
    const Binding *row = lua_touserdata(L, -1);
    lua_settop(L, 2);
    return row && run(L, row);
}

int index_class(lua_State *L, const char *class) {
    if (!push_class_member(L, class))
        raise_error(L, "a %s has no member '%s'", class, push_as_string(L, 2, NULL));
    return 1;
}

bool class_has_member(lua_State *L, const char *class, const char *name) {
    push_registered(L, REGISTRY_CLASSES);
    lua_getfield(L, -1, class);
    const bool has = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_pop(L, 3);
    return has;
}

/* `tw` and the classes within it are the script's own tables, which hold values and never rows. */
static void add_row(lua_State *L, int classes, const Binding *row) {
    const char *dot = strrchr(row->name, '.');
    if (!row->type) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, classes, row->name);
    } else if (row->function && binding_is_function(row)) {
        lua_pushlightuserdata(L, (void *)row);
        lua_pushlstring(L, row->name, (size_t)(dot - row->name));
        lua_rawget(L, classes);
        lua_pushcclosure(L, run_function, 2);
    } else if (row->function && !strncmp(row->name, "tw.", 3)) {
        row->function(L);
    } else {
        lua_pushlightuserdata(L, (void *)row);
    }
    if (dot && dot[1] != '[') {
        lua_pushlstring(L, row->name, (size_t)(dot - row->name));
        lua_rawget(L, classes);
        lua_insert(L, -2);
        lua_setfield(L, -2, dot + 1);
    }
    lua_pop(L, 1);
}

void bindings_open(lua_State *L) {
    push_registered(L, REGISTRY_GLOBALS);
    push_registered(L, REGISTRY_CLASSES);
    const int classes = lua_gettop(L);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, classes - 1, "tw");
    lua_setfield(L, classes, "tw");
    for (const Topic *const *topic = topics; *topic; topic++) {
        if ((*topic)->open)
            (*topic)->open(L);
        for (const Binding *row = (*topic)->rows; row->name; row++)
            add_row(L, classes, row);
    }
    lua_pop(L, 2);
}
