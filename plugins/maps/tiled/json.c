/* Tiled's JSON files into a document, in today's shape and in that from before Tiled 1.2. */
#include "document.h"

#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>

/* cJSON keeps no places. Objects are met in the order of their braces, so a scan finds the lines.
 */
typedef struct {
    Reader *reader;
    const char *at;
    int32_t line;
} Json;

static int32_t next_brace(Json *json) {
    for (bool quoted = false; *json->at; json->at++) {
        json->line += *json->at == '\n';
        quoted ^= *json->at == '"';
        if (quoted && *json->at == '\\')
            json->at++;
        else if (!quoted && *json->at == '{')
            break;
    }
    json->at += *json->at != '\0';
    return json->line;
}

static void skip(Json *json, const cJSON *value) {
    if (cJSON_IsObject(value))
        next_brace(json);
    for (const cJSON *child = value->child; child; child = child->next)
        skip(json, child);
}

typedef char Digits[40];

static const char *scalar_text(const cJSON *value, Digits digits) {
    if (!cJSON_IsNumber(value))
        return cJSON_IsString(value)  ? value->valuestring
               : cJSON_IsTrue(value)  ? "true"
               : cJSON_IsFalse(value) ? "false"
                                      : "";
    snprintf(digits, sizeof(Digits), "%.15g", value->valuedouble);
    char *comma = strchr(digits, ','); /* some locales' point */
    if (comma)
        *comma = '.';
    return digits;
}

static const char *type_of(const cJSON *object) {
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "type"));
    return type ? type : "";
}

/* The tag for the items of a list, or for an object; null if the plugin has no use for them. */
static const char *tag_under(const char *key, const cJSON *item) {
    static const char *const tags[][2] = {
        {"tilesets", "tileset"},    {"tileset", "tileset"},       {"tiles", "tile"},
        {"objects", "object"},      {"object", "object"},         {"chunks", "chunk"},
        {"properties", "property"}, {"tileoffset", "tileoffset"}, {"animation", "frame"}};
    if (same(key, "layers"))
        return same(type_of(item), "tilelayer") ? "layer" : type_of(item);
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
        if (same(key, tags[i][0]))
            return tags[i][1];
    return NULL;
}

typedef struct {
    const char *key;
    Node *node;
} Keyed;

typedef struct {
    Keyed *items; /* in the order of their keys */
    size_t count;
} Index;

static int by_key(const void *a, const void *b) {
    return strcmp(((const Keyed *)a)->key, ((const Keyed *)b)->key);
}

static bool has_each_key_once(Json *json, const Node *node, const cJSON *object) {
    Index keys = {tw_scratch(json->reader->tw, (size_t)cJSON_GetArraySize(object) * sizeof(Keyed)),
                  0};
    for (const cJSON *member = object->child; member; member = member->next)
        keys.items[keys.count++].key = member->string;
    qsort(keys.items, keys.count, sizeof(Keyed), by_key);
    for (size_t i = 1; i < keys.count; i++)
        if (same(keys.items[i].key, keys.items[i - 1].key))
            return fail_at(json->reader, node, "this %.40s has '%.40s' twice; keep one", node->tag,
                           keys.items[i].key);
    return true;
}

static void fill(Json *json, Node *node, const cJSON *object, int depth);

static Node *add_object(Json *json, Node *parent, const char *tag, const cJSON *object, int depth) {
    if (!tag || !cJSON_IsObject(object)) {
        skip(json, object);
        return NULL;
    }
    Node *node = add_node(json->reader, parent, tag, next_brace(json));
    if (depth < DEEPEST_NODE)
        fill(json, node, object, depth + 1);
    else
        fail_at(json->reader, node, "the objects are nested too deeply; flatten the groups");
    return node;
}

static void add_members(Json *json, Node *node, const cJSON *object, int depth);

/* The value of a property, of a member of a class, or of an item of a list. */
static void add_value(Json *json, Node *node, const cJSON *value, int depth) {
    Digits digits;
    if (depth >= DEEPEST_NODE) {
        fail_at(json->reader, node, "the properties are nested too deeply; flatten them");
    } else if (cJSON_IsObject(value)) {
        add_attribute(json->reader, node, "type", "class");
        add_members(json, node, value, depth + 1);
    } else if (cJSON_IsArray(value)) {
        add_attribute(json->reader, node, "type", "list");
        for (const cJSON *item = value->child; item; item = item->next)
            if (cJSON_IsObject(item))
                add_object(json, node, "item", item, depth);
            else
                add_value(json, add_node(json->reader, node, "item", node->line), item, depth + 1);
    } else {
        add_attribute(json->reader, node, "value", scalar_text(value, digits));
    }
}

/* Properties as the members of an object: an old file's, or those of a property of a class. */
static void add_members(Json *json, Node *node, const cJSON *object, int depth) {
    int32_t line = next_brace(json);
    for (const cJSON *member = object->child; member; member = member->next) {
        Node *property = add_node(json->reader, node, "property", line);
        add_attribute(json->reader, property, "name", member->string);
        add_value(json, property, member, depth);
    }
}

static Index index_tiles(Json *json, Node *tileset) {
    size_t count = 0;
    EACH_CHILD (tile, tileset, "tile")
        count++;
    Index tiles = {tw_scratch(json->reader->tw, count * sizeof(Keyed)), 0};
    for (Node *tile = tileset->first; tile; tile = tile->next)
        if (same(tile->tag, "tile"))
            tiles.items[tiles.count++] = (Keyed){text_of(tile, "id"), tile};
    qsort(tiles.items, tiles.count, sizeof(Keyed), by_key);
    return tiles;
}

static Node *tile_numbered(Json *json, Node *tileset, Index known, const char *id) {
    const Keyed *found =
        bsearch(&(Keyed){id, NULL}, known.items, known.count, sizeof(Keyed), by_key);
    if (found)
        return found->node;
    Node *tile = add_node(json->reader, tileset, "tile", json->line);
    add_attribute(json->reader, tile, "id", id);
    return tile;
}

/* An old tileset has its tiles, and apart from them their properties, in objects keyed by id. */
static void add_old_tiles(Json *json, Node *tileset, const cJSON *tiles, int depth) {
    const Index known = index_tiles(json, tileset);
    next_brace(json);
    for (const cJSON *tile = tiles->child; tile; tile = tile->next) {
        if (!cJSON_IsObject(tile)) {
            skip(json, tile);
        } else if (same(tiles->string, "tileproperties")) {
            add_members(json, tile_numbered(json, tileset, known, tile->string), tile, depth);
        } else {
            next_brace(json);
            fill(json, tile_numbered(json, tileset, known, tile->string), tile, depth + 1);
        }
    }
}

static void add_cells(Json *json, Node *node, const cJSON *data) {
    if (cJSON_IsString(data))
        add_text(json->reader, node, data->valuestring, strlen(data->valuestring));
    for (const cJSON *cell = data->child; cell; cell = cell->next) {
        Digits digits;
        const char *text =
            cJSON_IsNumber(cell) || cJSON_IsString(cell) ? scalar_text(cell, digits) : "?";
        add_text(json->reader, node, text, strlen(text));
        add_text(json->reader, node, ",", 1);
    }
    skip(json, data);
}

/* A polygon or polyline, with its points as TMX spells them. */
static void add_points(Json *json, Node *object, const cJSON *points) {
    Node *shape = add_node(json->reader, object, points->string, object->line);
    for (const cJSON *point = points->child; point; point = point->next) {
        for (int axis = 0; axis < 2; axis++) {
            Digits digits;
            const char *text =
                scalar_text(cJSON_GetObjectItemCaseSensitive(point, axis ? "y" : "x"), digits);
            add_text(json->reader, shape, text, strlen(text));
            add_text(json->reader, shape, axis ? " " : ",", 1);
        }
    }
    add_attribute(json->reader, shape, "points", shape->text ? shape->text : "");
    skip(json, points);
}

static void fill(Json *json, Node *node, const cJSON *object, int depth) {
    if (!has_each_key_once(json, node, object))
        return;
    for (const cJSON *member = object->child; member; member = member->next) {
        const char *key = member->string;
        Digits digits;
        if (same(key, "data"))
            add_cells(json, node, member);
        else if (same(key, "value"))
            add_value(json, node, member, depth);
        else if (same(key, "polygon") || same(key, "polyline"))
            add_points(json, node, member);
        else if (cJSON_IsArray(member))
            for (const cJSON *item = member->child; item; item = item->next)
                add_object(json, node, tag_under(key, item), item, depth);
        else if (cJSON_IsNull(member) && (same(key, "x") || same(key, "y")))
            add_attribute(json->reader, node, key, "null"); /* as JavaScript writes NaN; not 0 */
        else if (!cJSON_IsObject(member))
            add_attribute(json->reader, node, key, scalar_text(member, digits));
        else if (same(key, "properties"))
            add_members(json, node, member, depth);
        else if (same(key, "tiles") || same(key, "tileproperties"))
            add_old_tiles(json, node, member, depth);
        else
            add_object(json, node, tag_under(key, member), member, depth);
    }
}

void parse_json(Reader *reader, Node *holder, const char *text, const char *usual_tag) {
    const char *end = text;
    errno = 0;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    Json json = {reader, text, 1};
    if (root) {
        add_object(&json, holder, *type_of(root) ? type_of(root) : usual_tag, root, 0);
        cJSON_Delete(root);
        return;
    }
    if (errno == ENOMEM) {
        fail_at(reader, holder, "there is not enough memory to read it");
        return;
    }
    for (; text < end && text[0] && text[1]; text++)
        json.line += *text == '\n';
    fail_at(reader, &(Node){.file = holder->file, .line = json.line},
            "the JSON is broken; mend it, or save the file again in Tiled");
}
