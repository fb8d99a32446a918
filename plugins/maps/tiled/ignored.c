/* The list of what a map says to no effect, so that nothing is dropped in silence. */
#include "map.h"

#include <stdlib.h>

static const char *joined(Map *map, const char *a, const char *between, const char *b) {
    return join(map->reader.tw, a, strlen(a), between, b);
}

/* As one would look for it in the editor, and alike for TMX and JSON. */
static const char *label_of(Map *map, const Node *node) {
    if (same(node->tag, "map"))
        return "map";
    if (same(node->tag, "tile"))
        return joined(map, joined(map, "tile", " ", text_of(node, "id")), " of ",
                      label_of(map, node->parent));
    if (same(node->tag, "object"))
        return node->file ? joined(map, "template", " ", node->file)
                          : joined(map, "object", " ", text_of(node, "id"));
    return joined(map, same(node->tag, "tileset") ? "tileset" : "layer", " ",
                  text_of(node, "name"));
}

void ignore(Map *map, const Node *node, const char *what, const char *name) {
    while (same(node->tag, "property") || same(node->tag, "item") || same(node->tag, "chunk"))
        node = node->parent;
    Ignored *ignored = tw_scratch(map->reader.tw, sizeof *ignored);
    *ignored = (Ignored){joined(map, label_of(map, node), ": ", joined(map, what, "", name)),
                         map->ignored};
    map->ignored = ignored;
}

static void check_property(Map *map, const char *name, Node *property, void *unused) {
    (void)unused;
    if (property->used)
        return;
    if (map->settings.strict && is_of_known_part(map, name, property))
        fail_at(&map->reader, property,
                "the property '%.60s' sets nothing here; move it to the map or to an object whose "
                "class is a kind, or set [tiled] strict = no",
                name);
    ignore(map, property, "", name);
}

static bool may_name_terrain(const Node *node) {
    return same(node->tag, "tile") || same(node->tag, "layer") || same(node->tag, "group");
}

static bool class_has_effect(Map *map, const Node *node, const char *name) {
    tw_ctx *tw = map->reader.tw;
    bool tile = same(node->tag, "tile");
    return same(node->tag, "object") || /* or else it is among the skipped */
           (tile && tw_declared(tw, TW_SPACE_KIND, name)) ||
           (may_name_terrain(node) && tw_declared(tw, TW_SPACE_TERRAIN, name));
}

static void check_node(Map *map, const Node *node) {
    const char *name = class_of(&map->reader, node), *mode = text_of(node, "mode");
    if (*name && !class_has_effect(map, node, name)) {
        ignore(map, node, "the class ", name);
        if (may_name_terrain(node))
            check_spelling(map, node, TW_SPACE_TERRAIN, name);
        if (same(node->tag, "tile"))
            check_spelling(map, node, TW_SPACE_KIND, name);
    }
    if (*mode && !same(mode, "normal"))
        ignore(map, node, "the blend mode ", mode);
    each_property(map, node, check_property, NULL);
}

/* The map, a layer or an object, with the layers and objects in it. */
static void check_tree(Map *map, const Node *node) {
    check_node(map, node);
    for (const Node *child = node->first; child; child = child->next)
        if (same(child->tag, "layer") || same(child->tag, "group") ||
            same(child->tag, "objectgroup") || same(child->tag, "imagelayer") ||
            same(child->tag, "object"))
            check_tree(map, child);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* In the order of the alphabet, since TMX and JSON differ in theirs. */
static void store(Map *map) {
    tw_ctx *tw = map->reader.tw;
    size_t count = 0;
    for (const Ignored *each = map->ignored; each; each = each->next)
        count++;
    const char **texts = tw_scratch(tw, count * sizeof *texts), **end = texts;
    for (const Ignored *each = map->ignored; each; each = each->next)
        *end++ = each->text;
    qsort(texts, count, sizeof *texts, compare_texts);
    for (size_t i = 0; i < count; i++)
        if (!i || !same(texts[i], texts[i - 1]))
            map->scenery.ignored = tw_push(tw, map->scenery.ignored, tw_intern(tw, texts[i]));
}

void list_ignored(Map *map) {
    check_tree(map, map->root);
    for (const Template *template = map->templates; template; template = template->next)
        check_node(map, template->object);
    for (const Tileset *tileset = map->all_tilesets; tileset; tileset = tileset->next) {
        check_node(map, tileset->node);
        EACH_CHILD (tile, tileset->node, "tile")
            if (tile->used)
                check_node(map, tile);
    }
    store(map);
}
