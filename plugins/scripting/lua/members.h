/* Tables with named members: reading those that a script gives, such as an ability's description,
 * and filling in those that it is given. */
#ifndef LUA_MEMBERS_H
#define LUA_MEMBERS_H

#include "script.h"

/* Raises an error if an argument has a key that no row of the class has. Nil becomes {}. */
void check_members(lua_State *L, int table, const char *class);

/* Each of these gives zero, none or `usual` for a member that is nil. */
bool has_member(lua_State *L, int table, const char *key);
tw_value value_member(lua_State *L, int table, const char *key, tw_type type);
const char *text_member(lua_State *L, int table, const char *key);
float float_member(lua_State *L, int table, const char *key, float usual);
/* `flag` if it is true. */
uint32_t flag_member(lua_State *L, int table, const char *key, uint32_t flag);
/* Its place among some strings, which end with null. */
int32_t option_member(lua_State *L, int table, const char *key, const char *const *options);
/* `when`, of an action. */
tw_when when_member(lua_State *L, int table);
/* Pushes it, even if it is nil, and returns whether it is a function. */
bool push_function_member(lua_State *L, int table, const char *key);
/* Its number from keep_callback. */
int callback_member(lua_State *L, int table, const char *key);

static inline tw_object object_member(lua_State *L, int table, const char *key) {
    return value_member(L, table, key, TW_OBJECT);
}
static inline tw_name name_member(lua_State *L, int table, const char *key) {
    return (tw_name)value_member(L, table, key, TW_NAME);
}
static inline int32_t int_member(lua_State *L, int table, const char *key) {
    return (int32_t)value_member(L, table, key, TW_INT32);
}
static inline tw_cell cell_member(lua_State *L, int table, const char *key) {
    return tw_to_cell(value_member(L, table, key, TW_CELL));
}

/* These set a member of the table that is on top of the stack. */
void set_member(lua_State *L, const char *key, tw_type type, tw_value value);
void set_float_member(lua_State *L, const char *key, float value);
void set_text_member(lua_State *L, const char *key, const char *text);

/* For a declaration's binding, as in tw.ability(name, description): checks the two arguments, and
 * returns the name. */
const char *check_declaration(lua_State *L, const char *class);

/* What the host gets as the `user` of a declaration that has one callback. */
typedef struct Callback {
    Script *script;
    int function;
    const struct Layout *params; /* with no fields if the description has none */
} Callback;

/* From the description, which must have that member. */
Callback *keep_only_callback(lua_State *L, const char *key);

/* For a hint: a member of a class that is spelt almost so, or null. */
const char *member_near(lua_State *L, const char *class, const char *wrong);

#endif
