#include "source.h"

#include "budget.h"
#include "call.h"
#include "library.h"
#include "values.h"

/* The end of the long string or comment that opens here, as with "[==[", or null if none does. */
static const char *skip_long_bracket(const char *at) {
    const size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

/* The end of the string or comment that begins here, or else of one character. */
static const char *skip_piece(const char *at) {
    if (at[0] == '-' && at[1] == '-') {
        const char *end = skip_long_bracket(at + 2);
        return end ? end : at + strcspn(at, "\n\r");
    }
    if (*at == '"' || *at == '\'') {
        const char quote = *at++;
        while (*at && *at != quote)
            at += *at == '\\' && at[1] ? 2 : 1;
        return *at ? at + 1 : at;
    }
    const char *end = skip_long_bracket(at);
    return end ? end : at + 1;
}

/* A lua_Reader, which gives the text with its `#` and `^` rewritten. */
static const char *read_rewritten(lua_State *L, void *data, size_t *size) {
    (void)L;
    const char **rest = data, *piece = *rest;
    if (*piece == '#' || *piece == '^') {
        piece = *(*rest)++ == '#' ? " -\"#\"^" : "^\"\"^";
        *size = strlen(piece);
        return piece;
    }
    while (**rest && **rest != '#' && **rest != '^')
        *rest = skip_piece(*rest);
    *size = (size_t)(*rest - piece);
    return piece;
}

void source_run(lua_State *L, const tw_source *source) {
    const char *rest = source->text;
    if (!strncmp(rest, "#!", 2))
        rest += strcspn(rest, "\n");
    charge(L, strlen(rest) / BYTES_PER_STEP);
    if (lua_load(L, read_rewritten, (void *)&rest, lua_pushfstring(L, "@%s", source->name), "t"))
        call_fail(L, lua_tostring(L, -1));
    lua_remove(L, -2);
    push_registered(L, REGISTRY_GLOBALS);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
}

int operate(lua_State *L) {
    const lua_Number *exponent = test_userdata(L, 2, USERDATA_EXPONENT);
    const bool is_length = !exponent && lua_type(L, 1) == LUA_TSTRING && *lua_tostring(L, 1) == '#';
    const int operand = exponent ? 1 : 2;
    if (is_length)
        lua_pushinteger(L, (lua_Integer)(0 - (lua_Unsigned)length_of(L, 2)));
    else if (!lua_isnumber(L, operand))
        raise_error(L, "attempt to perform arithmetic on a %s value", type_name_of(L, operand));
    else if (exponent)
        lua_pushnumber(L, power(L, lua_tonumber(L, 1), *exponent));
    else
        *(lua_Number *)push_userdata(L, USERDATA_EXPONENT, sizeof *exponent) = lua_tonumber(L, 2);
    return 1;
}

static const tw_source *find_module(lua_State *L, const char *name) {
    const tw_script *given = script_of(L)->loading;
    const char *file = lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/"));
    charge(L, given->source_count + strlen(name));
    for (uint32_t i = 1; i < given->source_count; i++)
        if (!strcmp(given->sources[i].name, file))
            return &given->sources[i];
    raise_error(L, "there is no module '%s'; it would be %s in the mod's own folder", name, file);
}

int base_require(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (!script_of(L)->loading)
        raise_error(L, "require is for loading; call it at the top of the file");
    const tw_source *source = find_module(L, name);
    push_registered(L, REGISTRY_MODULES);
    const int modules = lua_gettop(L), known = lua_getfield(L, modules, source->name);
    if (known == LUA_TLIGHTUSERDATA)
        raise_error(L, "the module '%s' has not finished loading; does it require itself?", name);
    if (known != LUA_TNIL)
        return 1;
    lua_pushlightuserdata(L, NULL);
    lua_setfield(L, modules, source->name);
    source_run(L, source);
    if (lua_isnil(L, -1))
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, modules, source->name);
    return 1;
}
