/* A map's layers, with the groups flattened, and the rectangle that their tiles take. */
#include "cells.h"
#include "map.h"

#include <math.h>

typedef struct {
    Map *map;
    bool infinite;
    Layer **end;
    int32_t tile_layers;
    int64_t tiles;
} Walk;

static int32_t shifted(int32_t offset, double more) {
    return (int32_t)fmax(-LARGEST_NUMBER, fmin(LARGEST_NUMBER, round(offset + more)));
}

static Look look_within(Reader *reader, const Node *node, Look outer) {
    uint32_t tint = colour_of(reader, node, "tintcolor", UINT32_MAX);
    double opacity = fmax(0, fmin(1, number_of(reader, node, "opacity", 1))) * (tint >> 24) / 255;
    Look look = {.x = shifted(outer.x, number_of(reader, node, "offsetx", 0))};
    look.y = shifted(outer.y, number_of(reader, node, "offsety", 0));
    if (flag_of(reader, node, "visible", true))
        look.opacity = (int32_t)lround(outer.opacity * opacity);
    for (int shift = 0; shift < 24; shift += 8)
        look.tint |= (outer.tint >> shift & 255) * (int32_t)(tint >> shift & 255) / 255 << shift;
    return look;
}

static void add_chunk(Walk *walk, Layer *layer, Chunk chunk) {
    Reader *reader = &walk->map->reader;
    int64_t count = (int64_t)chunk.width * chunk.height;
    if (reader->failed)
        return;
    walk->tiles += count;
    if (walk->tiles > MOST_TILES) {
        fail_at(reader, chunk.node, "the layers have more than %d cells in all; split the map",
                MOST_TILES);
        return;
    }
    chunk.gids = read_cells(reader, layer->node, chunk.node, (size_t)count);
    chunk.next = layer->chunks;
    layer->chunks = memcpy(tw_scratch(reader->tw, sizeof chunk), &chunk, sizeof chunk);
}

static void read_chunks(Walk *walk, Layer *layer) {
    Reader *reader = &walk->map->reader;
    const Scenery *scenery = &walk->map->scenery;
    EACH_CHILD (node, layer->node, "chunk") {
        Chunk chunk = {.node = node};
        if (!walk->infinite)
            fail_at(reader, node, "only an infinite map has chunks; save it again in Tiled");
        chunk.x = integer_of(reader, node, "x", -LARGEST_NUMBER, INT32_MIN);
        chunk.y = integer_of(reader, node, "y", -LARGEST_NUMBER, INT32_MIN);
        chunk.width = integer_of(reader, node, "width", 1, 0);
        chunk.height = integer_of(reader, node, "height", 1, 0);
        add_chunk(walk, layer, chunk);
    }
    const char *text = layer->node->text ? layer->node->text : "";
    if (walk->infinite && !text[strspn(text, " \t\n")])
        return;
    Chunk whole = {.node = layer->node};
    whole.width = integer_of(reader, layer->node, "width", 1, scenery->width);
    whole.height = integer_of(reader, layer->node, "height", 1, scenery->height);
    if (!walk->infinite && (whole.width != scenery->width || whole.height != scenery->height))
        fail_at(reader, layer->node, "this layer is %d by %d, but the map is %d by %d", whole.width,
                whole.height, scenery->width, scenery->height);
    add_chunk(walk, layer, whole);
}

static void read_group(Walk *walk, const Node *group, Look look, tw_name terrain) {
    Reader *reader = &walk->map->reader;
    for (const Node *node = group->first; node && !reader->failed; node = node->next) {
        bool tiles = same(node->tag, "layer"), nested = same(node->tag, "group");
        if (!*node->tag)
            fail_at(reader, node, "this layer has no type; give it one, such as tilelayer");
        if (!tiles && !nested && !same(node->tag, "objectgroup") && !same(node->tag, "imagelayer"))
            continue;
        tw_name own = terrain_of(walk->map, node);
        Layer *layer = tw_scratch(reader->tw, sizeof *layer);
        *layer = (Layer){.node = node,
                         .number = walk->tile_layers,
                         .look = look_within(reader, node, look),
                         .terrain = own ? own : terrain};
        if (nested) {
            read_group(walk, node, layer->look, layer->terrain);
            continue;
        }
        if (tiles)
            read_chunks(walk, layer);
        walk->tile_layers += tiles;
        *walk->end = layer;
        walk->end = &layer->next;
    }
}

static void reach(int32_t *low, int32_t *high, int32_t at) {
    *low = at < *low ? at : *low;
    *high = at > *high ? at : *high;
}

/* An infinite map takes in all its tiles, and Tiled's 0,0, so that cells keep their numbers
 * unless some are negative. */
static void fit_to_tiles(Map *map) {
    Scenery *scenery = &map->scenery;
    int32_t right = 0, bottom = 0;
    for (const Layer *layer = map->layers; layer; layer = layer->next) {
        for (const Chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
            for (int32_t i = 0; i < chunk->width * chunk->height; i++) {
                if (chunk->gids[i]) {
                    reach(&scenery->left, &right, chunk->x + i % chunk->width);
                    reach(&scenery->top, &bottom, chunk->y + i / chunk->width);
                }
            }
        }
    }
    scenery->width = right - scenery->left + 1;
    scenery->height = bottom - scenery->top + 1;
}

void read_layers(Map *map) {
    Reader *reader = &map->reader;
    Scenery *scenery = &map->scenery;
    Walk walk = {map, flag_of(reader, map->root, "infinite", false), &map->layers, 0, 0};
    scenery->width = integer_of(reader, map->root, "width", !walk.infinite, 0);
    scenery->height = integer_of(reader, map->root, "height", !walk.infinite, 0);
    read_group(&walk, map->root, (Look){.opacity = 255, .tint = 0xffffff}, 0);
    if (walk.infinite && !reader->failed)
        fit_to_tiles(map);
    int64_t area = (int64_t)scenery->width * scenery->height;
    if (area > MOST_TILES || area * walk.tile_layers > MOST_TILES)
        fail_at(reader, map->root,
                "at %d by %d, the layers have more than %d cells in all; split the map",
                scenery->width, scenery->height, MOST_TILES);
}
