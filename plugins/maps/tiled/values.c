/* A property's value as a field's. The field's type decides how it is read, since in JSON the
 * members of a class have no types of their own. */
#include "map.h"

#include <inttypes.h>
#include <stdio.h>

/* What a property, or an item of a list, is read for. */
typedef struct {
    Map *map;
    const char *field;
    tw_type type; /* for a list, of its items */
    bool is_list;
} Target;

static Target target_of(Map *map, const char *field) {
    tw_ctx *tw = map->reader.tw;
    const char *part = part_of(map, field), *member = field + strlen(part) + 1;
    tw_type type = tw_type_of(tw, TW_SPACE_PART, part, member);
    if (type != TW_LIST)
        return (Target){map, field, type, false};
    member = join(tw, member, strlen(member), "", "[]");
    return (Target){map, field, tw_type_of(tw, TW_SPACE_PART, part, member), true};
}

static bool has_type(const Node *node, const char *type) {
    return same(text_of(node, "type"), type);
}

static bool is_reference(const Target *target, const Node *node) {
    const char *text = property_value(node);
    return has_type(node, "object") || ((target->type == TW_OBJECT || target->type == TW_CELL) &&
                                        *text && !text[strspn(text, "0123456789")]);
}

bool has_reference(Map *map, const Override *override) {
    const Target target = target_of(map, override->name);
    EACH_CHILD (item, override->property, "item")
        if (is_reference(&target, item))
            return true;
    return is_reference(&target, override->property);
}

/* A field for an object gets the one referred to; a field for a cell gets its cell. */
static tw_value follow(const Target *target, const Node *node) {
    Reader *reader = &target->map->reader;
    int32_t id = integer_of(reader, node, "value", 0, 0);
    const Object *other = id ? object_with_id(target->map, id) : NULL;
    const tw_cell cell = other ? cell_of(&target->map->layout, other) : TW_NOWHERE;
    tw_object object = other ? other->spawned : 0;
    if (id && (target->type == TW_OBJECT ? !object : cell.level < 0))
        fail_at(reader, node, "%s refers to object %d, which is not in the game; choose another",
                target->field, id);
    return target->type == TW_OBJECT ? object : tw_from_cell(cell);
}

/* Tiled writes #AARRGGBB, and a colour that was never chosen as nothing or as #00000000. */
static const char *without_alpha(const Target *target, const Node *node, const char *text) {
    if (*text != '#' || strlen(text) != 9)
        return text;
    uint32_t colour = colour_of(&target->map->reader, node, "value", 0);
    if (colour && colour >> 24 != 0xff)
        ignore(target->map, node, "the opacity of ", target->field);
    return colour ? text + 3 : "none";
}

/* Tiled writes a million as 1e+06 in TMX, and in full in JSON. */
static const char *without_exponent(tw_ctx *tw, const char *text) {
    enum { ROOM = 32, BILLION = 1000000000 };
    double number;
    const char *end = strpbrk(text, "eE") ? scan_number(text, &number) : NULL;
    if (!end || *end || !(fabs(number) < 9e9))
        return text;
    int64_t billionths = llround(fabs(number) * BILLION);
    char *plain = tw_scratch(tw, ROOM);
    int length = snprintf(plain, ROOM, "%s%" PRId64 ".%09" PRId64, number < 0 ? "-" : "",
                          billionths / BILLION, billionths % BILLION);
    while (plain[length - 1] == '0')
        length--;
    plain[length - (plain[length - 1] == '.')] = '\0';
    return plain;
}

/* As it would be written in INI. */
static const char *spelling_of(const Target *target, const Node *node) {
    Reader *reader = &target->map->reader;
    const char *text = property_value(node);
    bool is_words = target->type == TW_TEXT || target->type == TW_NAME;
    bool is_member = same(node->tag, "property") && same(node->parent->tag, "property");
    if (target->type == TW_COLOUR)
        return without_alpha(target, node, text);
    if (has_type(node, "file") && !is_member && node->file)
        return clean_path(reader, path_from(reader, node, text));
    return !is_words || has_type(node, "float") ? without_exponent(reader->tw, text) : text;
}

static tw_field parse(const Target *target, const Node *node, const char *text, tw_value *value) {
    Reader *reader = &target->map->reader;
    locate(reader, node);
    tw_field field = tw_parse_field(reader->tw, target->field, text, value);
    reader->failed |= !field.id;
    return field;
}

static tw_value read_item(const Target *target, const Node *item) {
    Reader *reader = &target->map->reader;
    tw_value value = 0;
    if (item->first || has_type(item, "list") || has_type(item, "class"))
        return fail_at(reader, item, "an item of %s cannot be a list or a class; give plain values",
                       target->field);
    if (is_reference(target, item))
        return follow(target, item);
    const char *text = spelling_of(target, item);
    if (target->type == TW_TEXT)
        return tw_intern(reader->tw, text);
    if (parse(target, item, text, &value).id && tw_to_list(value).count != 1)
        fail_at(reader, item, "an item of %s cannot be '%.40s'; give each item one value",
                target->field, text);
    return reader->failed ? 0 : tw_item(reader->tw, tw_to_list(value), 0);
}

static tw_value read_list(const Target *target, const Node *property) {
    Reader *reader = &target->map->reader;
    tw_list list = {0};
    if (!has_type(property, "list")) {
        tw_value only = follow(target, property);
        bool unset = only == (target->type == TW_CELL ? tw_from_cell(TW_NOWHERE) : 0);
        return tw_from_list(unset ? list : tw_push(reader->tw, list, only));
    }
    for (const Node *item = property->first; item && !reader->failed; item = item->next)
        list = tw_push(reader->tw, list, read_item(target, item));
    return tw_from_list(list);
}

tw_field read_value(Map *map, const Override *override, bool placed, tw_value *value) {
    const Target target = target_of(map, override->name);
    const Node *property = override->property;
    bool listed = has_type(property, "list"), refers = has_reference(map, override);
    if (target.type && (has_type(property, "class") || (listed && !target.is_list)))
        fail_at(&map->reader, property, "%s holds no %s; change the type", target.field,
                text_of(property, "type"));
    if (target.type && refers && target.type != TW_OBJECT && target.type != TW_CELL)
        fail_at(&map->reader, property, "%s holds no object or cell; change the type",
                target.field);
    const tw_field field =
        parse(&target, property, listed || refers ? "none" : spelling_of(&target, property), value);
    if (!map->reader.failed && (refers ? placed : listed))
        *value = target.is_list ? read_list(&target, property) : follow(&target, property);
    return field;
}
