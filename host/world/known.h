/* What each seat remembers of the grid. It is state like terrain: journalled, hashed and saved. */
#ifndef HOST_WORLD_KNOWN_H
#define HOST_WORLD_KNOWN_H

#include "world/world.h"

enum { MOST_LANDMARKS = 3 };

enum {
    KNOWN_TERRAIN,
    KNOWN_IN_SIGHT,  /* only in a seat's view, which has no other fact: the seat, or none */
    KNOWN_LANDMARKS, /* a kind and a visual for each, with the unused pairs last */
    /* A large landmark is remembered at its top left cell, even if that has not been seen. */
    KNOWN_LARGE_KIND = KNOWN_LANDMARKS + 2 * MOST_LANDMARKS,
    KNOWN_LARGE_VISUAL,
    KNOWN_LARGE_SIZE,
    KNOWN_FACTS
};

/* A cell as a seat last saw it. */
typedef struct Known {
    tw_name facts[KNOWN_FACTS];
} Known;

typedef VEC(tw_value) Cells;

/* TW_SPACE_KIND or TW_SPACE_TERRAIN if a change's values name one, as an object's kind, a cell's
 * terrain or what a seat remembers of those; else -1. */
int32_t change_value_space(const Change *change);

/* Takes any cell. Of one that the seat has never seen, every fact is 0. */
NEVER_NULL const Known *world_known(const World *world, tw_name seat, tw_cell cell);
/* Appends the cells of a level of which the seat knows anything, row by row. It costs what it
 * finds. */
void world_list_known(const World *world, tw_name seat, int32_t level, Cells *cells);
/* Appends the top left cells of the large landmarks that the seat remembers to cover a cell. */
void world_list_known_over(const World *world, tw_name seat, tw_cell cell, Cells *cells);
void world_set_known(World *world, tw_name seat, tw_cell cell, uint16_t fact, tw_name value);
/* Appends the changes that make what every seat knows of a cell. */
void world_describe_known(const World *world, tw_cell cell, Changes *changes);

#endif
