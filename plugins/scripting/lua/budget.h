/* What a call may use, counted so that it passes or fails alike on every machine, whatever ran
 * before. Work is counted in steps: an instruction is one, and a function in C charges for its own.
 * Memory is counted by what the script makes, never by what the collector has yet to free. */
#ifndef LUA_BUDGET_H
#define LUA_BUDGET_H

#include "script.h"

enum {
    MOST_STEPS = 4 * 1000 * 1000, /* of which the slowest usual sort must not look like a hang */
    STEPS_PER_ACTION = 100,       /* of the command's own budget */
    MOST_BYTES = 64 * 1024 * 1024,
    LONGEST_STRING = 1024 * 1024,
    BYTES_PER_STEP = 16 /* of a string that is scanned or copied */
};

/* Returns null if there is no memory for one. */
lua_State *budget_new_state(Script *script);
/* Learns what depends on how Lua was built. In a call, before any of the script's code. */
void budget_calibrate(lua_State *L);

/* Around each call. Leaving the outermost may collect garbage. */
void budget_enter(Call *call);
void budget_leave(const Call *call);
/* Has the next instruction, and every later one, see whether the call may go on. */
void budget_interrupt(lua_State *L);

void budget_settle(lua_State *L);

/* For a metatable that is being set. A chain of __index or __newindex has a different table for
 * each link, so the more such tables a script has, the more each of its steps counts. */
void budget_count_links(lua_State *L, int metatable);

/* Fails the command if that is too much. */
static inline void charge(lua_State *L, uint64_t steps) {
    Usage *usage = call_of(L)->usage;
    usage->unbilled += steps > MOST_STEPS ? 2 * (int64_t)MOST_STEPS : (int64_t)steps;
    if (usage->unbilled >= STEPS_PER_ACTION)
        budget_settle(L);
}

/* Fails the command unless a string may be this long. */
void check_string_length(lua_State *L, uint64_t length);

#endif
