#include "text.h"

#include "budget.h"
#include "call.h"
#include "values.h"

#include <iconv.h>
#include <math.h>

enum { LONGEST_NAME = 127 };

static bool may_be_shown(uint32_t code) {
    return (code >= ' ' && code < 0x7f) || code == '\n' || code == '\t' ||
           (code >= 0xa0 && code <= 0x10ffff);
}

/* How many bytes at the start of a text are UTF-8 for characters that may be shown. */
static size_t showable_length(const char *text, size_t length) {
    size_t good = 0;
    while (good < length && (uint8_t)text[good] < 0x80 && may_be_shown((uint8_t)text[good]))
        good++;
    if (good == length)
        return good;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    for (char *at = (char *)text + good; good < length; good = (size_t)(at - text)) {
        wchar_t code = 0;
        iconv(decoder, &at, &(size_t){length - good}, &(char *){(char *)&code},
              &(size_t){sizeof code});
        if (!may_be_shown((uint32_t)code))
            break;
    }
    iconv_close(decoder);
    return good;
}

char *text_mend(char *text) {
    const size_t length = strlen(text);
    for (size_t at = 0; (at += showable_length(text + at, length - at)) < length;)
        text[at] = '?';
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
    const size_t good = showable_length(text, length);
    if (good < length)
        raise_error(L, "%s must be UTF-8 with no control characters, and its byte %d is not", what,
                    (int)good + 1);
    return text;
}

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
        good = (name[length] >= 'a' && name[length] <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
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

void append_item(lua_State *L, const char *item) {
    lua_pushfstring(L, "%s%s", lua_rawlen(L, -1) ? ", " : "", item);
    lua_concat(L, 2);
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
