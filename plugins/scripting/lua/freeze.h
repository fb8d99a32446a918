/* Making sure that nothing in a loaded script can change, so that no call can affect a later one.
 *
 * A table is frozen where it is: its contents move to a table that the script cannot reach, and a
 * metatable sends reads there and refuses writes. */
#ifndef LUA_FREEZE_H
#define LUA_FREEZE_H

#include "script.h"

/* Freezes every table that the globals and the callbacks lead to. Fails the load if a function
 * that they lead to assigns to an upvalue. */
void freeze_script(lua_State *L);

/* Pushes the table that has a table's entries, which the script must never get hold of. Returns
 * whether that is another, because the table is frozen. */
bool push_contents(lua_State *L, int table);
/* Pushes a table's metatable as the script gave it, or nil. */
void push_own_metatable(lua_State *L, int table);

/* The __newindex of a frozen table. It lets a write pass only if it changes nothing. */
int write_frozen(lua_State *L);

#endif
