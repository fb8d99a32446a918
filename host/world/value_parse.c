#include "world/directions.h"
#include "world/value_text.h"

#include <errno.h>

bool reading_fail(Reading *reading, const char *format, ...) {
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&text, format, args);
    va_end(args);
    reading->error = arena_take_text(reading->arena, &text);
    return false;
}

bool cell_parse(const char *text, tw_cell *cell) {
    int32_t numbers[3] = {0};
    size_t count = 0;
    for (char *end; count < 3 && is_digit(text[*text == '-']); text = end + 1) {
        long long number = strtoll(text, &end, 10);
        long long limit = count < 2 ? 1 << 23 : 1 << 15;
        if (number >= limit || number < -limit)
            return false;
        numbers[count++] = (int32_t)number;
        if (*end != ',') {
            *cell = (tw_cell){numbers[0], numbers[1], numbers[2]};
            return !*end && count >= 2;
        }
    }
    return false;
}

static bool parse_kind_at(Reading *reading, const char *text, const char *at, tw_object *object) {
    const World *world = reading->world;
    const char *name = arena_slice(reading->arena, text, (size_t)(at - text));
    const Kind *kind = catalog_find(world->catalog, TW_SPACE_KIND, name);
    tw_cell cell;
    if (!kind)
        return reading_fail(reading, "%s",
                            catalog_unknown(world->catalog, reading->arena, TW_SPACE_KIND, name));
    if (!cell_parse(at + 1, &cell))
        return reading_fail(reading, "'%s' is no cell; write X,Y or X,Y,LEVEL", at + 1);
    const GridCell *found = world_cell(world, cell);
    EACH_IN_RING (slot, world, found ? found->first : 0) {
        const Kind *own =
            catalog_get(world->catalog, TW_SPACE_KIND, world_label(world, slot, ATTR_KIND));
        *object = handle_at(world, slot);
        if (own && name_list_has(&own->lineage, kind->decl.id))
            return true;
    }
    return reading_fail(reading, "there is no %s at %s; 'find kind=%s' lists them", name, at + 1,
                        name);
}

tw_object handle_parse(const Words *numbers) {
    int64_t slot;
    int64_t generation = 1;
    if (numbers->count < 1 || numbers->count > 2 || !parse_integer(numbers->items[0], &slot) ||
        (numbers->count == 2 && !parse_integer(numbers->items[1], &generation)) || slot < 0 ||
        slot >= MOST_OBJECTS || generation < 1 || generation >= DEAD)
        return 0;
    return generation << 32 | slot;
}

static bool parse_id(Reading *reading, const char *text, const char *mark, tw_object *object) {
    const Words numbers = split(reading->arena, mark + 1, ":");
    *object = handle_parse(&numbers);
    if (!*object)
        return reading_fail(reading, "'%s' is no object's id; use one that 'find' prints", text);
    return world_alive(reading->world, *object) ||
           reading_fail(reading, "%s does not exist any more; 'find' lists what does", text);
}

bool object_parse(Reading *reading, const char *text, tw_object *object) {
    const World *world = reading->world;
    if (!world)
        return reading_fail(reading, "'%s' cannot be named before the game starts; write 'none'",
                            text);
    if (strchr(text, '@'))
        return parse_kind_at(reading, text, strchr(text, '@'), object);
    if (strchr(text, '#'))
        return parse_id(reading, text, strchr(text, '#'), object);
    const Names *names = &reading->pool->names;
    *object = world_named(world, names_find(names, text));
    if (!*object)
        *object =
            world_named(world, names_find(names, lower_case(arena_string(reading->arena, text))));
    if (*object)
        return true;
    Nearest nearest = {.wrong = text};
    EACH_SLOT (slot, &world->alive)
        if (world_label(world, slot, ATTR_NAME))
            nearest_offer(&nearest, names_text(names, world_label(world, slot, ATTR_NAME)));
    return reading_fail(reading, "no object is called '%s'; %s", text,
                        nearest_hint(&nearest, reading->arena,
                                     "give a name, KIND@X,Y or an id that 'find' prints"));
}

static bool parse_fixed(const char *text, tw_value *value) {
    bool negative = *text == '-';
    text += negative || *text == '+';
    int64_t whole = 0;
    int64_t fraction = 0;
    int64_t scale = 1;
    bool digits = is_digit(*text);
    for (; is_digit(*text); text++)
        whole = LESSER(whole * 10 + (*text - '0'), INT32_MAX);
    for (text += *text == '.'; is_digit(*text); text++, digits = true) {
        if (scale < 1000000000) {
            fraction = fraction * 10 + (*text - '0');
            scale *= 10;
        }
    }
    *value = (whole * TW_ONE + (fraction * TW_ONE + scale / 2) / scale) * (negative ? -1 : 1);
    return digits && !*text;
}

bool parse_bool(const char *text, tw_value *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *value = (tw_value)(i % 2);
        if (strcasecmp(words[i], text) == 0)
            return true;
    }
    return false;
}

static bool parse_colour(const char *text, tw_value *value) {
    const char *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    tw_value bits = length <= 6 ? strtol(digits, NULL, 16) : 0;
    *value = length == 3 ? ((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11 : bits;
    return !digits[length] && (length == 3 || length == 6);
}

static bool parse_unsigned(const char *text, tw_value *value) {
    char *end;
    errno = 0;
    *value = (tw_value)strtoull(text, &end, 10);
    return is_digit(*text) && !errno && !*end;
}

/* Also names what is likely to be there by mistake, and may be invisible. */
static bool refuse_value(Reading *reading, const Field *field, const char *text,
                         const char *wanted) {
    const char *note = "";
    uint32_t code = 0;
    for (const char *at = text; *at && !*note; at++) {
        if (at > text && (*at == ';' || *at == '#' || after_prefix(at, "//")))
            note = " (start a comment with ' # ')";
        else if ((uint8_t)*at >= 0x80 && utf8_read(at, &code))
            note = arena_format(reading->arena, " (it holds the character U+%04X)", code);
    }
    return reading_fail(reading, "%s cannot be '%s'%s; give %s", field->name, text, note, wanted);
}

static bool parse_number(Reading *reading, const Field *field, const char *text, tw_value *value) {
    bool read = field->type == TW_FIXED    ? parse_fixed(text, value)
                : field->type == TW_UINT64 ? parse_unsigned(text, value)
                                           : parse_integer(text, value);
    if (read && *value >= field->min && *value <= field->max)
        return true;
    const bool all_bits = field->type == TW_UINT64;
    const char *least = value_text(reading->arena, reading->pool, field, all_bits ? 0 : field->min);
    const char *most = value_text(reading->arena, reading->pool, field, all_bits ? -1 : field->max);
    const char *sort =
        field->type == TW_FIXED ? "number, with a point for decimals," : "whole number";
    return refuse_value(reading, field, text,
                        arena_format(reading->arena, "a %s from %s to %s", sort, least, most));
}

static bool parse_items(Reading *reading, const Field *field, IniOp op, const char *text,
                        tw_value *value) {
    Field item_field = *field;
    item_field.type = field->item_type;
    tw_list list = op == INI_SET ? (tw_list){0} : tw_to_list(*value);
    Words items = split_list(reading->arena, is_none(text) ? "" : text);
    EACH (each, items) {
        tw_value item;
        if (!value_parse(reading, &item_field, *each, &item))
            return false;
        if (op != INI_REMOVE)
            list = list_push(reading->pool, list, item);
        for (int64_t at; op == INI_REMOVE && (at = list_find(reading->pool, list, item)) >= 0;)
            list = list_splice(reading->pool, list, (uint32_t)at, 1, NULL, 0);
    }
    *value = tw_from_list(list);
    return true;
}

/* With no world it is content that is being read, whose names a plugin may keep anywhere. */
tw_name reading_intern(const Reading *reading, const char *text) {
    Names *names = &reading->pool->names;
    return reading->world ? names_intern_temporary(names, text) : names_intern(names, text);
}

bool value_parse(Reading *reading, const Field *field, const char *text, tw_value *value) {
    bool none = !*text || is_none(text);
    const char *wanted;
    tw_cell cell = TW_NOWHERE;
    tw_object object = 0;
    bool ok;
    switch (field->type) {
    case TW_LIST: return parse_items(reading, field, INI_SET, text, value);
    case TW_TEXT: *value = reading_intern(reading, text); return true;
    case TW_OBJECT:
        ok = none || object_parse(reading, text, &object);
        *value = object;
        return ok;
    case TW_BOOL:
        ok = parse_bool(text, value);
        wanted = "true or false";
        break;
    case TW_COLOUR:
        *value = TW_NO_COLOUR;
        ok = none || parse_colour(text, value);
        wanted = "#rrggbb or #rgb";
        break;
    case TW_CELL:
        ok = none || strcasecmp(text, "nowhere") == 0 || cell_parse(text, &cell);
        *value = tw_from_cell(cell);
        wanted = "X,Y or X,Y,LEVEL";
        break;
    case TW_DIRECTION:
        *value = compass_direction(reading->world ? reading->world->geometry : CONTENT_GEOMETRY,
                                   compass_named(text));
        ok = none || *value;
        wanted = "a direction, such as left or up-right";
        break;
    case TW_NAME:
        /* A size starts with a digit, and is checked where it is set. */
        ok = none || is_identifier(text) || field->path == ATTR_SIZE;
        *value = none || !ok
                     ? 0
                     : reading_intern(reading, lower_case(arena_string(reading->arena, text)));
        wanted = "one word of letters, digits, '_' and '-'";
        break;
    default: return parse_number(reading, field, text, value);
    }
    return ok || refuse_value(reading, field, text, wanted);
}

bool field_assign(Reading *reading, const Field *field, void *row, IniOp op, const char *text) {
    tw_value value = field_load(field, row, 0);
    if (op != INI_SET && field->type != TW_LIST)
        return reading_fail(reading, "%s is no list, so '%s' does not apply; use '='", field->name,
                            ini_op_text(op));
    if (field->type == TW_LIST) {
        if (!parse_items(reading, field, op, text, &value))
            return false;
        field_store(field, row, 0, value);
        return true;
    }
    Words values = {&text, 1, 1};
    if (field->length > 1)
        values = field->type == TW_CELL ? split_list(reading->arena, text)
                                        : split(reading->arena, text, ",");
    if (values.count != 1 && values.count != field->length)
        return reading_fail(reading, "%s has %u elements, not %zu; give them all, or one for all",
                            field->name, field->length, values.count);
    for (uint32_t i = 0; i < field->length; i++) {
        if (!value_parse(reading, field, values.items[values.count > 1 ? i : 0], &value))
            return false;
        field_store(field, row, i, value);
    }
    return true;
}
