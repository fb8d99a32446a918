/* A map's layers, with the groups flattened, and the rectangle that their tiles take. */
#include "cells.h"
#include "map.h"

typedef struct {
    Map *map;
    Layer **end;
    int64_t tiles;
} Walk;

/* The cells from `left` and `top` to `right` and `bottom`, as Tiled numbers them. */
typedef struct {
    int32_t left, top, right, bottom;
} Bounds;

static double offset_of(Reader *reader, const Node *node, const char *name, const char *old_name) {
    /* Before Tiled 0.15, an image layer had x and y in pixels. */
    bool old = same(node->tag, "imagelayer") && !*text_of(node, "offsetx");
    return number_of(reader, node, old && !*text_of(node, name) ? old_name : name, 0);
}

static int32_t lag_within(int32_t outer, double factor) {
    return whole_of((1 - (1 - exact(0, outer)) * factor) * TW_ONE + 0.5);
}

/* Adds what a layer or group says of its look to what the groups around it do. */
static void add_look(Reader *reader, Layer *layer) {
    const Node *node = layer->node;
    Look *look = &layer->look;
    Detail *detail = &layer->detail;
    double x = exact(look->x, detail->x) + offset_of(reader, node, "offsetx", "x");
    double y = exact(look->y, detail->y) + offset_of(reader, node, "offsety", "y");
    uint32_t tint = colour_of(reader, node, "tintcolor", UINT32_MAX);
    double opacity = fmax(0, fmin(1, number_of(reader, node, "opacity", 1))) * (tint >> 24) / 255;
    int32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (look->tint >> shift & 255) * (int32_t)(tint >> shift & 255) / 255 << shift;
    opacity *= flag_of(reader, node, "visible", true) ? look->opacity : 0;
    *look = (Look){whole_of(x), whole_of(y), (int32_t)lround(opacity), mixed};
    *detail = (Detail){fraction_of(x), fraction_of(y),
                       .lag_x = lag_within(detail->lag_x, number_of(reader, node, "parallaxx", 1)),
                       .lag_y = lag_within(detail->lag_y, number_of(reader, node, "parallaxy", 1))};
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
    const Node *node = layer->node;
    int32_t x = integer_of(reader, node, "x", -LARGEST_NUMBER, 0);
    int32_t y = integer_of(reader, node, "y", -LARGEST_NUMBER, 0);
    EACH_CHILD (child, node, "chunk") {
        Chunk chunk = {.node = child};
        chunk.x = x + integer_of(reader, child, "x", -LARGEST_NUMBER, INT32_MIN);
        chunk.y = y + integer_of(reader, child, "y", -LARGEST_NUMBER, INT32_MIN);
        chunk.width = integer_of(reader, child, "width", 1, 0);
        chunk.height = integer_of(reader, child, "height", 1, 0);
        add_chunk(walk, layer, chunk);
    }
    if (!node->text || !node->text[strspn(node->text, " \t\n")])
        return;
    Chunk whole = {.node = node};
    whole.x = x + integer_of(reader, node, "startx", -LARGEST_NUMBER, 0);
    whole.y = y + integer_of(reader, node, "starty", -LARGEST_NUMBER, 0);
    whole.width = integer_of(reader, node, "width", 1, scenery->width);
    whole.height = integer_of(reader, node, "height", 1, scenery->height);
    add_chunk(walk, layer, whole);
}

static void read_group(Walk *walk, const Layer *group) {
    Map *map = walk->map;
    Reader *reader = &map->reader;
    for (const Node *node = group->node->first; node && !reader->failed; node = node->next) {
        bool tiles = same(node->tag, "layer"), nested = same(node->tag, "group");
        if (!*node->tag)
            fail_at(reader, node, "this layer has no type; give it one, such as tilelayer");
        if (!tiles && !nested && !same(node->tag, "objectgroup") && !same(node->tag, "imagelayer"))
            continue;
        tw_name own = tiles || nested ? terrain_of(map, node) : 0;
        Layer *layer = tw_scratch(reader->tw, sizeof *layer);
        *layer = (Layer){node, map->tile_layers, group->look, group->detail,
                         .terrain = own ? own : group->terrain};
        add_look(reader, layer);
        if (nested) {
            read_group(walk, layer);
            continue;
        }
        if (tiles)
            read_chunks(walk, layer);
        map->tile_layers += tiles;
        *walk->end = layer;
        walk->end = &layer->next;
    }
}

static bool is_infinite(Map *map) { return flag_of(&map->reader, map->root, "infinite", false); }

void read_layers(Map *map) {
    map->scenery.width = integer_of(&map->reader, map->root, "width", !is_infinite(map), 0);
    map->scenery.height = integer_of(&map->reader, map->root, "height", !is_infinite(map), 0);
    read_group(&(Walk){map, &map->layers, 0},
               &(Layer){map->root, .look = {.opacity = 255, .tint = 0xffffff}});
}

static void take_in(Bounds *bounds, double x, double y) {
    bounds->left = whole_of(fmin(bounds->left, x));
    bounds->top = whole_of(fmin(bounds->top, y));
    bounds->right = whole_of(fmax(bounds->right, x));
    bounds->bottom = whole_of(fmax(bounds->bottom, y));
}

static void take_in_chunk(Bounds *bounds, const Chunk *chunk, tw_cell shift) {
    for (int32_t y = 0; y < chunk->height; y++) {
        const uint32_t *row = chunk->gids + (ptrdiff_t)y * chunk->width;
        int32_t first = 0, last = chunk->width - 1;
        while (first <= last && !row[first])
            first++;
        while (first <= last && !row[last])
            last--;
        if (first <= last) {
            take_in(bounds, (double)chunk->x + first + shift.x, (double)chunk->y + y + shift.y);
            take_in(bounds, (double)chunk->x + last + shift.x, (double)chunk->y + y + shift.y);
        }
    }
}

/* The level has Tiled's 0,0, so that cells keep their numbers unless some are negative, and every
 * tile. An infinite map's also has where offsets move the tiles to, and each object that spawns. */
static Bounds bounds_of(Map *map) {
    const Scenery *scenery = &map->scenery;
    bool infinite = is_infinite(map);
    Bounds bounds = {0};
    if (!infinite)
        take_in(&bounds, scenery->width - 1, scenery->height - 1);
    for (const Layer *layer = map->layers; layer; layer = layer->next) {
        for (const Chunk *chunk = layer->chunks; chunk; chunk = chunk->next) {
            take_in_chunk(&bounds, chunk, (tw_cell){0});
            if (infinite)
                take_in_chunk(&bounds, chunk,
                              layer_shift(&map->layout, &layer->look, &layer->detail));
        }
    }
    for (size_t i = 0; infinite && i < map->object_count; i++)
        if (map->objects[i].kind)
            take_in(&bounds, map->objects[i].tile.x, map->objects[i].tile.y);
    /* So that the rows or columns that are shifted are still the odd ones, or the even. */
    if (map->layout.tiling.stagger >= TW_ODD_COLUMNS)
        bounds.left += bounds.left % 2;
    else if (map->layout.tiling.stagger != TW_SQUARES)
        bounds.top += bounds.top % 2;
    return bounds;
}

void size_level(Map *map) {
    Reader *reader = &map->reader;
    Scenery *scenery = &map->scenery;
    const Bounds bounds = bounds_of(map);
    scenery->left = bounds.left;
    scenery->top = bounds.top;
    scenery->width = whole_of(1.0 + bounds.right - bounds.left);
    scenery->height = whole_of(1.0 + bounds.bottom - bounds.top);
    const Point offset = scenery_offset(&map->layout);
    scenery->origin_x = whole_of(number_of(reader, map->root, "parallaxoriginx", 0) - offset.x);
    scenery->origin_y = whole_of(number_of(reader, map->root, "parallaxoriginy", 0) - offset.y);
    int64_t area = (int64_t)scenery->width * scenery->height;
    if (area > MOST_TILES || area * map->tile_layers > MOST_TILES)
        fail_at(reader, map->root,
                "at %d by %d, the layers have more than %d cells in all; split the map",
                scenery->width, scenery->height, MOST_TILES);
}
