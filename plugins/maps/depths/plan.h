/* A level while it is being made, in scratch memory. A place is an index: y * width + x. */
#ifndef DEPTHS_PLAN_H
#define DEPTHS_PLAN_H

#include "book.h"

/* What is known of a place. With none of them, it is wall. */
enum {
    OPEN = 1,
    IN_ROOM = 2,
    DOORWAY = 4,
    OCCUPIED = 8, /* by an object, or by terrain that nothing may cover */
    COVERED = 16, /* with other terrain than the floor */
    BLOCKED = 32  /* by something solid */
};

typedef struct Plan {
    tw_ctx *tw;
    const Depth *depth;
    int32_t width, height, level;
    int32_t start;
    uint8_t *places;
    const tw_lattice *lattice;
    int32_t ring;   /* how many places are around one */
    int32_t stride; /* from one of them that shares a side with it to the next */
} Plan;

static inline int32_t plan_roll(const Plan *plan, int32_t low, int32_t high) {
    return tw_roll(plan->tw, plan->depth->dice, low, high);
}

static inline tw_cell plan_cell(const Plan *plan, int32_t place) {
    return (tw_cell){place % plan->width, place / plan->width, plan->level};
}

static inline int32_t plan_place(const Plan *plan, tw_cell cell) {
    return cell.y * plan->width + cell.x;
}

static inline void plan_mark(const Plan *plan, tw_cells cells, uint8_t marks) {
    for (size_t i = 0; i < cells.count; i++)
        plan->places[plan_place(plan, cells.items[i])] |= marks;
}

/* One of the places around one that is not on the edge, clockwise. */
static inline int32_t plan_around(const Plan *plan, int32_t place, int32_t turn) {
    return plan_place(plan, tw_ring_cell(plan->lattice, plan_cell(plan, place),
                                         turn < plan->ring ? turn : turn % plan->ring));
}

static inline bool plan_is_walkable(const Plan *plan, int32_t place, int32_t turn) {
    return (plan->places[plan_around(plan, place, turn)] & (OPEN | BLOCKED)) == OPEN;
}

/* Into how many groups its walkable neighbours would fall if a place were filled; 0 if they would
 * still make a whole ring. */
static inline int32_t plan_stretches(const Plan *plan, int32_t place) {
    int32_t stretches = 0;
    for (int32_t turn = 0; turn < plan->ring; turn += plan->stride)
        stretches += plan_is_walkable(plan, place, turn) &&
                     !(plan_is_walkable(plan, place, turn + 1) &&
                       plan_is_walkable(plan, place, turn + plan->stride));
    return stretches;
}

/* layout.c: digs rooms and corridors, all connected, and chooses the start. */
Plan plan_dig(tw_ctx *tw, const Depth *depth);

/* furnish.c: puts in what the depth lists, leaving all that is not solid connected. */
void plan_furnish(Plan *plan, tw_part solid);

#endif
