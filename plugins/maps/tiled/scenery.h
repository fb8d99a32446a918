/* What is left of a map once it is loaded: all that drawing it takes. It is the part `tiled` of the
 * game object, so it is saved like anything else. Sizes and places are in the map's pixels. */
#ifndef PLUGIN_TILED_SCENERY_H
#define PLUGIN_TILED_SCENERY_H

#include <turnwise/plugin.h>

#include <math.h>

/* The top bits of a gid. The tile is mirrored in its diagonal first. */
#define FLIP_ACROSS 0x80000000U
#define FLIP_DOWN 0x40000000U
#define FLIP_DIAGONAL 0x20000000U
/* On a hexagonal map, FLIP_DIAGONAL turns it by 60° instead, and this by 120°. */
#define TURN_120 0x10000000U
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
    /* A seat in fog has `tiles` and `terrains` only for these cells, by index_of, ascending. A
     * layer's tile is then the one that the layer's offset brings to the cell. */
    tw_list cells;
    bool masked;
    tw_list ignored; /* what the map says to no effect, as "object 3: hp" */
    /* A Detail for each layer and each stamp, and a scaling for each sheet. A save of version 1.0
     * has none, and a record that is missing reads as zeros. */
    tw_list layer_details, stamp_details, scalings;
    tw_list frames;             /* Frames, by sheet and tile, and then in their order */
    uint32_t background;        /* 0xAARRGGBB */
    int32_t overhang;           /* how many cells the largest tile reaches beyond its own */
    int32_t origin_x, origin_y; /* with this in the middle of the view, parallax moves nothing */
} Scenery;

/* How a tile layer is drawn. */
typedef struct Look {
    int32_t x, y;
    int32_t opacity; /* up to 255; 0 if it is hidden */
    int32_t tint;    /* 0xRRGGBB */
} Look;

/* What a Look or a Stamp leaves out. All but `repeats` are in units of 1 / TW_ONE. */
typedef struct Detail {
    int32_t x, y, width, height; /* fractions of a pixel, to be added */
    int32_t lag_x, lag_y;        /* 1 less the parallax factor */
    int32_t degrees;             /* clockwise, about the middle */
    int32_t repeats;
} Detail;

enum { REPEATS_ACROSS = 1, REPEATS_DOWN = 2 };

/* A sheet's scaling. */
enum { FILLS_CELL = 1, KEEPS_ASPECT = 2 };

/* An image cut into tiles. With no tile size, the whole image is its one tile. */
typedef struct Sheet {
    int32_t first_gid;
    int32_t left, top; /* of its first tile */
    int32_t tile_width, tile_height, spacing;
    int32_t reserved; /* saves hold these records, so no member can go */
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

/* One picture of an animated tile. */
typedef struct Frame {
    int32_t sheet, tile;
    int32_t shown_sheet, shown_tile;
    int32_t duration; /* in milliseconds; at 0 the animation stops */
} Frame;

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
        int32_t member =
            number < list.count / members ? (int32_t)tw_item(tw, list, number * members + i) : 0;
        memcpy((char *)record + i * sizeof member, &member, sizeof member);
    }
}

static inline double exact(int32_t whole, int32_t fraction) {
    return whole + (double)fraction / TW_ONE;
}

/* Rounded down, and to no more than half of what an int32_t holds, so that two can be added. */
static inline int32_t whole_of(double number) {
    return (int32_t)fmax(-(INT32_MAX / 2), fmin(INT32_MAX / 2, floor(number)));
}

static inline int32_t fraction_of(double number) {
    return (int32_t)((number - floor(number)) * TW_ONE);
}

typedef struct Point {
    double x, y;
} Point;

/* Clockwise. The sines are rounded, so that a quarter turn is exact in every C library. */
static inline Point turned(Point point, double degrees) {
    double sine = round(sin(degrees * M_PI / 180) * TW_ONE) / TW_ONE;
    double cosine = round(cos(degrees * M_PI / 180) * TW_ONE) / TW_ONE;
    return (Point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/* y × width + x, or -1 for a cell off the level. */
static inline int64_t index_of(const Scenery *scenery, int64_t x, int64_t y) {
    bool inside = x >= 0 && x < scenery->width && y >= 0 && y < scenery->height;
    return inside ? y * scenery->width + x : -1;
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
