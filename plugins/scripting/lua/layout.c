#include "layout.h"

#include "budget.h"
#include "call.h"
#include "keys.h"
#include "members.h"
#include "text.h"
#include "values.h"

#include <stdalign.h>
#include <stdlib.h>

enum { LARGEST_ROW = 65536, STEPS_PER_FIELD = 4 };

typedef struct TypeName {
    const char *name;
    tw_type type;
    uint32_t size;
} TypeName;

static const TypeName type_names[] = {
    {"int", TW_INT32, 4},     {"int8", TW_INT8, 1},
    {"uint8", TW_UINT8, 1},   {"int16", TW_INT16, 2},
    {"uint16", TW_UINT16, 2}, {"int32", TW_INT32, 4},
    {"uint32", TW_UINT32, 4}, {"int64", TW_INT64, 8},
    {"uint64", TW_UINT64, 8}, {"bool", TW_BOOL, 1},
    {"fixed", TW_FIXED, 4},   {"cell", TW_CELL, sizeof(tw_cell)},
    {"name", TW_NAME, 4},     {"direction", TW_DIRECTION, 4},
    {"text", TW_TEXT, 4},     {"object", TW_OBJECT, 8},
    {"colour", TW_COLOUR, 4}, {"list of", TW_LIST, sizeof(tw_list)}};

/* Reads the type that a field's INI spelling begins with, and moves past it. */
static const TypeName *read_type(lua_State *L, const char **spec, const char *field) {
    *spec += strspn(*spec, " ");
    for (const TypeName *each = type_names; each < type_names + COUNT_OF(type_names); each++) {
        const size_t length = strlen(each->name);
        if (!strncmp(*spec, each->name, length) && strchr(" [=", (*spec)[length])) {
            *spec += length;
            return each;
        }
    }
    raise_error(L,
                "'%s' is no type for the field '%s'; write one such as \"int 0..9 = 3\", \"cell\", "
                "\"name = fire\", \"text\", \"object\" or \"list of name\"",
                *spec, field);
}

/* The INI spelling of the field that is on top of the stack. */
static const char *spell(lua_State *L, const char *field) {
    if (lua_type(L, -1) == LUA_TSTRING)
        return to_text(L, -1, field);
    if (!lua_isboolean(L, -1) && lua_type(L, -1) != LUA_TNUMBER)
        raise_wrong_type(L, -1, field, "a number, true, false or a type such as \"cell\"");
    const char *type = lua_isboolean(L, -1) ? "bool" : lua_isinteger(L, -1) ? "int" : "fixed";
    return lua_pushfstring(L, "%s = %s", type, push_as_string(L, -1, NULL));
}

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

/* Describes the field that is on top of the stack, but for its offset. Returns its alignment. */
static uint32_t read_field(lua_State *L, tw_field_desc *field, FieldType *holds, bool arrays) {
    if (lua_istable(L, -1)) {
        const int table = lua_gettop(L);
        check_members(L, table, "Field");
        const tw_name was = name_member(L, table, "was");
        field->was = was ? tw_text(host_of(L), was) : NULL;
        if (lua_getfield(L, table, "type") == LUA_TNIL)
            raise_error(
                L, "the field '%s' cannot hold a table; give it a type such as \"list of int\"",
                field->name);
    }
    const char *rest = field->spec = text_keep(host_of(L), spell(L, field->name));
    const TypeName *type = read_type(L, &rest, field->name);
    const long length = *rest == '[' ? strtol(rest + 1, NULL, 10) : 1;
    if (length != 1 && !arrays)
        raise_error(L, "only a part can have an array; make '%s' a list", field->name);
    *holds =
        (FieldType){type->type, type->type == TW_LIST ? read_type(L, &rest, field->name)->type : 0};
    field->size = sizeof *field;
    field->width = type->size * (length > 0 && length <= LARGEST_ROW ? (uint32_t)length : 1);
    return type->size < 8                                   ? type->size
           : type->type == TW_LIST || type->type == TW_CELL ? alignof(int32_t)
                                                            : alignof(int64_t);
}

const Layout *layout_read(lua_State *L, int table, bool arrays) {
    tw_ctx *tw = host_of(L);
    Layout *layout = tw_keep(tw, sizeof *layout);
    if (lua_isnoneornil(L, table))
        return layout;
    if (!lua_istable(L, table))
        raise_wrong_type(L, table, "a set of fields", "a table, such as { charges = 3 }");
    table = lua_absindex(L, table);
    const Keys *keys = push_sorted_keys(L, table);
    charge(L, (uint64_t)keys->count * (keys->count + STEPS_PER_ACTION));
    tw_field_desc *fields = tw_keep(tw, keys->count * sizeof *fields);
    layout->holds = tw_keep(tw, keys->count * sizeof *layout->holds);
    uint32_t end = 0, widest = 1;
    const int top = lua_gettop(L);
    for (size_t i = 0; i < keys->count; i++, lua_settop(L, top)) {
        push_key(L, &keys->items[i]);
        fields[i].name = check_spelling(L, -1, "the key of a field");
        lua_gettable(L, table);
        const uint32_t alignment = read_field(L, &fields[i], &layout->holds[i], arrays);
        fields[i].offset = round_up(end, alignment);
        end = fields[i].offset + fields[i].width;
        widest = alignment > widest ? alignment : widest;
        if (end > LARGEST_ROW)
            raise_error(L, "the field '%s' takes its owner over the limit of %d bytes",
                        fields[i].name, LARGEST_ROW);
    }
    lua_pop(L, 1);
    charge(L, end / BYTES_PER_STEP);
    layout->schema = (tw_schema){round_up(end, widest), (uint32_t)keys->count, fields};
    return layout;
}

const Layout *layout_member(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    const Layout *layout = layout_read(L, -1, false);
    lua_pop(L, 1);
    return layout;
}

static tw_value load(tw_type type, const void *at) {
    switch (type) {
    case TW_INT8: return *(const int8_t *)at;
    case TW_UINT8:
    case TW_BOOL: return *(const uint8_t *)at;
    case TW_INT16: return *(const int16_t *)at;
    case TW_UINT16: return *(const uint16_t *)at;
    case TW_INT32:
    case TW_FIXED:
    case TW_DIRECTION: return *(const int32_t *)at;
    case TW_INT64:
    case TW_UINT64:
    case TW_OBJECT: return *(tw_value *)memcpy(&(tw_value){0}, at, sizeof(tw_value));
    case TW_CELL: return tw_from_cell(*(const tw_cell *)at);
    case TW_LIST: return tw_from_list(*(const tw_list *)at);
    default: return *(const uint32_t *)at;
    }
}

static void store(const Layout *layout, uint32_t index, void *row, tw_value value) {
    const tw_field_desc *field = &layout->schema.fields[index];
    void *at = (char *)row + field->offset;
    if (layout->holds[index].type == TW_CELL)
        *(tw_cell *)at = tw_to_cell(value);
    else if (layout->holds[index].type == TW_LIST)
        *(tw_list *)at = tw_to_list(value);
    else if (field->width == sizeof(uint8_t))
        *(uint8_t *)at = (uint8_t)value;
    else if (field->width == sizeof(uint16_t))
        *(uint16_t *)at = (uint16_t)value;
    else if (field->width == sizeof(uint32_t))
        *(uint32_t *)at = (uint32_t)value;
    else
        memcpy(at, &value, sizeof value);
}

/* What follows the '='. With none it is the number in the range that is nearest to 0, as in INI, or
 * else null. */
static const char *initial_text(lua_State *L, const char *spec) {
    const char *equals = strchr(spec, '='), *dots = strstr(spec, "..");
    if (equals || !dots)
        return equals ? equals + 1 : NULL;
    const char *least = dots;
    while (least > spec && least[-1] != ' ')
        least--;
    if (least < dots && *least != '-')
        return lua_pushlstring(L, least, (size_t)(dots - least));
    return dots[2] == '-' ? dots + 2 : NULL;
}

void *layout_initial(lua_State *L, const Layout *layout) {
    tw_ctx *tw = host_of(L);
    void *row = tw_keep(tw, layout->schema.width);
    const int top = lua_gettop(L);
    for (uint32_t i = 0; i < layout->schema.count; i++, lua_settop(L, top)) {
        const tw_field_desc *field = &layout->schema.fields[i];
        const tw_type type = layout->holds[i].type;
        if (type == TW_LIST && strchr(field->spec, '='))
            raise_error(L, "the list '%s' cannot have initial items here", field->name);
        const char *text = type == TW_LIST ? NULL : initial_text(L, field->spec);
        tw_value value = type == TW_CELL ? tw_from_cell(TW_NOWHERE) : 0;
        if (text)
            tw_parse_value(tw, field->name, text, field->spec, &value);
        store(layout, i, row, value);
    }
    return row;
}

void push_row(lua_State *L, const Layout *layout, const void *row) {
    charge(L, STEPS_PER_FIELD * (uint64_t)layout->schema.count);
    lua_createtable(L, 0, (int)layout->schema.count);
    for (uint32_t i = 0; i < layout->schema.count; i++) {
        const tw_field_desc *field = &layout->schema.fields[i];
        push_value(L, layout->holds[i],
                   load(layout->holds[i].type, (const char *)row + field->offset));
        lua_setfield(L, -2, field->name);
    }
}

void to_row(lua_State *L, int table, const Layout *layout, void *row, bool whole) {
    const tw_schema *schema = &layout->schema;
    table = lua_absindex(L, table);
    if (!lua_istable(L, table))
        raise_wrong_type(L, table, "a set of values", "a table");
    const Keys *keys = push_sorted_keys(L, table);
    charge(L, (keys->count + STEPS_PER_FIELD) * (uint64_t)schema->count);
    for (const Key *key = keys->items; key < keys->items + keys->count; key++) {
        bool known = false;
        for (uint32_t i = 0; key->string && i < schema->count; i++)
            known |= !strcmp(key->string, schema->fields[i].name);
        push_key(L, key);
        if (!known)
            raise_error(L, "no field '%s' is declared for this", push_as_string(L, -1, NULL));
        lua_pop(L, 1);
    }
    for (uint32_t i = 0; i < schema->count; i++, lua_pop(L, 1))
        if (lua_getfield(L, table, schema->fields[i].name) != LUA_TNIL || whole)
            store(layout, i, row, to_value(L, -1, schema->fields[i].name, layout->holds[i]));
    lua_pop(L, 1);
}
