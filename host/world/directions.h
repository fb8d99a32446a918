/* Keeping the meaning of stored directions. Squares, pointed hexes and flat hexes each number
 * theirs in their own way. Content is read before any map, so it has the numbers of squares, and a
 * world has those of its geometry. A direction is renumbered whenever it passes between two. */
#ifndef HOST_WORLD_DIRECTIONS_H
#define HOST_WORLD_DIRECTIONS_H

#include "world/world.h"

/* It has all eight directions, so nothing is lost in renumbering to it. */
#define CONTENT_GEOMETRY SQUARE_8

typedef struct Renumbering {
    Pool *pool;
    Geometry from, to;
} Renumbering;

static inline Renumbering renumbering_of_content(const World *world) {
    return (Renumbering){world->catalog->pool, CONTENT_GEOMETRY, world->geometry};
}

/* A direction becomes the same one, or else the nearest, and so does each in a list. Any other
 * value comes back as it is. */
tw_value value_renumbered(Renumbering how, const Field *field, tw_value value);
void row_renumber(Renumbering how, const Schema *schema, void *row);
/* Its facing and all its parts, through the journal. */
void object_renumber(Renumbering how, World *world, tw_object object);
/* What a kind's attribute is in the world. */
tw_value world_kind_attribute(const World *world, const Kind *kind, Attribute attribute);

/* Use this through world_content_row, which keeps squares inline. */
const uint8_t *hex_content_row(World *world, const Schema *schema, const uint8_t *row);

/* A row of the catalog's, with the world's numbers. It lasts until the world is bound again. */
static inline const uint8_t *world_content_row(World *world, const Schema *schema,
                                               const uint8_t *row) {
    return UNLIKELY(geometry_is_hex(world->geometry)) ? hex_content_row(world, schema, row) : row;
}

static inline const uint8_t *world_initial_row(World *world, const Schema *schema) {
    return world_content_row(world, schema, schema->initial);
}

#endif
