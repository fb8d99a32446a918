/* A document written out as it was parsed, with its cells unpacked, so that reading it takes only
 * cJSON. A web export holds these in place of Tiled's files, and so do the saves made in it.
 * A node is [TAG, LINE, TEXT_LINE, {ATTRIBUTES}, TEXT or null, CHILD...]. */
#include "cells.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>

#define OPENING "{\"turnwise_tree\":"

bool is_tree(const char *text) { return strncmp(text, OPENING, strlen(OPENING)) == 0; }

static bool is_line(const cJSON *number) {
    return cJSON_IsNumber(number) && number->valueint >= 0 && number->valueint <= LARGEST_NUMBER;
}

static bool read_node(Reader *reader, Node *parent, const cJSON *array, int depth) {
    const cJSON *tag = cJSON_GetArrayItem(array, 0), *line = cJSON_GetArrayItem(array, 1);
    const cJSON *text_line = cJSON_GetArrayItem(array, 2);
    const cJSON *attributes = cJSON_GetArrayItem(array, 3), *text = cJSON_GetArrayItem(array, 4);
    if (depth > DEEPEST_NODE + 2 || !cJSON_IsString(tag) || !is_line(line) || !is_line(text_line) ||
        !cJSON_IsObject(attributes) || !text)
        return false;
    Node *node = add_node(reader, parent, tag->valuestring, line->valueint);
    node->text_line = text_line->valueint;
    for (const cJSON *attribute = attributes->child; attribute; attribute = attribute->next) {
        if (!cJSON_IsString(attribute))
            return false;
        add_attribute(reader, node, attribute->string, attribute->valuestring);
    }
    if (cJSON_IsString(text))
        add_text(reader, node, text->valuestring, strlen(text->valuestring));
    for (const cJSON *child = text->next; child; child = child->next)
        if (!read_node(reader, node, child, depth + 1))
            return false;
    return true;
}

void parse_tree(Reader *reader, Node *holder, const char *text) {
    cJSON *root = cJSON_Parse(text);
    if (!root || !read_node(reader, holder, root->child, 0))
        fail_at(reader, holder, "this exported map is damaged; export the game again");
    cJSON_Delete(root);
}

/* These write into the text of a node that belongs to no document. */

static void put(Reader *reader, Node *out, const char *text) {
    add_text(reader, out, text, strlen(text));
}

static void put_string(Reader *reader, Node *out, const char *text) {
    put(reader, out, "\"");
    for (; *text; text++) {
        char escape[sizeof "\\u0000"] = {*text};
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
        put(reader, out, escape);
    }
    put(reader, out, "\"");
}

/* A node lists its attributes last first, and reading adds them in the order written. */
static void put_attributes(Reader *reader, Node *out, const Node *node) {
    Node reversed = {0};
    for (const Attribute *each = node->attributes; each; each = each->next)
        add_attribute(reader, &reversed, each->name, each->value);
    for (const Attribute *each = reversed.attributes; each; each = each->next) {
        put_string(reader, out, each->name);
        put(reader, out, ":");
        put_string(reader, out, each->value);
        put(reader, out, each->next ? "," : "");
    }
}

static void put_node(Reader *reader, Node *out, const Node *node) {
    char lines[32];
    snprintf(lines, sizeof lines, ",%" PRId32 ",%" PRId32 ",{", node->line, node->text_line);
    put(reader, out, "[");
    put_string(reader, out, node->tag);
    put(reader, out, lines);
    put_attributes(reader, out, node);
    put(reader, out, node->text ? "}," : "},null");
    if (node->text)
        put_string(reader, out, node->text);
    for (const Node *child = node->first; child; child = child->next) {
        put(reader, out, ",");
        put_node(reader, out, child);
    }
    put(reader, out, "]");
}

/* `holder` is the layer, or one of its chunks. */
static void rewrite_cells(Reader *reader, const Node *root, const Node *layer, Node *holder) {
    if (!holder->text || !holder->text[strspn(holder->text, " \t\n")])
        return;
    const size_t count =
        (size_t)integer_of(reader, holder, "width", 1, integer_of(reader, root, "width", 0, 0)) *
        (size_t)integer_of(reader, holder, "height", 1, integer_of(reader, root, "height", 0, 0));
    const uint32_t *gids = read_cells(reader, layer, holder, count);
    Node csv = {0};
    for (size_t i = 0; gids && i < count; i++) {
        char gid[16];
        snprintf(gid, sizeof gid, "%" PRIu32 ",", gids[i]);
        put(reader, &csv, gid);
    }
    holder->text = csv.text;
}

static void rewrite_layers(Reader *reader, const Node *root, const Node *group) {
    EACH_CHILD (inner, group, "group")
        rewrite_layers(reader, root, inner);
    EACH_CHILD (layer, group, "layer") {
        if (!same(text_of(layer, "encoding"), "base64"))
            continue;
        EACH_CHILD (chunk, layer, "chunk")
            rewrite_cells(reader, root, layer, chunk);
        rewrite_cells(reader, root, layer, layer);
        add_attribute(reader, layer, "encoding", "csv");
    }
}

const char *convert_to_tree(tw_ctx *tw, const tw_map *map, const char *file) {
    Reader reader = {.tw = tw, .file = file};
    const char *text = file ? tw_map_file(tw, file) : map->text;
    /* A tileset or a template in JSON has no cells, so it needs nothing that the web lacks. */
    if (!text || (file && text[strspn(text, " \t\n")] == '{'))
        return NULL;
    const Node *root = read_document(&reader, file, text, file ? NULL : "map");
    if (!root)
        return NULL;
    if (!file)
        rewrite_layers(&reader, root, root);
    Node out = {0};
    put(&reader, &out, OPENING);
    put_node(&reader, &out, root);
    put(&reader, &out, "}\n");
    return out.text;
}
