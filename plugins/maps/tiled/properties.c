/* What properties set: a terrain, or a field such as `life.hp`, which is also the member `hp` of a
 * property `life`, or an attribute such as `side`. */
#include "map.h"

static bool is_class(const Node *property) {
    return same(text_of(property, "type"), "class") || child_of(property, "property");
}

static void each_member(Map *map, const Node *node, const char *outer, VisitProperty *visit,
                        void *data) {
    Reader *reader = &map->reader;
    EACH_CHILD (property, node, "property") {
        const char *name = join(reader->tw, outer, strlen(outer), *outer ? "." : "",
                                lower_case(reader, text_of(property, "name")));
        if (child_of(property, "property"))
            each_member(map, property, name, visit, data);
        else
            visit(map, name, property, data);
    }
}

void each_property(Map *map, const Node *node, VisitProperty *visit, void *data) {
    each_member(map, node, "", visit, data);
}

const char *part_of(Map *map, const char *name) {
    return join(map->reader.tw, name, strcspn(name, "."), "", "");
}

bool is_of_known_part(Map *map, const char *name, const Node *property) {
    return (strchr(name, '.') || is_class(property)) &&
           tw_declared(map->reader.tw, TW_SPACE_PART, part_of(map, name));
}

static void take_terrain(Map *map, const char *name, Node *property, void *terrain) {
    Reader *reader = &map->reader;
    if (!same(name, "terrain"))
        return;
    const char *value = lower_case(reader, property_value(property));
    bool known = tw_declared(reader->tw, TW_SPACE_TERRAIN, value);
    property->used = known || (!*value && !property->first);
    if (known)
        *(tw_name *)terrain = tw_intern(reader->tw, value);
    else if (!property->used && map->settings.strict)
        fail_at(reader, property,
                "the game has no terrain '%.60s'; name another, or add its [terrain] section",
                value);
    else if (!property->used)
        check_spelling(map, property, TW_SPACE_TERRAIN, value);
}

tw_name terrain_of(Map *map, const Node *node) {
    tw_ctx *tw = map->reader.tw;
    const char *name = class_of(&map->reader, node);
    tw_name terrain = tw_declared(tw, TW_SPACE_TERRAIN, name) ? tw_intern(tw, name) : 0;
    each_property(map, node, take_terrain, &terrain);
    return terrain;
}

static bool is_attribute(const char *name) {
    return same(name, "name") || same(name, "side") || same(name, "seat") || same(name, "facing") ||
           same(name, "visual");
}

static void put(Map *map, const char *name, Node *property, Override **overrides) {
    while (*overrides && !same((*overrides)->name, name))
        overrides = &(*overrides)->next;
    if (!*overrides)
        *overrides = tw_scratch(map->reader.tw, sizeof(Override));
    (*overrides)->name = name;
    (*overrides)->property = property;
    property->used = true;
}

/* As in a [kind], a visual must be declared. A seat and a side are checked by the spawning. */
static bool is_unknown_visual(Map *map, const char *name, const Node *property) {
    if (!same(name, "visual") && !same(name, "object.visual"))
        return false;
    const char *value = lower_case(&map->reader, property_value(property));
    if (!*value || same(value, "none") || tw_declared(map->reader.tw, TW_SPACE_VISUAL, value))
        return false;
    if (map->settings.strict)
        fail_at(&map->reader, property,
                "the game has no visual '%.60s'; name another, or set [tiled] strict = no", value);
    return true;
}

static void gather_for_object(Map *map, const char *name, Node *property, void *overrides) {
    bool strict = map->settings.strict;
    if (is_unknown_visual(map, name, property))
        return;
    if (is_attribute(name))
        put(map, join(map->reader.tw, "", 0, "object.", name), property, overrides);
    else if (is_of_known_part(map, name, property) || (strict && strchr(name, '.')))
        put(map, name, property, overrides);
    else if (strict && !same(name, "terrain"))
        fail_at(&map->reader, property,
                "the property '%.60s' names no field; write PART.FIELD, such as life.hp, or set "
                "[tiled] strict = no",
                name);
}

void gather_overrides(Map *map, const Node *node, Override **overrides) {
    if (node)
        each_property(map, node, gather_for_object, overrides);
}

static bool is_field(const Override *override) { return strchr(override->name, '.'); }

static void ensure_part(Map *map, tw_object object, const Override *override) {
    tw_ctx *tw = map->reader.tw;
    const tw_part part = {tw_intern(tw, part_of(map, override->name))};
    locate(&map->reader, override->property);
    if (!tw_has(tw, object, part))
        tw_add(tw, object, part);
}

/* Does what cannot be done by giving an object its values. */
static void complete(Map *map, tw_object object, const Override *override) {
    if (!is_field(override)) {
        ensure_part(map, object, override);
    } else if (has_reference(map, override)) {
        Link *link = tw_scratch(map->reader.tw, sizeof *link);
        *link = (Link){object, override, map->links};
        map->links = link;
    }
}

tw_object spawn_with(Map *map, const Node *node, tw_name kind, tw_cell cell,
                     const Override *overrides) {
    Reader *reader = &map->reader;
    size_t count = 0;
    for (const Override *each = overrides; each; each = each->next)
        count += is_field(each);
    tw_arg *values = tw_scratch(reader->tw, count * sizeof *values), *value = values;
    for (const Override *each = overrides; each; each = each->next) {
        if (is_field(each)) {
            value->name = each->name;
            read_value(map, each, false, &(value++)->value);
        }
    }
    if (reader->failed)
        return 0;
    locate(reader, node);
    tw_object object = reader->tw->world->spawn(reader->tw, kind, cell, values, count);
    reader->failed |= !object;
    for (const Override *each = overrides; each && tw_alive(reader->tw, object); each = each->next)
        complete(map, object, each);
    return object;
}

static void write_field(Map *map, tw_object object, const Override *override) {
    Reader *reader = &map->reader;
    tw_value value;
    tw_field field = read_value(map, override, true, &value);
    if (!reader->failed && tw_write(reader->tw, object, field, value) != TW_OK)
        fail_at(reader, override->property, "%s cannot be set to this; change or remove it",
                override->name);
}

/* A map has notes of its own, such as its author, which are no mistakes. */
static void gather_for_game(Map *map, const char *name, Node *property, void *overrides) {
    if (strchr(name, '.')
            ? map->settings.strict || tw_declared(map->reader.tw, TW_SPACE_FIELD, name)
            : is_of_known_part(map, name, property))
        put(map, name, property, overrides);
}

void override_game(Map *map) {
    Override *overrides = NULL;
    each_property(map, map->root, gather_for_game, &overrides);
    for (const Override *each = overrides; each && !map->reader.failed; each = each->next) {
        if (is_of_known_part(map, each->name, each->property))
            ensure_part(map, TW_GAME, each);
        if (is_field(each))
            write_field(map, TW_GAME, each);
    }
}

void link_references(Map *map) {
    for (const Link *link = map->links; link && !map->reader.failed; link = link->next)
        if (tw_alive(map->reader.tw, link->object))
            write_field(map, link->object, link->override);
}
