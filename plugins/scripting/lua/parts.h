/* `object.life.hp`: the userdata through which a script reads and writes a part, a list or an
 * array. It holds a handle and never a row, so it is safe whatever becomes of the object. */
#ifndef LUA_PARTS_H
#define LUA_PARTS_H

#include "script.h"

/* Whose part it is: an object's, or else a terrain's, which cannot be changed. */
typedef struct Owner {
    tw_object object;
    tw_name terrain;
} Owner;

void parts_open(lua_State *L);

/* Pushes the part, or nil if the owner lacks it. Returns 1. */
int push_part(lua_State *L, Owner owner, tw_name part);

/* Pushes the field that the second argument names. Returns 1. */
int read_field(lua_State *L, Owner owner, tw_name part);
/* Sets a field to a value on the stack. That does nothing if the object is gone, and the callback
 * refuses if the host does. */
void write_field(lua_State *L, Owner owner, tw_name part, tw_name name, int value);

#endif
