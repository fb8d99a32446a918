/* The table "space/1": what stands in the way, and stepping. Needs the plugin `space`. */
#ifndef PLUGIN_SPACE_H
#define PLUGIN_SPACE_H

#include <turnwise/plugin.h>

#define SPACE_TABLE "space/1"

typedef struct space_table {
    /* Whether the cell has terrain that is not `solid`. */
    bool (*is_open)(tw_ctx *tw, tw_cell cell);
    /* The first `solid` object at the cell, or 0. */
    tw_object (*blocker)(tw_ctx *tw, tw_cell cell);
    /* Whether the terrain allows a step that way. It may not cut a square's corner. */
    bool (*is_passable)(tw_ctx *tw, tw_cell from, tw_direction direction);
    /* Moves an object, whatever is there, and cues `slide`. */
    tw_status (*slide)(tw_ctx *tw, tw_object object, tw_cell to);
} space_table;

/* The functions below ask the table on behalf of an object of any size. All are [read].
 * Since ABI 1.1. */

/* What a step would meet. */
typedef struct space_step {
    tw_cell to;          /* the object's top left cell after it */
    uint32_t passable;   /* whether the terrain allows it */
    tw_objects blockers; /* if so, the `solid` objects in the way, each once */
} space_step;

/* The cells of a footprint from which a step leads out of it. */
static inline tw_cells space_front(tw_ctx *tw, tw_cells footprint, tw_direction direction) {
    tw_cell *front = (tw_cell *)tw_scratch(tw, footprint.count * sizeof *front);
    tw_cells found = {front, 0};
    for (size_t i = 0; i < footprint.count; i++)
        if (!tw_includes_cell(footprint, tw_neighbour(tw, footprint.items[i], direction)))
            front[found.count++] = footprint.items[i];
    return found;
}

/* Only the cells that it would enter count, so one that has grown into a wall can walk out. */
static inline space_step space_large_step_(tw_ctx *tw, const space_table *space, tw_object object,
                                           tw_direction direction) {
    const tw_cells front = space_front(tw, tw_cells_of(tw, object), direction);
    tw_object *blockers = (tw_object *)tw_scratch(tw, front.count * sizeof *blockers);
    space_step step = {
        tw_neighbour(tw, tw_where(tw, object), direction), front.count > 0, {blockers, 0}};
    for (size_t i = 0; i < front.count; i++)
        step.passable = step.passable && space->is_passable(tw, front.items[i], direction);
    for (size_t i = 0; step.passable && i < front.count; i++) {
        tw_object other = space->blocker(tw, tw_neighbour(tw, front.items[i], direction));
        for (size_t k = 0; k < step.blockers.count; k++)
            other = blockers[k] == other ? 0 : other;
        if (other)
            blockers[step.blockers.count++] = other;
    }
    return step;
}

static inline space_step space_small_step_(tw_ctx *tw, const space_table *space, tw_cell from,
                                           tw_direction direction, tw_cell to) {
    space_step step = {to, space->is_passable(tw, from, direction), {NULL, 0}};
    const tw_object other = step.passable ? space->blocker(tw, to) : 0;
    if (other) {
        tw_object *kept = (tw_object *)tw_scratch(tw, sizeof *kept);
        *kept = other;
        step.blockers.items = kept;
        step.blockers.count = 1;
    }
    return step;
}

/* What an object would meet in one step. */
static inline space_step space_look(tw_ctx *tw, const space_table *space, tw_object object,
                                    tw_direction direction) {
    if (tw_read(tw, object, TW_SIZE))
        return space_large_step_(tw, space, object, direction);
    const tw_cell from = tw_where(tw, object);
    return space_small_step_(tw, space, from, direction, tw_neighbour(tw, from, direction));
}

/* The same, and quicker, for the actor of a use whose first target is a direction. */
static inline space_step space_look_ahead(tw_ctx *tw, const space_table *space, const tw_use *use) {
    const tw_target *ahead = use->targets;
    return use->actor_size ? space_large_step_(tw, space, use->actor, ahead->direction)
                           : space_small_step_(tw, space, tw_where(tw, use->actor),
                                               ahead->direction, ahead->cell);
}

/* Whether the terrain allows a step, and nothing is in its way. */
static inline bool space_is_free(space_step step) { return step.passable && !step.blockers.count; }

/* Whether every cell that a size covers from `at` is open and, if `vacant`, has nothing solid. */
static inline bool space_has_room(tw_ctx *tw, const space_table *space, tw_name size, tw_cell at,
                                  bool vacant) {
    const tw_cells one = {&at, 1};
    const tw_cells cells = size ? tw_footprint(tw, size, at) : one;
    for (size_t i = 0; i < cells.count; i++)
        if (!space->is_open(tw, cells.items[i]) || (vacant && space->blocker(tw, cells.items[i])))
            return false;
    return cells.count > 0;
}

#endif
