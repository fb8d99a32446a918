/* Anyone's fields, reached by name: those of parts, events, messages, abilities and processors. */
#ifndef LUA_FIELDS_H
#define LUA_FIELDS_H

#include "script.h"

/* It holds TW_NO_TYPE if there is no such field. */
KnownField field_find(lua_State *L, tw_space space, tw_name owner, tw_name name);
/* From "part.field", or the name of a field of the part `object`. Raises an error if there is none.
 */
KnownField field_at_path(lua_State *L, const char *path);
/* "part.field" */
const char *field_path_text(lua_State *L, const KnownField *field);

typedef struct Arguments {
    tw_arg *items;
    size_t count;
} Arguments;

/* A table of values, or nil, for an owner's fields. With TW_SPACE_FIELD its keys are paths. */
Arguments to_arguments(lua_State *L, int table, tw_space space, tw_name owner);
/* Pushes them as a table again. */
void push_arguments(lua_State *L, Arguments arguments, tw_space space, tw_name owner);

/* Pushes a userdata for the fields that tw_get_arg reads in the running callback. */
void push_fields(lua_State *L, tw_space space, tw_name owner);
void fields_open(lua_State *L);

/* The call with this number, which must still be running. */
const Call *check_running(lua_State *L, uint64_t number);

#endif
