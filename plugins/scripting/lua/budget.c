#include "budget.h"

#include "call.h"

#include <stdlib.h>

enum {
    /* Lua shares short strings, so whether one is allocated depends on earlier calls. */
    SHORTEST_COUNTED = 64,
    BYTES_PER_VALUE = 64, /* a table or a function; a table's entries are paid for in steps */
    /* Only a script that is written to cheat the count gets to this, in bytes of the true heap. */
    MOST_GROWTH = 256 * 1024 * 1024,
    LEAST_GARBAGE = 256 * 1024,
    STEPS_PER_CALL = 10,
    /* One instruction may compare strings, or copy all of `...`: so much of each is a step. */
    BYTES_PER_INSTRUCTION = 16 * 1024,
    VARARGS_PER_INSTRUCTION = 64,
    /* Or it may follow a chain of __index tables, as far as Lua's limit. */
    LINKS_PER_STEP = 32,
    LONGEST_CHAIN = 2000,
    STEPS_PER_PLACE = 4096 /* how often the host is told the running line */
};

static const char too_long[] = "it made a string of over 1 MiB, which is over its budget of memory";
static const char too_much[] = "it went over its budget of 64 MiB of memory; make fewer tables and "
                               "strings, and join many strings with table.concat";

/* A string is made even so, since Lua would answer a refusal by collecting garbage in mid-call. It
 * is the call's last, and one concatenation has at most 255 pieces. */
static void count_string(Script *script, size_t size) {
    const size_t length = size - script->string_header;
    Usage *usage = script->call->usage;
    if (length < SHORTEST_COUNTED)
        return;
    if (length > LONGEST_STRING || (usage->bytes += length) > MOST_BYTES)
        call_mark_failed(script->call, length > LONGEST_STRING ? too_long : too_much);
    if (length > usage->longest)
        usage->longest = length;
}

/* Once the system has refused memory Lua does collect, and what running bindings still point to has
 * to last until they have returned. That is never a block's first word, which links these. */
static void release(Script *script, void *block, size_t size) {
    script->heap -= size;
    if (script->out_of_memory && size >= sizeof(void *)) {
        *(void **)block = script->unfreed;
        script->unfreed = block;
    } else {
        free(block);
    }
}

static void free_unfreed(Script *script) {
    for (void *block; (block = script->unfreed); free(block))
        script->unfreed = *(void **)block;
    script->out_of_memory = false;
}

/* For a new block, `old_size` is the type of the value that it is for. */
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Script *script = data;
    const size_t type = block ? LUA_TNIL : old_size, held = block ? old_size : 0;
    if (!size) {
        release(script, block, held);
        return NULL;
    }
    if (type == LUA_TSTRING && script->string_header && script->call)
        count_string(script, size);
    if ((type == LUA_TTABLE || type == LUA_TFUNCTION) && script->call)
        script->call->usage->bytes += BYTES_PER_VALUE;
    /* Lua asks again after it has collected, and the call must not go on after that. */
    block = script->out_of_memory ? NULL : realloc(block, size);
    script->out_of_memory = !block && script->call;
    if (block)
        script->heap += size - held;
    if (script->call && script->heap > script->heap_at_entry + MOST_GROWTH)
        budget_interrupt(script->L);
    return block;
}

lua_State *budget_new_state(Script *script) {
    lua_State *L = lua_newstate(allocate, script);
    if (L) {
        *(Script **)lua_getextraspace(L) = script;
        lua_gc(L, LUA_GCSTOP);
    }
    return L;
}

void budget_calibrate(lua_State *L) {
    Script *script = script_of(L);
    static const char sample[SHORTEST_COUNTED];
    const size_t before = script->heap;
    lua_pushlstring(L, sample, sizeof sample);
    script->string_header = script->heap - before - sizeof sample;
    /* The first large buffer makes a metatable, which would be counted against some later call. */
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, 2 * (size_t)LUAL_BUFFERSIZE);
    luaL_pushresult(&buffer);
    lua_pop(L, 2);
}

void budget_settle(lua_State *L) {
    const Script *script = script_of(L);
    Usage *usage = script->call->usage;
    const int64_t weight = 1 + (script->links + script->links_loaded) / LINKS_PER_STEP;
    const int64_t actions = weight * (usage->unbilled / STEPS_PER_ACTION), before = usage->steps;
    usage->unbilled %= STEPS_PER_ACTION;
    usage->steps += actions * STEPS_PER_ACTION;
    if (usage->steps > MOST_STEPS)
        call_fail(L, "it went over its budget of 4,000,000 instructions; end the loop, or share "
                     "the work among several actions");
    if (usage->bytes > MOST_BYTES || script->heap > script->heap_at_entry + MOST_GROWTH)
        call_fail(L, too_much);
    tw_spend(host_of(L), (uint32_t)actions);
    call_check(L);
    if (!script->loading && before / STEPS_PER_PLACE != usage->steps / STEPS_PER_PLACE)
        call_locate(L);
}

/* Pops a value. */
static void count_link(lua_State *L) {
    Script *script = script_of(L);
    const int link = lua_gettop(L);
    if (lua_istable(L, link) && script->links + script->links_loaded < LONGEST_CHAIN) {
        if (!script->links) {
            lua_newtable(L);
            lua_rawseti(L, LUA_REGISTRYINDEX, REGISTRY_LINKS);
        }
        push_registered(L, REGISTRY_LINKS);
        lua_pushvalue(L, link);
        script->links += lua_rawget(L, link + 1) == LUA_TNIL;
        lua_pushvalue(L, link);
        lua_pushboolean(L, true);
        lua_rawset(L, link + 1);
    }
    lua_settop(L, link - 1);
}

void budget_count_links(lua_State *L, int metatable) {
    static const char *const chained[] = {"__index", "__newindex"};
    for (size_t i = 0; i < COUNT_OF(chained); i++) {
        lua_pushstring(L, chained[i]);
        lua_rawget(L, metatable);
        count_link(L);
    }
}

static void count_instructions(lua_State *L, lua_Debug *frame) {
    Usage *usage = call_of(L)->usage;
    int64_t weight = 1;
    for (int count = VARARGS_PER_INSTRUCTION; lua_getlocal(L, frame, -count); count *= 2) {
        lua_pop(L, 1);
        weight *= 2;
    }
    weight += (int64_t)(usage->longest / BYTES_PER_INSTRUCTION);
    usage->unbilled += weight * lua_gethookcount(L);
    budget_settle(L);
}

static void count_every(lua_State *L, int instructions) {
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, instructions);
}

/* An ending call still runs its __close methods, which could start more of them for ever. */
void budget_interrupt(lua_State *L) { count_every(L, 1); }

void budget_enter(Call *call) {
    Script *script = call->script;
    call->usage->unbilled += STEPS_PER_CALL;
    if (call->outer)
        return;
    if (call->usage->longest < script->longest_loaded)
        call->usage->longest = script->longest_loaded;
    script->heap_at_entry = script->heap;
    count_every(script->L, STEPS_PER_ACTION);
}

void budget_leave(const Call *call) {
    Script *script = call->script;
    if (script->loading) {
        script->longest_loaded = call->usage->longest;
        script->links_loaded = script->links;
    }
    if (call->outer && call->ending) {
        call->usage->unbilled += STEPS_PER_ACTION; /* for the count that the interruption lost */
        count_every(script->L, STEPS_PER_ACTION);
    }
    if (call->outer)
        return;
    script->links = 0;
    free_unfreed(script);
    if (script->heap > 2 * script->heap_collected + LEAST_GARBAGE) {
        lua_gc(script->L, LUA_GCCOLLECT);
        script->heap_collected = script->heap;
    }
}

void check_string_length(lua_State *L, uint64_t length) {
    if (length > LONGEST_STRING)
        call_fail(L, too_long);
}
