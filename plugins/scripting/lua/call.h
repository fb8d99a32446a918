/* Going from the host into Lua and back. No Lua error passes through the host's frames. */
#ifndef LUA_CALL_H
#define LUA_CALL_H

#include "script.h"

/* Runs `body` in protected mode and under the budget. Its one argument is the function with this
 * number from keep_callback, or with a negative number the value at minus that index of the running
 * binding's stack. An error fails the command, or the load. */
tw_status call_run(Call *call, int function, lua_CFunction body);

/* For a body to end with: calls its function with all else that is on the stack, and takes
 * `false, reason` for a refusal. */
int call_callback(lua_State *L);

/* Pops a function, and returns its number, from 1. */
int keep_callback(lua_State *L);

/* Pushes whether the host's answer was TW_OK. */
int push_status(lua_State *L, tw_status status);

/* An ordinary error, which pcall can catch. The format is lua_pushfstring's. */
_Noreturn void raise_error(lua_State *L, const char *format, ...);

/* Fails the command with the running line and a traceback, and has the call end at its next
 * instruction. It allocates nothing. With no message, the host has already given one. */
void call_mark_failed(Call *call, const char *message);
/* The same, and unwinds the call now. */
_Noreturn void call_fail(lua_State *L, const char *message);
/* Unwinds the call as refused, for the reason that the host has just given. */
_Noreturn void call_refuse(lua_State *L);
/* Goes on unwinding a call that is ending, or begins to if the command has failed. */
void call_check(lua_State *L);

/* Tells the host the running line, for what is declared from now on or for a hang. */
void call_locate(lua_State *L);

#endif
