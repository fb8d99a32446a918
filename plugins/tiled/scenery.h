/* What is left of a map once it is loaded: all that drawing it takes. It is the part `tiled` of the
 * game object, so it is saved like anything else. Sizes and places are in the map's pixels. */
#ifndef PLUGIN_TILED_SCENERY_H
#define PLUGIN_TILED_SCENERY_H

#include <turnwise/plugin.h>

/* The top bits of a gid. The tile is mirrored in its diagonal first. */
#define FLIP_ACROSS 0x80000000U
#define FLIP_DOWN 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
#define FLIP_BITS 0xf0000000U

typedef struct Scenery {
    int32_t level, width, height;
    int32_t left, top; /* Tiled's number for the cell 0,0 */
    int32_t tile_width, tile_height;
    bool leftward, upward; /* the order in which a layer's cells are drawn */
    tw_list layers;        /* the names of the tile layers */
    tw_list tiles;         /* their gids, row by row */
    tw_list terrains;      /* each cell's at the start */
    tw_list images;        /* the sheets' paths, from the map's folder */
    tw_list skipped;       /* the class of each object that is of no kind in the game */
    /* The structs below, member by member. */
    tw_list looks, sheets, stamps;
    int32_t numbered_sheets; /* the first ones: those that gids refer to, in their order */
    /* A seat in fog has `tiles` and `terrains` of these cells only: y × width + x, ascending. */
    tw_list cells;
    bool masked;
} Scenery;

/* How a tile layer is drawn. */
typedef struct Look {
    int32_t x, y;
    int32_t opacity; /* up to 255; 0 if it is hidden */
    int32_t tint;    /* 0xRRGGBB */
} Look;

/* An image cut into tiles. With no tile size, the whole image is its one tile. */
typedef struct Sheet {
    int32_t first_gid;
    int32_t left, top; /* of its first tile */
    int32_t tile_width, tile_height, spacing;
    int32_t columns; /* 0 if the tileset leaves that to the image's size */
    int32_t x, y;
    int32_t key; /* the colour that is transparent, or -1 */
} Sheet;

/* A tile object that spawns nothing, or an image layer. */
typedef struct Stamp {
    int32_t layer; /* how many tile layers are below it */
    int32_t sheet, tile;
    int32_t flips;         /* the top bits of a gid, shifted down by 28 */
    int32_t width, height; /* 0 for the image's own */
    Look look;             /* with its top left corner */
} Stamp;

#define MEMBERS(Type) ((uint32_t)(sizeof(Type) / sizeof(int32_t)))

static inline void push_record(tw_ctx *tw, tw_list *list, const void *record, uint32_t members) {
    for (uint32_t i = 0; i < members; i++) {
        int32_t member;
        memcpy(&member, (const char *)record + i * sizeof member, sizeof member);
        *list = tw_push(tw, *list, member);
    }
}

static inline void read_record(tw_ctx *tw, tw_list list, uint32_t number, void *record,
                               uint32_t members) {
    for (uint32_t i = 0; i < members; i++) {
        int32_t member = (int32_t)tw_item(tw, list, number * members + i);
        memcpy((char *)record + i * sizeof member, &member, sizeof member);
    }
}

static inline int32_t within(int64_t number, int32_t count) {
    return number < 0 ? 0 : number >= count ? count - 1 : (int32_t)number;
}

/* It may not be, once a command or a server has set its fields. */
static inline bool is_whole(const Scenery *scenery) {
    int64_t held =
        scenery->masked ? scenery->cells.count : (int64_t)scenery->width * scenery->height;
    return scenery->width > 0 && scenery->height > 0 && scenery->tile_width > 0 &&
           scenery->tile_height > 0 && held == scenery->terrains.count &&
           (uint64_t)scenery->layers.count * scenery->terrains.count == scenery->tiles.count &&
           scenery->layers.count * MEMBERS(Look) == scenery->looks.count &&
           scenery->images.count * MEMBERS(Sheet) == scenery->sheets.count &&
           (uint32_t)scenery->numbered_sheets <= scenery->images.count;
}

#endif
