#include "members.h"

#include "bindings.h"
#include "call.h"
#include "keys.h"
#include "layout.h"
#include "text.h"
#include "values.h"

/* Pushes "a, b, c". */
static const char *list_members(lua_State *L, const char *class) {
    push_registered(L, REGISTRY_CLASSES);
    lua_getfield(L, -1, class);
    const Keys *keys = push_sorted_keys(L, -1);
    lua_pushliteral(L, "");
    for (size_t i = 0; i < keys->count; i++)
        append_item(L, keys->items[i].string);
    return lua_tostring(L, -1);
}

/* Whether two words differ by one letter, or by two that are exchanged. */
static bool is_one_slip(const char *a, const char *b) {
    while (*a && *a == *b)
        a++, b++;
    if (!*a || !*b)
        return strlen(a) + strlen(b) == 1;
    return !strcmp(a + 1, b + 1) || !strcmp(a + 1, b) || !strcmp(a, b + 1) ||
           (a[0] == b[1] && a[1] == b[0] && !strcmp(a + 2, b + 2));
}

const char *member_near(lua_State *L, const char *class, const char *wrong) {
    push_registered(L, REGISTRY_CLASSES);
    lua_getfield(L, -1, class);
    const char *first = NULL; /* by spelling, since Lua's own order depends on addresses */
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *member = lua_tostring(L, -2);
        if (is_one_slip(wrong, member) && (!first || strcmp(member, first) < 0))
            first = member;
    }
    lua_pop(L, 2);
    return first;
}

void check_members(lua_State *L, int table, const char *class) {
    if (lua_isnoneornil(L, table)) {
        lua_settop(L, lua_gettop(L) > table ? lua_gettop(L) : table);
        lua_newtable(L);
        lua_replace(L, table);
        return;
    }
    luaL_checktype(L, table, LUA_TTABLE);
    const Keys *keys = push_sorted_keys(L, table);
    for (const Key *key = keys->items; key < keys->items + keys->count; key++) {
        if (key->string && class_has_member(L, class, key->string))
            continue;
        push_key(L, key);
        const char *wrong = push_as_string(L, -1, NULL);
        raise_error(L, "this table cannot have '%s'; it takes %s", wrong, list_members(L, class));
    }
    lua_pop(L, 1);
}

bool has_member(lua_State *L, int table, const char *key) {
    const bool has = lua_getfield(L, table, key) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

tw_value value_member(lua_State *L, int table, const char *key, tw_type type) {
    const bool given = lua_getfield(L, table, key) != LUA_TNIL || type == TW_CELL;
    const tw_value value = given ? to_value(L, -1, key, (FieldType){type, TW_NO_TYPE}) : 0;
    lua_pop(L, 1);
    return value;
}

const char *text_member(lua_State *L, int table, const char *key) {
    const char *text = lua_getfield(L, table, key) == LUA_TNIL ? NULL : to_text(L, -1, key);
    lua_pop(L, 1);
    return text;
}

float float_member(lua_State *L, int table, const char *key, float usual) {
    const int type = lua_getfield(L, table, key);
    if (type != LUA_TNIL && type != LUA_TNUMBER)
        raise_wrong_type(L, -1, key, "a number");
    const float value = type == LUA_TNIL ? usual : (float)lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value;
}

uint32_t flag_member(lua_State *L, int table, const char *key, uint32_t flag) {
    return value_member(L, table, key, TW_BOOL) ? flag : 0;
}

int32_t option_member(lua_State *L, int table, const char *key, const char *const *options) {
    const char *given = text_member(L, table, key);
    for (int32_t i = 0; options[i]; i++)
        if (!given || !strcmp(given, options[i]))
            return i;
    lua_pushliteral(L, "");
    for (int i = 0; options[i]; i++)
        append_item(L, options[i]);
    raise_error(L, "%s cannot be '%s'; it is one of %s", key, given, lua_tostring(L, -1));
}

tw_when when_member(lua_State *L, int table) {
    static const char *const names[] = {
        [TW_YIELD] = "yield", [TW_APPEND] = "append", [TW_URGENT] = "urgent", NULL};
    return option_member(L, table, "when", names);
}

bool push_function_member(lua_State *L, int table, const char *key) {
    const int type = lua_getfield(L, table, key);
    if (type != LUA_TNIL && type != LUA_TFUNCTION)
        raise_wrong_type(L, -1, key, "a function");
    return type != LUA_TNIL;
}

int callback_member(lua_State *L, int table, const char *key) {
    if (push_function_member(L, table, key))
        return keep_callback(L);
    lua_pop(L, 1);
    return 0;
}

void set_member(lua_State *L, const char *key, tw_type type, tw_value value) {
    push_value(L, (FieldType){type, TW_NO_TYPE}, value);
    lua_setfield(L, -2, key);
}

void set_float_member(lua_State *L, const char *key, float value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void set_text_member(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

const char *check_declaration(lua_State *L, const char *class) {
    const char *name = check_spelling(L, 1, "what is declared");
    check_members(L, 2, class);
    return name;
}

Callback *keep_only_callback(lua_State *L, const char *key) {
    Callback *callback = tw_keep(host_of(L), sizeof *callback);
    callback->script = script_of(L);
    callback->function = callback_member(L, 2, key);
    callback->params = layout_member(L, 2, "params");
    if (!callback->function)
        raise_error(L, "'%s' has no `%s`; give it one", lua_tostring(L, 1), key);
    return callback;
}
