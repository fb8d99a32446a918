#include "text.h"

#include "budget.h"
#include "call.h"
#include "values.h"

#include <math.h>

enum { LONGEST_NAME = 127 };

/* The bytes of the character that a text begins with; 0 if it is not one that may be shown. */
static size_t character_length(const char *text) {
    static const uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)*text;
    if (lead < 0x80)
        return (lead >= ' ' && lead != 0x7f) || lead == '\n' || lead == '\t';
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | ((uint8_t)text[i] & 0x3f);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

char *text_mend(char *text) {
    for (char *at = text; *at;) {
        const size_t length = character_length(at);
        if (length)
            at += length;
        else
            *at++ = '?';
    }
    return text;
}

const char *text_keep(tw_ctx *tw, const char *text) {
    return memcpy(tw_keep(tw, strlen(text) + 1), text, strlen(text) + 1);
}

const char *to_text(lua_State *L, int index, const char *what) {
    size_t length;
    const char *text;
    if (lua_type(L, index) == LUA_TSTRING) {
        text = lua_tolstring(L, index, &length);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        text = push_as_string(L, index, &length);
        lua_pop(L, 1);
    } else {
        raise_wrong_type(L, index, what, "a string");
    }
    charge(L, length / 4); /* the host keeps a copy */
    for (size_t at = 0, step; at < length; at += step)
        if (!(step = character_length(text + at)))
            raise_error(L, "%s must be UTF-8 with no control characters, and its byte %d is not",
                        what, (int)at + 1);
    return text;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

tw_name to_name(lua_State *L, int index, const char *what) {
    if (lua_isnoneornil(L, index))
        return 0;
    if (lua_type(L, index) != LUA_TSTRING)
        raise_wrong_type(L, index, what, "a name, as a string");
    const char *text = to_text(L, index, what);
    char name[LONGEST_NAME + 1];
    size_t length = 0;
    bool good = true;
    for (; good && text[length] && length < LONGEST_NAME; length++) {
        const char c = text[length];
        name[length] = (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
        good = (name[length] >= 'a' && name[length] <= 'z') || is_digit(c) || c == '_' ||
               c == '-' || (uint8_t)c >= 0x80;
    }
    if (!good || text[length])
        raise_error(L, "%s must be one word of letters, digits, '_' and '-', not '%s'", what, text);
    name[length] = '\0';
    return strcmp(name, "none") ? tw_intern(host_of(L), name) : 0;
}

void push_name(lua_State *L, tw_name name) {
    lua_pushstring(L, name ? tw_text(host_of(L), name) : NULL);
}

const char *push_as_string(lua_State *L, int index, size_t *length) {
    index = lua_absindex(L, index);
    const int type = lua_type(L, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index))) {
        lua_pushliteral(L, "nan"); /* whose sign depends on the processor */
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || lua_isstring(L, index)) {
        luaL_tolstring(L, index, NULL);
    } else if (!luaL_callmeta(L, index, "__tostring")) {
        lua_pushstring(L, type_name_of(L, index));
    } else if (lua_type(L, -1) != LUA_TSTRING) {
        raise_error(L, "__tostring must return a string");
    }
    return lua_tolstring(L, -1, length);
}
