/* Tilesets, embedded or in files of their own, and the tiles that gids stand for. */
#include "map.h"

#include <stdlib.h>

tw_name terrain_of(Map *map, const Node *node) {
    Reader *reader = &map->reader;
    EACH_CHILD (property, node, "property") {
        if (!same(text_of(property, "name"), "terrain"))
            continue;
        const char *name = lower_case(reader, property_value(property));
        if (tw_declared(reader->tw, TW_SPACE_TERRAIN, name))
            return tw_intern(reader->tw, name);
        if (*name && map->settings.strict)
            fail_at(reader, property,
                    "the game has no terrain '%.60s'; name another, or add its [terrain] section",
                    name);
    }
    const char *name = class_of(reader, node);
    return tw_declared(reader->tw, TW_SPACE_TERRAIN, name) ? tw_intern(reader->tw, name) : 0;
}

int32_t add_sheet(Map *map, const Node *node, Sheet sheet) {
    Reader *reader = &map->reader;
    Scenery *scenery = &map->scenery;
    uint32_t key = colour_of(reader, node, "transparentcolor", 0);
    sheet.key = key ? (int32_t)(key & 0xffffff) : -1;
    push_record(reader->tw, &scenery->sheets, &sheet, MEMBERS(Sheet));
    const char *path = path_from(reader, node, text_of(node, "image"));
    scenery->images = tw_push(reader->tw, scenery->images, tw_intern(reader->tw, path));
    return (int32_t)scenery->images.count - 1;
}

static int compare_tiles(const void *a, const void *b) {
    return ((const Tile *)a)->id - ((const Tile *)b)->id;
}

static void read_tiles(Map *map, Tileset *tileset) {
    Reader *reader = &map->reader;
    size_t count = 0;
    EACH_CHILD (node, tileset->node, "tile")
        count++;
    tileset->tiles = tw_scratch(reader->tw, count * sizeof(Tile));
    EACH_CHILD (node, tileset->node, "tile") {
        const char *name = class_of(reader, node);
        Tile *tile = &tileset->tiles[tileset->tile_count++];
        *tile = (Tile){.id = integer_of(reader, node, "id", 0, -1), .sheet = -1, .node = node};
        tile->terrain = terrain_of(map, node);
        if (tw_declared(reader->tw, TW_SPACE_KIND, name))
            tile->kind = tw_intern(reader->tw, name);
    }
    qsort(tileset->tiles, count, sizeof(Tile), compare_tiles);
    for (size_t i = 1; i < count; i++)
        if (tileset->tiles[i].id == tileset->tiles[i - 1].id)
            fail_at(reader, tileset->node, "this tileset has two tiles with the id %d; remove one",
                    tileset->tiles[i].id);
}

static void read_pictures(Map *map, Tileset *tileset) {
    Reader *reader = &map->reader;
    const Node *node = tileset->node, *offset = child_of(node, "tileoffset");
    Sheet sheet = {.first_gid = tileset->first_gid};
    if (offset) {
        sheet.x = integer_of(reader, offset, "x", -LARGEST_NUMBER, 0);
        sheet.y = integer_of(reader, offset, "y", -LARGEST_NUMBER, 0);
    }
    if (*text_of(node, "image")) {
        sheet.tile_width = integer_of(reader, node, "tilewidth", 1, 0);
        sheet.tile_height = integer_of(reader, node, "tileheight", 1, 0);
        sheet.left = sheet.top = integer_of(reader, node, "margin", 0, 0);
        sheet.spacing = integer_of(reader, node, "spacing", 0, 0);
        sheet.columns = integer_of(reader, node, "columns", 0, 0);
        tileset->count = integer_of(reader, node, "tilecount", 0, 0);
        tileset->sheet = add_sheet(map, node, sheet);
        return;
    }
    for (Tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        /* A tile may be only a part of its image. */
        sheet.first_gid = tileset->first_gid + tile->id;
        sheet.tile_width = integer_of(reader, tile->node, "width", 0, 0);
        sheet.tile_height = integer_of(reader, tile->node, "height", 0, 0);
        sheet.left = integer_of(reader, tile->node, "x", 0, 0);
        sheet.top = integer_of(reader, tile->node, "y", 0, 0);
        tile->sheet = add_sheet(map, tile->node, sheet);
    }
}

Tilesets read_tilesets(Map *map, const Node *holder) {
    Reader *reader = &map->reader;
    size_t count = 0;
    EACH_CHILD (node, holder, "tileset")
        count++;
    Tilesets all = {tw_scratch(reader->tw, count * sizeof(Tileset)), 0};
    EACH_CHILD (node, holder, "tileset") {
        const char *source = text_of(node, "source");
        Tileset *tileset = &all.items[all.count];
        *tileset = (Tileset){.first_gid = integer_of(reader, node, "firstgid", 1, 0), .sheet = -1};
        if (all.count && tileset->first_gid <= tileset[-1].first_gid)
            fail_at(reader, node, "this tileset's firstgid must be above that of the one before");
        tileset->node =
            *source ? open_document(reader, node, path_from(reader, node, source), "tileset")
                    : node;
        if (reader->failed)
            break;
        read_tiles(map, tileset);
        read_pictures(map, tileset);
        all.count++;
    }
    return all;
}

Found find_tile(Map *map, const Tilesets *tilesets, const Node *node, uint32_t gid) {
    int32_t id = (int32_t)(gid & ~FLIP_BITS);
    size_t low = 0;
    for (size_t high = tilesets->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tilesets->items[middle].first_gid <= id)
            low = middle + 1;
        else
            high = middle;
    }
    if (low) {
        const Tileset *tileset = &tilesets->items[low - 1];
        const Tile wanted = {.id = id - tileset->first_gid};
        const Tile *tile =
            bsearch(&wanted, tileset->tiles, tileset->tile_count, sizeof(Tile), compare_tiles);
        if (tileset->sheet >= 0 && (!tileset->count || wanted.id < tileset->count))
            return (Found){tileset, tile, tileset->sheet, wanted.id};
        if (tileset->sheet < 0 && tile)
            return (Found){tileset, tile, tile->sheet, 0};
    }
    fail_at(&map->reader, node, "this %s uses tile %d, which is in no tileset; replace it in Tiled",
            node->tag, id);
    return (Found){0};
}
