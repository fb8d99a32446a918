/* Tilesets, embedded or in files of their own, and the tiles that gids stand for. */
#include "map.h"

#include <stdlib.h>

/* A tileset's place in its map or template. */
typedef struct {
    int32_t first_gid;
    size_t place;
    const Node *node;
} Listed;

int32_t add_sheet(Map *map, const Node *node, Sheet sheet, int32_t scaling) {
    Reader *reader = &map->reader;
    Scenery *scenery = &map->scenery;
    uint32_t key = colour_of(reader, node, "transparentcolor", 0);
    sheet.key = key ? (int32_t)(key & 0xffffff) : -1;
    push_record(reader->tw, &scenery->sheets, &sheet, MEMBERS(Sheet));
    push_record(reader->tw, &scenery->scalings, &scaling, 1);
    const char *path = path_from(reader, node, text_of(node, "image"));
    if (!*path && node->text)
        ignore(map, node, "its embedded image", "");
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

static int32_t side_of(Reader *reader, const Tileset *tileset, const Tile *tile,
                       const char *const names[3]) {
    int32_t side = 0;
    for (int i = 0; i < 2 && !side && tile && tileset->sheet < 0; i++)
        side = integer_of(reader, tile->node, names[i], 0, 0);
    return side ? side : integer_of(reader, tileset->node, names[2], 0, 0);
}

Point size_of_tile(Reader *reader, const Tileset *tileset, const Tile *tile) {
    static const char *const widths[] = {"width", "imagewidth", "tilewidth"};
    static const char *const heights[] = {"height", "imageheight", "tileheight"};
    return (Point){side_of(reader, tileset, tile, widths), side_of(reader, tileset, tile, heights)};
}

static void note_overhang(Scenery *scenery, const Sheet *sheet, Point size) {
    double pixels = fmax(size.x, size.y) + fmax(abs(sheet->x), abs(sheet->y));
    double cells = pixels / fmin(scenery->tile_width, scenery->tile_height);
    scenery->overhang = whole_of(fmax(scenery->overhang, cells));
}

/* An image says how many tiles it has, and in how many columns, whatever its tileset remembers.
 * No tile gets a gid from `end`, where the next tileset starts. */
static void read_pictures(Map *map, Tileset *tileset, int32_t end) {
    Reader *reader = &map->reader;
    const Node *node = tileset->node, *offset = child_of(node, "tileoffset");
    int32_t scaling = (same(text_of(node, "tilerendersize"), "grid") ? FILLS_CELL : 0) |
                      (same(text_of(node, "fillmode"), "preserve-aspect-fit") ? KEEPS_ASPECT : 0);
    Sheet sheet = {.first_gid = tileset->first_gid};
    if (offset) {
        sheet.x = integer_of(reader, offset, "x", -LARGEST_NUMBER, 0);
        sheet.y = integer_of(reader, offset, "y", -LARGEST_NUMBER, 0);
    }
    if (*text_of(node, "image") || node->text) {
        sheet.tile_width = integer_of(reader, node, "tilewidth", 1, 0);
        sheet.tile_height = integer_of(reader, node, "tileheight", 1, 0);
        sheet.left = sheet.top = integer_of(reader, node, "margin", 0, 0);
        sheet.spacing = integer_of(reader, node, "spacing", 0, 0);
        tileset->sheet = add_sheet(map, node, sheet, scaling);
        note_overhang(&map->scenery, &sheet, size_of_tile(reader, tileset, NULL));
        return;
    }
    for (Tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        sheet.first_gid = tileset->first_gid + tile->id < end ? tileset->first_gid + tile->id : end;
        /* A tile may be only a part of its image. */
        sheet.tile_width = integer_of(reader, tile->node, "width", 0, 0);
        sheet.tile_height = integer_of(reader, tile->node, "height", 0, 0);
        sheet.left = integer_of(reader, tile->node, "x", 0, 0);
        sheet.top = integer_of(reader, tile->node, "y", 0, 0);
        tile->sheet = add_sheet(map, tile->node, sheet, scaling);
        note_overhang(&map->scenery, &sheet, size_of_tile(reader, tileset, tile));
    }
}

static Found tile_of(const Tileset *tileset, int32_t id) {
    const Tile *tile = bsearch(&(const Tile){.id = id}, tileset->tiles, tileset->tile_count,
                               sizeof(Tile), compare_tiles);
    return tileset->sheet >= 0 ? (Found){tileset, tile, tileset->sheet, id}
                               : (Found){tileset, tile, tile ? tile->sheet : -1, 0};
}

static void read_frames(Map *map, const Tileset *tileset) {
    Reader *reader = &map->reader;
    for (const Tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count; tile++) {
        EACH_CHILD (node, tile->node, "frame") {
            const Found own = tile_of(tileset, tile->id);
            const Found shown = tile_of(tileset, integer_of(reader, node, "tileid", 0, 0));
            const Frame frame = {own.sheet, own.number, shown.sheet, shown.number,
                                 integer_of(reader, node, "duration", 0, 0)};
            push_record(reader->tw, &map->scenery.frames, &frame, MEMBERS(Frame));
        }
    }
}

static void read_tileset(Map *map, const Listed *listed, int32_t end, Tileset *tileset) {
    Reader *reader = &map->reader;
    const char *source = path_from(reader, listed->node, text_of(listed->node, "source"));
    const char *path = clean_path(reader, source);
    /* Templates share what has been read. The map's own need sheets in the order of their gids. */
    const Tileset *known = *path && listed->node->file ? map->all_tilesets : NULL;
    while (known && !same(known->path, path))
        known = known->next;
    *tileset = known ? *known : (Tileset){.sheet = -1, .path = path, .next = map->all_tilesets};
    tileset->first_gid = listed->first_gid;
    if (known)
        return;
    tileset->node = *source ? open_document(reader, listed->node, source, "tileset") : listed->node;
    if (reader->failed)
        return;
    map->all_tilesets = tileset;
    read_tiles(map, tileset);
    read_pictures(map, tileset, end);
    read_frames(map, tileset);
}

/* Of two with one first gid, as Tiled writes after an empty tileset, the later counts. */
static int compare_listed(const void *a, const void *b) {
    const Listed *x = a, *y = b;
    return x->first_gid != y->first_gid ? x->first_gid - y->first_gid
                                        : (x->place > y->place) - (x->place < y->place);
}

Tilesets read_tilesets(Map *map, const Node *holder) {
    Reader *reader = &map->reader;
    size_t count = 0;
    EACH_CHILD (node, holder, "tileset")
        count++;
    Listed *listed = tw_scratch(reader->tw, count * sizeof *listed), *end = listed;
    EACH_CHILD (node, holder, "tileset") {
        *end = (Listed){integer_of(reader, node, "firstgid", 1, 0), (size_t)(end - listed), node};
        end++;
    }
    qsort(listed, count, sizeof *listed, compare_listed);
    Tilesets all = {tw_scratch(reader->tw, count * sizeof(Tileset)), 0};
    for (size_t i = 0; i < count && !reader->failed; i++) {
        read_tileset(map, &listed[i], i + 1 < count ? listed[i + 1].first_gid : INT32_MAX,
                     &all.items[i]);
        all.count += !reader->failed;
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
    if (!low) {
        fail_at(&map->reader, node,
                "this %s uses tile %d, which is in no tileset; add the tileset to the file",
                node->tag, id);
        return (Found){.sheet = -1};
    }
    const Tileset *tileset = &tilesets->items[low - 1];
    const Found found = tile_of(tileset, id - tileset->first_gid);
    if (found.tile)
        found.tile->node->used = true;
    return found;
}
