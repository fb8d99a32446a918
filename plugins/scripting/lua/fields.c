#include "fields.h"

#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "keys.h"
#include "text.h"
#include "values.h"

enum { PATH_ROOM = 260, STEPS_PER_ARGUMENT = 10 };

KnownField field_find(lua_State *L, tw_space space, tw_name owner, tw_name name) {
    Script *script = script_of(L);
    tw_ctx *tw = host_of(L);
    KnownField *known = &script->fields[(owner * 31 + name) % COUNT_OF(script->fields)];
    if (known->holds.type && known->space == space && known->owner == owner && known->name == name)
        return *known;
    const char *owner_text = tw_text(tw, owner), *text = tw_text(tw, name);
    char spelling[PATH_ROOM];
    *known = (KnownField){space, owner, name, {tw_type_of(tw, space, owner_text, text), 0}, {0}, 1};
    snprintf(spelling, sizeof spelling, "%s[]", text);
    if (known->holds.type == TW_LIST)
        known->holds.item_type = tw_type_of(tw, space, owner_text, spelling);
    if (space == TW_SPACE_PART) {
        snprintf(spelling, sizeof spelling, "%s.%s", owner_text, text);
        known->path.id = tw_intern(tw, spelling);
        known->length = tw_length_of(tw, owner_text, text);
    }
    return *known;
}

KnownField field_at_path(lua_State *L, const char *path) {
    const char *dot = strchr(path, '.');
    lua_pushlstring(L, dot ? path : "object", dot ? (size_t)(dot - path) : strlen("object"));
    lua_pushstring(L, dot ? dot + 1 : path);
    const KnownField field = field_find(L, TW_SPACE_PART, check_name(L, -2, "a field's part"),
                                        check_name(L, -1, "a field"));
    if (!field.holds.type)
        raise_error(L, "there is no field '%s'; write PART.FIELD, such as \"life.hp\"", path);
    lua_pop(L, 2);
    return field;
}

const char *field_path_text(lua_State *L, const KnownField *field) {
    return tw_text(host_of(L), field->path.id);
}

Arguments to_arguments(lua_State *L, int table, tw_space space, tw_name owner) {
    if (lua_isnoneornil(L, table))
        return (Arguments){0};
    if (!lua_istable(L, table))
        raise_wrong_type(L, table, "a set of values", "a table, such as { amount = 3 }");
    table = lua_absindex(L, table);
    const Keys *keys = push_sorted_keys(L, table);
    charge(L, STEPS_PER_ARGUMENT * (uint64_t)keys->count);
    const Arguments arguments = {lua_newuserdatauv(L, keys->count * sizeof(tw_arg), 0),
                                 keys->count};
    for (size_t i = 0; i < keys->count; i++, lua_pop(L, 1)) {
        push_key(L, &keys->items[i]);
        const KnownField field = space == TW_SPACE_FIELD
                                     ? field_at_path(L, to_text(L, -1, "a key"))
                                     : field_find(L, space, owner, check_name(L, -1, "a key"));
        const char *name = tw_text(host_of(L), field.path.id ? field.path.id : field.name);
        if (field.length > 1)
            raise_error(L, "%s is an array, which cannot be set here", name);
        lua_gettable(L, table);
        arguments.items[i] = (tw_arg){name, to_value(L, -1, name, field.holds)};
    }
    lua_pop(L, 2);
    return arguments;
}

void push_arguments(lua_State *L, Arguments arguments, tw_space space, tw_name owner) {
    lua_createtable(L, 0, (int)arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        const tw_arg *each = &arguments.items[i];
        push_value(L, field_find(L, space, owner, tw_intern(host_of(L), each->name)).holds,
                   each->value);
        lua_setfield(L, -2, each->name);
    }
}

const Call *check_running(lua_State *L, uint64_t number) {
    for (const Call *call = call_of(L); call; call = call->outer)
        if (call->number == number)
            return call;
    raise_error(L, "this was given to a callback that has returned");
}

typedef struct Fields {
    uint64_t call;
    tw_space space;
    tw_name owner;
} Fields;

void push_fields(lua_State *L, tw_space space, tw_name owner) {
    *(Fields *)push_userdata(L, USERDATA_FIELDS, sizeof(Fields)) =
        (Fields){call_of(L)->number, space, owner};
}

/* The field that is being indexed. tw_get_arg reads those of the host's innermost callback, which
 * a path's cost is not. */
static KnownField indexed_field(lua_State *L) {
    const Fields *fields = check_userdata(L, 1, USERDATA_FIELDS);
    const Call *call = call_of(L)->sort == CALL_COST ? call_of(L)->outer : call_of(L);
    if (call->number != fields->call)
        raise_error(L, "these fields are another callback's; copy what you need to a local first");
    return field_find(L, fields->space, fields->owner, check_name(L, 2, "a field"));
}

static int fields_index(lua_State *L) {
    tw_ctx *tw = binding_begin(L, "a field", WHEN_READING);
    const KnownField field = indexed_field(L);
    const tw_value value = tw_get_arg(tw, tw_text(tw, field.name));
    call_check(L);
    push_value(L, field.holds, value);
    return 1;
}

static int fields_newindex(lua_State *L) {
    tw_ctx *tw = binding_begin(L, "a change to an event", WHEN_SPECIAL);
    const KnownField field = indexed_field(L);
    const char *name = tw_text(tw, field.name);
    if (field.space != TW_SPACE_EVENT)
        raise_error(L, "the parameter '%s' cannot be changed in play; set it in INI", name);
    tw_amend(tw, name, to_value(L, 3, name, field.holds));
    call_check(L);
    return 0;
}

void fields_open(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"__index", fields_index}, {"__newindex", fields_newindex}, {NULL, NULL}};
    set_metamethods(L, USERDATA_FIELDS, methods);
}
