/* Properties as values for fields: `life.hp`, the member `hp` of a property `life`, or `side`. */
#include "map.h"

static bool is_attribute(const char *name) {
    return same(name, "name") || same(name, "side") || same(name, "seat") || same(name, "facing") ||
           same(name, "visual");
}

static void put(Map *map, const char *field, const Node *property, Override **overrides) {
    while (*overrides && !same((*overrides)->field, field))
        overrides = &(*overrides)->next;
    if (!*overrides)
        *overrides = tw_scratch(map->reader.tw, sizeof(Override));
    (*overrides)->field = field;
    (*overrides)->property = property;
}

static void gather_property(Map *map, const Node *property, Override **overrides) {
    Reader *reader = &map->reader;
    const char *name = lower_case(reader, text_of(property, "name"));
    if (property->first || same(text_of(property, "type"), "class")) {
        if (!map->settings.strict && !tw_declared(reader->tw, TW_SPACE_PART, name))
            return;
        EACH_CHILD (member, property, "property")
            put(map,
                join(reader->tw, name, strlen(name), ".",
                     lower_case(reader, text_of(member, "name"))),
                member, overrides);
    } else if (is_attribute(name)) {
        put(map, join(reader->tw, "", 0, "object.", name), property, overrides);
    } else if (strchr(name, '.')) {
        put(map, name, property, overrides);
    } else if (map->settings.strict && !same(name, "terrain")) {
        fail_at(reader, property,
                "the property '%.60s' names no field; write PART.FIELD, such as life.hp, or set "
                "[tiled] strict = no",
                name);
    }
}

void gather_overrides(Map *map, const Node *node, Override **overrides) {
    if (node)
        EACH_CHILD (property, node, "property")
            gather_property(map, property, overrides);
}

bool is_reference(const Override *override) {
    return same(text_of(override->property, "type"), "object");
}

static tw_field parse(Reader *reader, const char *field, const Node *property, const char *text,
                      tw_value *value) {
    locate(reader, property);
    tw_field found = tw_parse_field(reader->tw, field, text, value);
    reader->failed |= !found.id;
    return found;
}

tw_object spawn_with(Map *map, const Node *node, tw_name kind, tw_cell cell,
                     const Override *overrides) {
    Reader *reader = &map->reader;
    size_t count = 0;
    for (const Override *each = overrides; each; each = each->next)
        count++;
    tw_arg *values = tw_scratch(reader->tw, count * sizeof *values), *value = values;
    for (const Override *each = overrides; each; each = each->next, value++) {
        value->name = each->field;
        parse(reader, each->field, each->property,
              is_reference(each) ? "none" : property_value(each->property), &value->value);
    }
    if (reader->failed)
        return 0;
    locate(reader, node);
    tw_object object = reader->tw->world->spawn(reader->tw, kind, cell, values, count);
    reader->failed |= !object;
    return object;
}

void override_game(Map *map) {
    Reader *reader = &map->reader;
    EACH_CHILD (property, map->root, "property") {
        const char *name = lower_case(reader, text_of(property, "name"));
        tw_value value;
        if (!tw_declared(reader->tw, TW_SPACE_FIELD, name) &&
            !(map->settings.strict && strchr(name, '.')))
            continue;
        tw_field field = parse(reader, name, property, property_value(property), &value);
        if (field.id && tw_write(reader->tw, TW_GAME, field, value) != TW_OK)
            fail_at(reader, property, "the game object has no %s to set; give it the part", name);
    }
}
