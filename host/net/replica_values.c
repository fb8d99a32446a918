/* Reading the values in a server's messages, none of which is trusted. */
#include "net/replica.h"
#include "world/value_text.h"

#include <math.h>

enum { MOST_NAMES = 1 << 17, LONGEST_TEXT = 4096, MOST_DECLARED = 4096 };

const char *json_as_text(Arena *arena, const cJSON *item) {
    Text text = {0};
    text_printable(&text, cJSON_IsString(item) ? item->valuestring : "");
    return arena_take_text(arena, &text);
}

const char *json_get_text(Arena *arena, const cJSON *object, const char *key) {
    return json_as_text(arena, json_get(object, key));
}

static int64_t whole(double number) { return llround(fmax(fmin(number, 9e18), -9e18)); }

int64_t json_as_integer(const cJSON *item) {
    return cJSON_IsNumber(item) ? whole(item->valuedouble) : 0;
}

static bool read_object(Arena *arena, const char *text, tw_value *value) {
    const Words numbers = split(arena, text, "#:");
    *value = numbers.count == 2 ? handle_parse(&numbers) : 0;
    return *value != 0;
}

static bool read_name(Replica *replica, const char *text, tw_value *value) {
    Names *names = &replica->match->pool->names;
    if (names->live.count > MOST_NAMES)
        replica->problem = "too many names";
    if (replica->problem || strlen(text) > LONGEST_TEXT)
        return false;
    *value = names_intern_temporary(names, text);
    return true;
}

static bool read_word(Replica *replica, const Field *field, const cJSON *item, tw_value *value) {
    CLEANUP(arena_free) Arena arena = {0};
    Reading reading = {replica->match->pool, &match_engine(replica->match)->world, .arena = &arena};
    const char *text = json_as_text(&arena, item);
    tw_type type = field->type;
    return type == TW_OBJECT                    ? read_object(&arena, text, value)
           : type == TW_NAME || type == TW_TEXT ? read_name(replica, text, value)
                                                : value_parse(&reading, field, text, value);
}

static tw_list with_items(Replica *replica, tw_list list, tw_type type, const cJSON *items) {
    EACH_JSON (item, items)
        list = list_push(replica->match->pool, list, replica_as(replica, type, item));
    return list;
}

static tw_list with_kept(Pool *pool, tw_list list, tw_list old, int64_t from, int64_t end) {
    return from == end ? list
                       : list_splice(pool, list, list.count, 0, list_items(pool, old) + from,
                                     (uint32_t)(end - from));
}

bool replica_splice(Replica *replica, const Field *field, const cJSON *edits, tw_value *list) {
    if (field->type != TW_LIST)
        return false;
    Pool *pool = replica->match->pool;
    const tw_list old = tw_to_list(*list);
    tw_list now = {0};
    int64_t passed = 0;
    EACH_JSON (edit, edits) {
        int64_t index = json_as_integer(cJSON_GetArrayItem(edit, 0));
        int64_t drop = json_as_integer(cJSON_GetArrayItem(edit, 1));
        if (index < passed || drop < 0 || drop > old.count - index)
            return false;
        now = with_kept(pool, now, old, passed, index);
        now = with_items(replica, now, field->item_type, cJSON_GetArrayItem(edit, 2));
        passed = index + drop;
    }
    now = with_kept(pool, now, old, passed, old.count);
    if (now.count > MOST_OBJECTS)
        replica->problem = "too long a list";
    *list = tw_from_list(now);
    return !replica->problem;
}

uint32_t replica_unpack(Replica *replica, tw_type type, const cJSON *change,
                        tw_value values[MOST_LETTERS]) {
    tw_value legend[LONGEST_LEGEND];
    int known = 0;
    EACH_JSON (item, json_get(change, "legend"))
        if (known < LONGEST_LEGEND)
            legend[known++] = replica_as(replica, type, item);
    const char *letters = cJSON_GetStringValue(json_get(change, "letters"));
    uint32_t count = 0;
    for (; letters && letters[count]; count++) {
        const int place = letters[count] - 'a';
        if (count == MOST_LETTERS || place < 0 || place >= known)
            return 0;
        values[count] = legend[place];
    }
    return count;
}

bool replica_append(Replica *replica, const Field *field, const cJSON *change, tw_value *list) {
    if (field->type != TW_LIST)
        return false;
    tw_value items[MOST_LETTERS];
    const uint32_t count = replica_unpack(replica, field->item_type, change, items);
    const tw_list old = tw_to_list(*list);
    if (old.count + count > MOST_OBJECTS)
        replica->problem = "too long a list";
    *list = tw_from_list(list_splice(replica->match->pool, old, old.count, 0, items, count));
    return !replica->problem;
}

static tw_value nothing(tw_type type) {
    return type == TW_CELL ? NOWHERE : type == TW_COLOUR ? TW_NO_COLOUR : 0;
}

bool replica_value(Replica *replica, const Field *field, const cJSON *item, tw_value *value) {
    *value = nothing(field->type);
    if (field->type == TW_LIST) {
        *value = tw_from_list(with_items(replica, (tw_list){0}, field->item_type, item));
        return cJSON_IsArray(item);
    }
    if (type_is_integer(field->type) || field->type == TW_FIXED) {
        if (!cJSON_IsNumber(item))
            return false;
        *value = whole(item->valuedouble * (field->type == TW_FIXED ? TW_ONE : 1));
        /* The server's copy of the game may allow a wider range than this one. */
        const Field any = field_of_type(field->name, field->type);
        return field_holds(replica->match->pool, &any, *value);
    }
    if (field->type == TW_BOOL) {
        *value = cJSON_IsTrue(item) != 0;
        return cJSON_IsBool(item);
    }
    return cJSON_IsNull(item) || (cJSON_IsString(item) && read_word(replica, field, item, value));
}

tw_value replica_as(Replica *replica, tw_type type, const cJSON *item) {
    const Field field = field_of_type("value", type);
    tw_value value;
    return replica_value(replica, &field, item, &value) ? value : nothing(type);
}

tw_value replica_get(Replica *replica, const cJSON *object, const char *key, tw_type type) {
    return replica_as(replica, type, json_get(object, key));
}

tw_name replica_name(Replica *replica, const cJSON *object, const char *key) {
    return (tw_name)replica_get(replica, object, key, TW_NAME);
}

void *replica_declare(Replica *replica, tw_space space, tw_name name, size_t size) {
    Catalog *catalog = replica->match->state->catalog;
    void *known = catalog_get(catalog, space, name);
    if (known || !is_identifier(catalog_text(catalog, name)) ||
        catalog_nth(catalog, space, MOST_DECLARED))
        return known;
    return catalog_insert(catalog, space, catalog_text(catalog, name), size);
}

Geometry replica_geometry(const cJSON *message) {
    const int64_t neighbours = json_as_integer(json_get(message, "neighbours"));
    const char *stagger = cJSON_GetStringValue(json_get(message, "stagger"));
    if (neighbours == SQUARE_4 || neighbours == SQUARE_8)
        return (Geometry)neighbours;
    return stagger ? stagger_named(stagger) : NO_GEOMETRY;
}
