#include "call.h"

#include "budget.h"
#include "text.h"

#include <stdlib.h>

enum {
    MOST_TRACED = 10,
    LONGEST_MESSAGE = 600,
    LONGEST_REASON = 511,
    TRACE_ROOM = 2048,
    STACK_NEEDED = 4
};

/* That of the outermost running call, in any script, so that two mods which call each other do not
 * multiply their budgets. It is null between calls. */
static Usage *running_usage;

/* The innermost function from this level out that is in Lua. Returns its level, or -1. */
static int find_lua_frame(lua_State *L, int level, lua_Debug *frame) {
    for (; lua_getstack(L, level, frame); level++)
        if (lua_getinfo(L, "Sln", frame) && frame->currentline > 0)
            return level;
    return -1;
}

/* Returns how many frames there were. */
static int write_traceback(lua_State *L, char trace[TRACE_ROOM]) {
    lua_Debug frame;
    int count = 0, length = 0;
    *trace = '\0';
    for (int level = 0; (level = find_lua_frame(L, level, &frame)) >= 0; level++, count++) {
        char *end = trace + length;
        const size_t room = TRACE_ROOM - (size_t)length;
        if (count == MOST_TRACED) {
            snprintf(end, room, "\n  ...");
            break;
        }
        length += snprintf(end, room, "\n  at %s:%d%s%.60s", frame.short_src, frame.currentline,
                           frame.name ? ", in " : "", frame.name ? frame.name : "");
    }
    text_mend(trace);
    return count;
}

/* The length of a "FILE.lua:LINE: " that a message begins with, or 0. */
static size_t place_length(const char *message) {
    const size_t file = strcspn(message, ":\n");
    const size_t digits = message[file] == ':' ? strspn(message + file + 1, "0123456789") : 0;
    return digits && digits < 9 && file > 4 && !strncmp(message + file - 4, ".lua", 4) &&
                   !strncmp(message + file + 1 + digits, ": ", 2)
               ? file + digits + 3
               : 0;
}

/* A line of one of the script's sources; line 0 for none. */
typedef struct Place {
    uint32_t source;
    int line;
} Place;

static Place find_place(const Script *script, const char *file, size_t length, int line) {
    for (uint32_t i = 0; i < script->kept.source_count; i++) {
        const char *name = script->kept.sources[i].name;
        if (strlen(name) == length && !strncmp(name, file, length))
            return (Place){i, line};
    }
    return (Place){0};
}

static Place running_place(lua_State *L) {
    lua_Debug frame;
    return find_lua_frame(L, 0, &frame) < 0
               ? (Place){0}
               : find_place(script_of(L), frame.source + 1, frame.srclen - 1, frame.currentline);
}

/* Moves past the place that a message begins with. If it has none, gives the running line. */
static Place take_place(lua_State *L, const char **message) {
    const size_t length = place_length(*message), file = strcspn(*message, ":");
    const int line = length ? (int)strtol(*message + file + 1, NULL, 10) : 0;
    const Place place = find_place(script_of(L), *message, file, line);
    if (!place.line)
        return running_place(L);
    *message += length;
    return place;
}

static void locate(const Call *call, Place place) {
    if (place.line)
        call->script->kept.at_line(call->tw, place.source, place.line);
}

void call_locate(lua_State *L) { locate(call_of(L), running_place(L)); }

/* What to add to Lua's own error for the use of something that a mod does not get. */
static const char *advice_for(const char *message) {
    static const char *const absent[] = {"(global 'io')",        "(global 'os')",
                                         "(global 'package')",   "(global 'debug')",
                                         "(global 'load')",      "(global 'dofile')",
                                         "(global 'coroutine')", "(global 'collectgarbage')",
                                         "(field 'randomseed')"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        if (strstr(message, "a nil value") && strstr(message, absent[i]))
            return "; the sandbox leaves that out, as the Lua reference lists";
    return "";
}

static void report(const Call *call, const char *message, const char *trace) {
    char text[LONGEST_MESSAGE + TRACE_ROOM];
    snprintf(text, sizeof text, "%.*s%s%s", LONGEST_MESSAGE, message, advice_for(message), trace);
    call->tw->core->report(call->tw, TW_FAILED, text_mend(text));
}

static void fail_load(const Call *call, const char *message) {
    lua_State *L = call->script->L;
    char trace[TRACE_ROOM];
    locate(call, take_place(L, &message));
    report(call, message, write_traceback(L, trace) > 1 ? trace : "");
}

static void fail_command(const Call *call, const char *message) {
    lua_State *L = call->script->L;
    const Place place = message ? take_place(L, &message) : running_place(L);
    if (message)
        report(call, message, "");
    char trace[TRACE_ROOM];
    if (!call->script->traced) {
        locate(call, place);
        if (write_traceback(L, trace))
            tw_add_to_failure(call->tw, trace);
    }
    call->script->traced = true;
}

static void begin_ending(Call *call, tw_status status) {
    call->status = status;
    call->ending = true;
    budget_interrupt(call->script->L);
}

void call_mark_failed(Call *call, const char *message) {
    if (call->ending)
        return;
    begin_ending(call, TW_FAILED);
    if (call->script->loading)
        fail_load(call, message ? message : "it failed");
    else
        fail_command(call, message);
}

static _Noreturn void unwind(lua_State *L) {
    lua_settop(L, lua_gettop(L) + (lua_checkstack(L, 1) ? 1 : 0));
    lua_error(L);
    abort();
}

void call_fail(lua_State *L, const char *message) {
    call_mark_failed(call_of(L), message);
    unwind(L);
}

void call_refuse(lua_State *L) {
    begin_ending(call_of(L), TW_REFUSED);
    unwind(L);
}

void call_check(lua_State *L) {
    if (script_of(L)->out_of_memory)
        call_fail(L, "there is not enough memory");
    if (call_of(L)->ending || tw_failed(host_of(L)))
        call_fail(L, NULL);
}

void raise_error(lua_State *L, const char *format, ...) {
    lua_Debug frame;
    luaL_checkstack(L, STACK_NEEDED, NULL);
    const int level = find_lua_frame(L, 0, &frame);
    luaL_where(L, level < 0 ? 0 : level);
    va_list args;
    va_start(args, format);
    lua_pushvfstring(L, format, args);
    va_end(args);
    lua_concat(L, 2);
    lua_error(L);
    abort();
}

/* It runs none of the script's code, as a __tostring would be: the budget's hook may be off. */
static int report_error(lua_State *L) {
    call_mark_failed(call_of(L), lua_type(L, 1) == LUA_TSTRING
                                     ? lua_tostring(L, 1)
                                     : "error() was given something other than a string");
    return 1;
}

int keep_callback(lua_State *L) {
    push_registered(L, REGISTRY_CALLBACKS);
    const int number = (int)lua_rawlen(L, -1) + 1;
    lua_insert(L, -2);
    lua_rawseti(L, -2, number);
    lua_pop(L, 1);
    return number;
}

static void run_protected(Call *call, int function, lua_CFunction body) {
    lua_State *L = call->script->L;
    const int top = lua_gettop(L);
    if (!lua_checkstack(L, STACK_NEEDED)) {
        call_mark_failed(call, "stack overflow");
        return;
    }
    lua_pushcfunction(L, report_error);
    lua_pushcfunction(L, body);
    if (function > 0) {
        push_registered(L, REGISTRY_CALLBACKS);
        lua_rawgeti(L, -1, function);
        lua_remove(L, -2);
    } else if (function < 0) {
        lua_pushvalue(L, -function);
    }
    /* These two errors reach no message handler. */
    const int outcome = lua_pcall(L, function != 0, 0, top + 1);
    if (outcome != LUA_OK)
        call_mark_failed(call,
                         outcome == LUA_ERRMEM ? "there is not enough memory" : "stack overflow");
    lua_settop(L, top);
}

tw_status call_run(Call *call, int function, lua_CFunction body) {
    Script *script = call->script;
    Usage own = {0}, *const outer_usage = running_usage;
    call->usage = running_usage = outer_usage ? outer_usage : &own;
    call->outer = script->call;
    call->number = ++script->calls;
    script->call = call;
    budget_enter(call);
    run_protected(call, function, body);
    script->call = call->outer;
    script->traced &= call->outer != NULL;
    budget_leave(call);
    running_usage = outer_usage;
    return call->status;
}

/* tw_refuse would cut a long reason in the middle of a character. */
static tw_status refuse(tw_ctx *tw, const char *reason) {
    const size_t length = strlen(reason);
    size_t kept = length > LONGEST_REASON ? LONGEST_REASON - strlen("...") : length;
    while (((uint8_t)reason[kept] & 0xc0) == 0x80)
        kept--;
    return tw_refuse(tw, "%.*s%s", (int)kept, reason, kept < length ? "..." : "");
}

int call_callback(lua_State *L) {
    Call *call = call_of(L);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    if (!lua_gettop(L) || lua_toboolean(L, 1))
        return 0;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const bool has_reason = !lua_isnoneornil(L, 2);
    if (lua_isnil(L, 1) && !has_reason && call->sort != CALL_CHECK)
        return 0;
    if (has_reason)
        call->status = refuse(call->tw, to_text(L, 2, "the reason for a refusal"));
    else
        call->status = call->host_refused ? TW_REFUSED : tw_refuse(call->tw, "it cannot be done");
    return 0;
}

int push_status(lua_State *L, tw_status status) {
    call_of(L)->host_refused |= status == TW_REFUSED;
    lua_pushboolean(L, status == TW_OK);
    return 1;
}
