/* Tile layers into a level: its terrain, and the objects that tiles stand for. */
#include "map.h"

enum { MOST_SOWN = 1000000 };

typedef struct Sown {
    const Tile *tile;
    const Node *node;
    tw_cell cell;
    struct Sown *next;
} Sown;

typedef struct {
    Map *map;
    size_t area;
    tw_value *gids, *terrains; /* of the layer in hand; of the layers so far */
    Sown *sown, **end;
    int32_t sown_count;
    bool has_deleted; /* the layer in hand has a tile that is gone from its tileset */
} Ground;

static void sow(Ground *ground, const Tile *tile, const Node *node, tw_cell cell) {
    Reader *reader = &ground->map->reader;
    if (index_of(&ground->map->scenery, cell.x, cell.y) < 0) {
        fail_at(reader, node, "this layer's offset moves a %s off the map; move it on",
                tw_text(reader->tw, tile->kind));
    } else if (++ground->sown_count > MOST_SOWN) {
        fail_at(reader, node,
                "the map is over the limit of %d objects; use terrain for what never moves",
                MOST_SOWN);
    } else {
        Sown *sown = *ground->end = tw_scratch(reader->tw, sizeof *sown);
        *sown = (Sown){tile, node, cell_of_tile(&ground->map->layout, cell), NULL};
        ground->end = &sown->next;
    }
}

static void lay_chunk(Ground *ground, const Layer *layer, const Chunk *chunk) {
    Map *map = ground->map;
    const Scenery *scenery = &map->scenery;
    const tw_cell shift = layer_shift(&map->layout, &layer->look, &layer->detail);
    for (int32_t i = 0; i < chunk->width * chunk->height && !map->reader.failed; i++) {
        if (!(chunk->gids[i] & ~FLIP_BITS))
            continue;
        const Found found = find_tile(map, &map->tilesets, chunk->node, chunk->gids[i]);
        const Tile *tile = found.tile;
        int32_t x = chunk->x + i % chunk->width - scenery->left;
        int32_t y = chunk->y + i / chunk->width - scenery->top;
        const tw_cell cell = {x + shift.x, y + shift.y, scenery->level};
        int64_t index = index_of(scenery, cell.x, cell.y);
        tw_name named = tile && tile->terrain ? tile->terrain : layer->terrain;
        if (index >= 0 && (named || !ground->terrains[index]))
            ground->terrains[index] = named ? named : map->settings.ground;
        if (tile && tile->kind)
            sow(ground, tile, chunk->node, cell);
        else if (found.sheet >= 0)
            ground->gids[index_of(scenery, x, y)] = chunk->gids[i];
        else
            ground->has_deleted = true;
    }
}

static void lay_layer(Ground *ground, const Layer *layer) {
    tw_ctx *tw = ground->map->reader.tw;
    Scenery *scenery = &ground->map->scenery;
    memset(ground->gids, 0, ground->area * sizeof(tw_value));
    for (const Chunk *chunk = layer->chunks; chunk; chunk = chunk->next)
        lay_chunk(ground, layer, chunk);
    if (ground->has_deleted)
        ignore(ground->map, layer->node, "tiles that are in no tileset", "");
    ground->has_deleted = false;
    scenery->layers = tw_push(tw, scenery->layers, tw_intern(tw, text_of(layer->node, "name")));
    scenery->tiles = tw_splice(tw, scenery->tiles, scenery->tiles.count, 0, ground->gids,
                               (uint32_t)ground->area);
    push_record(tw, &scenery->looks, &layer->look, MEMBERS(Look));
    push_record(tw, &scenery->layer_details, &layer->detail, MEMBERS(Detail));
}

static void set_terrain(const Ground *ground) {
    Map *map = ground->map;
    tw_ctx *tw = map->reader.tw;
    Scenery *scenery = &map->scenery;
    const char *usual = tw_text(tw, map->settings.ground);
    bool usual_is_missing = *usual && !tw_declared(tw, TW_SPACE_TERRAIN, usual);
    for (int32_t i = 0; (size_t)i < ground->area && !map->reader.failed; i++) {
        if (usual_is_missing && ground->terrains[i] == map->settings.ground)
            fail_at(&map->reader, map->root,
                    "the game has no terrain '%s' for plain tiles; name one in [tiled] ground",
                    usual);
        else
            tw_set_terrain(
                tw,
                cell_of_tile(&map->layout,
                             (tw_cell){i % scenery->width, i / scenery->width, scenery->level}),
                (tw_name)ground->terrains[i]);
    }
    scenery->terrains =
        tw_splice(tw, scenery->terrains, 0, 0, ground->terrains, (uint32_t)ground->area);
}

void lay_tiles(Map *map) {
    Reader *reader = &map->reader;
    Scenery *scenery = &map->scenery;
    locate(reader, map->root);
    const Tiling *tiling = &map->layout.tiling;
    const tw_extent extent = level_extent_of(&map->layout);
    scenery->level =
        tw_add_shaped_level(reader->tw, extent.width, extent.height,
                            tiling->orientation == HEXAGONAL ? tiling->stagger : TW_SQUARES);
    if (scenery->level < 0) {
        reader->failed = true;
        return;
    }
    Ground ground = {.map = map, .area = (size_t)scenery->width * (size_t)scenery->height};
    ground.gids = tw_scratch(reader->tw, ground.area * sizeof(tw_value));
    ground.terrains = tw_scratch(reader->tw, ground.area * sizeof(tw_value));
    ground.end = &ground.sown;
    for (const Layer *layer = map->layers; layer && !reader->failed; layer = layer->next)
        if (same(layer->node->tag, "layer"))
            lay_layer(&ground, layer);
    set_terrain(&ground);
    for (const Sown *sown = ground.sown; sown && !reader->failed; sown = sown->next) {
        textmap_mark mark = {sown->cell, sown->tile->kind, 0, sown->node->line};
        if (!textmap_continues_large(reader->tw, mark.cell, mark.kind)) {
            Override *overrides = NULL;
            gather_overrides(map, sown->tile->node, &overrides);
            mark.object = spawn_with(map, sown->node, mark.kind, mark.cell, overrides);
        }
        if (tw_kind_size(reader->tw, mark.kind))
            textmap_add_mark(reader->tw, &map->large, mark);
    }
}
