/* The libraries `string` and `utf8`. What only makes a string is paid for as memory. */
#include "budget.h"
#include "call.h"
#include "keys.h"
#include "library.h"
#include "pattern.h"
#include "text.h"

/* A position that is given as an argument, as a pointer; null if it is past the end. */
static const char *start_of(const Matcher *matcher, int argument) {
    const lua_Integer length = matcher->text_end - matcher->text;
    const lua_Integer position = luaL_optinteger(matcher->L, argument, 1);
    if (position > length + 1)
        return NULL;
    if (position > 0)
        return matcher->text + position - 1;
    return position && position >= -length ? matcher->text_end + position : matcher->text;
}

/* With `or_whole`, a pattern with no captures gives its match. */
static int push_captures(const Matcher *matcher, bool or_whole) {
    const int count = matcher->capture_count ? matcher->capture_count : or_whole;
    luaL_checkstack(matcher->L, count + LUA_MINSTACK, "too many captures");
    for (int i = 0; i < count; i++)
        matcher_push(matcher, i);
    return count;
}

static bool search_plainly(Matcher *matcher, const char *at) {
    const ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    matcher->capture_count = 0;
    for (; matcher->text_end - at >= length; at++) {
        charge(matcher->L, *at == *matcher->pattern ? 1 + (uint64_t)length / BYTES_PER_STEP : 1);
        if (!memcmp(at, matcher->pattern, (size_t)length)) {
            matcher->start = at;
            matcher->end = at + length;
            return true;
        }
    }
    return false;
}

/* Lua takes ")" for itself in a pattern that has nothing else special. */
static bool is_plain(lua_State *L) {
    size_t length;
    const char *pattern = luaL_checklstring(L, 2, &length);
    charge(L, length / 4);
    for (size_t i = 0; i < length && !lua_toboolean(L, 4); i++)
        if (pattern[i] && strchr("^$*+?.([%-", pattern[i]))
            return false;
    return true;
}

static int string_find(lua_State *L) {
    const bool plain = is_plain(L);
    Matcher matcher;
    matcher_init(&matcher, L, !plain);
    const char *from = start_of(&matcher, 3);
    if (!from || !(plain ? search_plainly : matcher_search)(&matcher, from)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, matcher.start - matcher.text + 1);
    lua_pushinteger(L, matcher.end - matcher.text);
    return 2 + push_captures(&matcher, false);
}

static int string_match(lua_State *L) {
    Matcher matcher;
    matcher_init(&matcher, L, true);
    const char *from = start_of(&matcher, 3);
    if (from && matcher_search(&matcher, from))
        return push_captures(&matcher, true);
    lua_pushnil(L);
    return 1;
}

typedef struct Matches {
    Matcher matcher;
    const char *from;
    bool in_load;
} Matches;

static int next_match(lua_State *L) {
    Matches *matches = lua_touserdata(L, lua_upvalueindex(1));
    check_iterator(L, matches->in_load);
    if (!matches->from || !matcher_search(&matches->matcher, matches->from))
        return 0;
    matches->from = matches->matcher.end;
    return push_captures(&matches->matcher, true);
}

static int string_gmatch(lua_State *L) {
    lua_settop(L, 3);
    charge(L, sizeof(Capture[MOST_CAPTURES]) / sizeof(Capture));
    Matches *matches = lua_newuserdatauv(L, sizeof *matches, 0);
    matcher_init(&matches->matcher, L, false);
    matches->from = start_of(&matches->matcher, 3);
    matches->in_load = script_of(L)->loading;
    lua_pushcclosure(L, next_match, 1);
    return 1;
}

static void add(luaL_Buffer *buffer, const char *start, const char *end) {
    check_string_length(buffer->L, luaL_bufflen(buffer) + (size_t)(end - start));
    charge(buffer->L, 1 + (uint64_t)(end - start) / BYTES_PER_STEP);
    luaL_addlstring(buffer, start, (size_t)(end - start));
}

/* Pops a string or a number. */
static void add_value(luaL_Buffer *buffer) {
    size_t length;
    const char *text = push_as_string(buffer->L, -1, &length);
    lua_pop(buffer->L, 2);
    add(buffer, text, text + length);
}

/* The third argument, with its "%1" and the like filled in. */
static void add_template(luaL_Buffer *buffer, const Matcher *matcher) {
    size_t length;
    const char *at = lua_tolstring(matcher->L, 3, &length), *end = at + length;
    for (const char *mark; (mark = memchr(at, '%', (size_t)(end - at))); at = mark + 2) {
        add(buffer, at, mark);
        if (mark[1] == '%') {
            add(buffer, mark, mark + 1);
        } else if (mark[1] == '0') {
            add(buffer, matcher->start, matcher->end);
        } else if (mark[1] >= '1' && mark[1] <= '9') {
            matcher_push(matcher, mark[1] - '1');
            add_value(buffer);
        } else {
            raise_error(matcher->L, "invalid use of '%%' in replacement string");
        }
    }
    add(buffer, at, end);
}

/* What the third argument, a table or a function, gives for the match. */
static void add_looked_up(luaL_Buffer *buffer, const Matcher *matcher) {
    lua_State *L = matcher->L;
    if (lua_istable(L, 3)) {
        matcher_push(matcher, 0);
        lua_gettable(L, 3);
    } else {
        lua_pushvalue(L, 3);
        lua_call(L, push_captures(matcher, true), 1);
    }
    if (lua_isstring(L, -1)) {
        add_value(buffer);
    } else if (lua_toboolean(L, -1)) {
        raise_error(L, "invalid replacement value (a %s) in 'gsub'", luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add(buffer, matcher->start, matcher->end);
    }
}

static int string_gsub(lua_State *L) {
    Matcher matcher;
    matcher_init(&matcher, L, true);
    luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                     "string/function/table");
    const lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    lua_Integer count = 0;
    const char *rest = matcher.text;
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    for (; count < most && !(count && matcher.anchored) && matcher_search(&matcher, rest);
         count++) {
        add(&buffer, rest, matcher.start);
        (lua_isstring(L, 3) ? add_template : add_looked_up)(&buffer, &matcher);
        rest = matcher.end;
    }
    add(&buffer, rest, matcher.text_end);
    luaL_pushresult(&buffer);
    lua_pushinteger(L, count);
    return 2;
}

static int string_rep(lua_State *L) {
    size_t length, gap;
    luaL_checklstring(L, 1, &length);
    luaL_optlstring(L, 3, "", &gap);
    const lua_Integer count = luaL_checkinteger(L, 2);
    if (count > 0) {
        const uint64_t copies = count > INT32_MAX ? INT32_MAX : (uint64_t)count;
        check_string_length(L, copies * (length + gap) - gap);
        charge(L, copies / 2);
    }
    return call_original(L);
}

static int string_format(lua_State *L) {
    size_t length;
    const char *at = luaL_checklstring(L, 1, &length), *end = at + length;
    for (; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == 'p' || *at == 'a' || *at == 'A')
            raise_error(L, "'%%%c' differs between machines, so a mod cannot format with it", *at);
    }
    for (int i = 2; i <= lua_gettop(L); i++) {
        const int type = lua_type(L, i);
        if (type == LUA_TNUMBER || type == LUA_TNIL || type == LUA_TBOOLEAN)
            lua_pushvalue(L, i);
        else
            push_as_string(L, i, NULL);
        lua_replace(L, i);
        length += lua_rawlen(L, i);
        check_string_length(L, length);
    }
    charge(L, length / 4 + 8 * (uint64_t)lua_gettop(L));
    return call_original(L);
}

/* For a function that returns a value for each character. */
static int spread(lua_State *L) {
    const int count = call_original(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    charge(L, (uint64_t)count);
    return count;
}

/* For one that may go through all of its first argument, and then fail. */
static int scan(lua_State *L) {
    charge(L, lua_rawlen(L, 1) * (lua_type(L, 1) == LUA_TSTRING) / 4);
    return spread(L);
}

const LibraryEntry string_library[] = {{"byte", spread},
                                       {"char", NULL},
                                       {"find", string_find},
                                       {"format", string_format},
                                       {"gmatch", string_gmatch},
                                       {"gsub", string_gsub},
                                       {"len", NULL},
                                       {"lower", NULL},
                                       {"match", string_match},
                                       {"rep", string_rep},
                                       {"reverse", NULL},
                                       {"sub", NULL},
                                       {"upper", NULL},
                                       {NULL, NULL}};

const LibraryEntry utf8_library[] = {{"char", NULL}, {"charpattern", NULL}, {"codepoint", scan},
                                     {"len", scan},  {"offset", scan},      {NULL, NULL}};
