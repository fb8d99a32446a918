/* A level as one query sees it: what each cell costs. */
#ifndef PLUGIN_PATHS_GROUND_H
#define PLUGIN_PATHS_GROUND_H

#include "paths.h"

/* Searches read a level in square blocks as they come near, and so cost what they touch. */
enum { BLOCK_SIDE = 32, BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE, KNOWN_TERRAINS = 16 };

/* Above any total or limit, with room for a few bits more. */
#define UNREACHED (INT64_MAX / 64)

/* A cell plus 1,1, which leaves a border of walls around the level. */
typedef struct Spot {
    uint16_t x, y;
} Spot;

typedef struct Ground {
    tw_ctx *tw;
    paths_query query; /* with its defaults filled in */
    const tw_lattice *lattice;
    tw_shape shape;      /* the lattice's, at hand */
    bool has_diagonals;  /* a step may change both the row and the column */
    bool passes_corners; /* and such a step goes over a corner, which must not be a wall's */
    int32_t level;
    tw_extent extent;
    struct {
        tw_name name;
        tw_fixed cost;
    } terrains[KNOWN_TERRAINS];
} Ground;

/* Declares the part `rough`. */
void ground_declare(tw_ctx *tw);
/* On false the command has failed. */
bool ground_init(Ground *ground, tw_ctx *tw, const paths_query *query, int32_t level);
/* The usual costs of a square, row by row. Its side is at most BLOCK_SIDE. */
void ground_read(Ground *ground, Spot corner, int32_t side, tw_fixed *costs);
/* The cost of one cell, as the query's callback has it. */
tw_fixed ground_ask(Ground *ground, Spot spot);

static inline bool ground_has(const Ground *ground, tw_cell cell) {
    return cell.level == ground->level && cell.x >= 0 && cell.x < ground->extent.width &&
           cell.y >= 0 && cell.y < ground->extent.height;
}

static inline Spot spot_of(tw_cell cell) {
    return (Spot){(uint16_t)(cell.x + 1), (uint16_t)(cell.y + 1)};
}

static inline tw_cell cell_of(const Ground *ground, Spot spot) {
    return (tw_cell){spot.x - 1, spot.y - 1, ground->level};
}

static inline Spot spot_after(Spot spot, const tw_step *step) {
    return (Spot){(uint16_t)(spot.x + step->x), (uint16_t)(spot.y + step->y)};
}

/* No way between two cells costs less. */
__attribute__((always_inline)) static inline tw_value open_distance(const Ground *ground, tw_cell a,
                                                                    tw_cell b) {
    return tw_open_distance(ground->shape, a, b, ground->query.diagonal);
}

#endif
