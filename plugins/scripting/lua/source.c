#include "source.h"

#include "budget.h"
#include "call.h"
#include "library.h"
#include "rewrite.h"
#include "values.h"

#include <math.h>

/* Pushes the function that a text compiles to. */
static void compile(lua_State *L, const char *text, const char *name) {
    if (luaL_loadbufferx(L, text, strlen(text), lua_pushfstring(L, "@%s", name), "t"))
        call_fail(L, lua_tostring(L, -1));
    lua_remove(L, -2);
}

void source_run(lua_State *L, const tw_source *source) {
    const char *text = source->text;
    if (!strncmp(text, "#!", 2))
        text += strcspn(text, "\n");
    charge(L, strlen(text) / BYTES_PER_STEP);
    compile(L, text, source->name); /* so that a syntax error is about what the author wrote */
    const char *rewritten = push_rewritten(L, text);
    if (strcmp(rewritten, text) != 0) {
        compile(L, rewritten, source->name);
        lua_replace(L, -3);
    }
    lua_pop(L, 1);
    push_registered(L, REGISTRY_GLOBALS);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 1);
}

/* An operand of `..`, which is on top of the stack. Lua can no longer name one that is nil. */
static int give_operand(lua_State *L, const char *name) {
    if (lua_isnil(L, 2) && *name)
        raise_error(L, "attempt to concatenate a nil value ('%s')", name);
    if (lua_type(L, 2) == LUA_TNUMBER && isnan(lua_tonumber(L, 2)))
        lua_pushnumber(L, fabs(lua_tonumber(L, 2)));
    return 1;
}

int operate(lua_State *L) {
    const lua_Number *exponent = test_userdata(L, 2, USERDATA_EXPONENT);
    const char *mark = !exponent && lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : "";
    if (*mark == '.')
        return give_operand(L, mark + 1);
    const bool is_length = *mark == '#';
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
    raise_error(L, "there is no module '%s'; it would be %s in the mod's own folder%s", name, file,
                given->source_count > 1 ? ""
                                        : ", and a script that lies loose among the mods has none");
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
