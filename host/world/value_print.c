#include "base/json.h"
#include "world/value_text.h"

#include <inttypes.h>

void cell_print(Text *out, tw_cell cell) {
    if (cell.level < 0)
        text_add(out, "nowhere");
    else
        text_format(out, cell.level ? "%d,%d,%d" : "%d,%d", cell.x, cell.y, cell.level);
}

void handle_print(Text *out, const Catalog *catalog, tw_object object, tw_name name, tw_name kind) {
    if (!object || name) {
        text_add(out, object ? catalog_text(catalog, name) : "none");
        return;
    }
    text_format(out, "%s#%u", kind ? catalog_text(catalog, kind) : "object", slot_of(object));
    if (object >> 32 != 1)
        text_format(out, ":%d", (int32_t)(object >> 32));
}

void object_print(Text *out, const World *world, tw_object object) {
    if (world)
        handle_print(out, world->catalog, object,
                     (tw_name)world_attribute(world, object, ATTR_NAME),
                     (tw_name)world_attribute(world, object, ATTR_KIND));
    else
        handle_print(out, NULL, object, 0, 0);
}

const char *object_text(Arena *arena, const World *world, tw_object object) {
    Text text = {0};
    object_print(&text, world, object);
    return arena_take_text(arena, &text);
}

/* With the fewest decimals that read back as the same value. */
static void print_fixed(Text *out, tw_value value) {
    int64_t size = llabs(value);
    int64_t scale = 1;
    int decimals = 0;
    int64_t scaled = (size + TW_ONE / 2) / TW_ONE;
    while ((scaled * TW_ONE + scale / 2) / scale != size) {
        scale *= 10;
        decimals++;
        scaled = (size * scale + TW_ONE / 2) / TW_ONE;
    }
    text_format(out, "%s%" PRId64, value < 0 ? "-" : "", scaled / scale);
    if (decimals)
        text_format(out, ".%0*" PRId64, decimals, scaled % scale);
}

static void print_list(Text *out, const Pool *pool, const World *world, const Field *field,
                       tw_list list) {
    const Field item_field = field_of_type(field->name, field->item_type);
    const tw_value *items = list_items(pool, list);
    text_add(out, items ? "" : "none");
    for (uint32_t i = 0; items && i < list.count; i++) {
        text_add(out, i ? ", " : "");
        value_print(out, AS_TEXT, pool, world, &item_field, items[i]);
    }
}

void value_print(Text *out, Style style, const Pool *pool, const World *world, const Field *field,
                 tw_value value) {
    const tw_type type = field->type;
    if (style == AS_JSON)
        value_json(out, NULL, pool, world, field, value);
    else if (type == TW_LIST)
        print_list(out, pool, world, field, tw_to_list(value));
    else if (type_is_integer(type))
        text_format(out, type == TW_UINT64 ? "%" PRIu64 : "%" PRId64, value);
    else if (type == TW_FIXED)
        print_fixed(out, value);
    else if (type == TW_BOOL)
        text_add(out, value ? "true" : "false");
    else if (type == TW_CELL)
        cell_print(out, tw_to_cell(value));
    else if (type == TW_OBJECT)
        object_print(out, world, value);
    else if (type == TW_COLOUR)
        text_format(out, value == TW_NO_COLOUR ? "none" : "#%06x", (unsigned)value);
    else if (type == TW_DIRECTION)
        text_add(out, direction_name(world ? world->geometry : SQUARE_8, (tw_direction)value));
    else
        text_add(out, value || type == TW_TEXT ? names_text(&pool->names, (tw_name)value) : "none");
}

const char *value_text(Arena *arena, const Pool *pool, const Field *field, tw_value value) {
    Text text = {0};
    value_print(&text, AS_TEXT, pool, NULL, field, value);
    return arena_take_text(arena, &text);
}

void value_json(Text *out, const char *key, const Pool *pool, const World *world,
                const Field *field, tw_value value) {
    const tw_type type = field->type;
    if (type == TW_LIST) {
        const Field item_field = field_of_type(field->name, field->item_type);
        const tw_value *items = list_items(pool, tw_to_list(value));
        json_array(out, key);
        for (uint32_t i = 0; items && i < tw_to_list(value).count; i++)
            value_json(out, NULL, pool, world, &item_field, items[i]);
        json_array_end(out);
        return;
    }
    const bool none = type == TW_CELL     ? tw_to_cell(value).level < 0
                      : type == TW_COLOUR ? value == TW_NO_COLOUR
                                          : !value && type != TW_TEXT;
    CLEANUP(vec_free) Text word = {0};
    value_print(&word, AS_TEXT, pool, world, field, value);
    if (type_is_number(type) || type == TW_BOOL)
        json_literal(out, key, "%s", text_string(&word));
    else
        json_string(out, key, none ? NULL : text_string(&word));
}

void field_print(Text *out, Style style, const Pool *pool, const World *world, const Field *field,
                 const void *row) {
    const bool array = style == AS_JSON && field->length != 1;
    if (array)
        json_array(out, NULL);
    for (uint32_t i = 0; i < field->length; i++) {
        text_add(out, i && !array ? ", " : "");
        value_print(out, style, pool, world, field, field_load(field, row, i));
    }
    if (array)
        json_array_end(out);
}

void row_print(Text *out, const World *world, const Schema *schema, const void *row) {
    EACH (field, schema->fields) {
        text_format(out, " %s=", field->name);
        field_print(out, AS_TEXT, world->catalog->pool, world, field, row);
    }
}
