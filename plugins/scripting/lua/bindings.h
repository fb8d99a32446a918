/* The table `tw` and all that it leads to. One row both gives a function to scripts and describes
 * it: the language server's definitions and the reference are printed from these rows. */
#ifndef LUA_BINDINGS_H
#define LUA_BINDINGS_H

#include "script.h"

/* When a function may be called. */
typedef enum When {
    WHEN_ANY,
    WHEN_LOADING,
    WHEN_READING,
    WHEN_WRITING,
    WHEN_SPECIAL /* in the callbacks that its description names, which the host sees to */
} When;

/* There are four sorts of row:
 *   "Cell"        with no type: a class
 *   "Cell.x"      with a function and a type: a property, whose function gets the key too
 *   "Cell.within" with a function and a type "fun(...)": a function or a method
 *   "Panel.draw"  with no function: a member of a table. A script's table may have no other. */
typedef struct Binding {
    const char *name;
    const char *type; /* as the Lua language server spells it */
    const char *about;
    lua_CFunction function;
    When when;
} Binding;

/* Rows that belong together, with a null name after the last. */
typedef struct Topic {
    const char *title;
    const Binding *rows;
    void (*open)(lua_State *L); /* optional: sets the metamethods of its userdata */
} Topic;

extern const Topic part_topic, object_topic, cell_topic, ability_topic, request_topic, event_topic,
    action_topic, processor_topic, turn_topic, map_topic, path_topic, sight_topic, view_topic,
    panel_topic, script_topic;

/* All of those, and then null. */
extern const Topic *const topics[];

static inline bool binding_is_function(const Binding *row) {
    return row->type && !strncmp(row->type, "fun(", 4);
}

/* Adds `tw` to REGISTRY_GLOBALS. */
void bindings_open(lua_State *L);

/* What each function that reaches the host does first, so that a metamethod can do it too. Returns
 * the host. The caller ends with call_check. */
tw_ctx *binding_begin(lua_State *L, const char *name, When when);

/* For an __index: pushes the method or the property of a class that the second argument names.
 * False, with nothing pushed, if there is none. */
bool push_class_member(lua_State *L, const char *class);
/* The same, or an error. Returns 1. */
int index_class(lua_State *L, const char *class);
bool class_has_member(lua_State *L, const char *class, const char *name);

#endif
