/* The strings that may leave Lua. A script's can hold any bytes, and the host's are UTF-8 that a
 * terminal can be given safely. */
#ifndef LUA_TEXT_H
#define LUA_TEXT_H

#include "script.h"

/* Puts '?' in place of each byte that is a control character or no UTF-8. Returns the text. */
char *text_mend(char *text);

/* A copy that lasts as long as the script's declarations. */
const char *text_keep(tw_ctx *tw, const char *text);

/* A string or a number as text, or an error that calls it `what`. */
const char *to_text(lua_State *L, int index, const char *what);

/* One word, in lower case; 0 for nil, "" and "none". */
tw_name to_name(lua_State *L, int index, const char *what);
/* Pushes its spelling, or nil for 0. */
void push_name(lua_State *L, tw_name name);

/* Adds an item to a list such as "a, b", which is on top of the stack and begins as "". */
void append_item(lua_State *L, const char *item);

/* As `tostring`, with no address and the same on every machine. Pushes it too. */
const char *push_as_string(lua_State *L, int index, size_t *length);

#endif
