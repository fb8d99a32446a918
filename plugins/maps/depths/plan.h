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
} Plan;

static inline int32_t plan_roll(const Plan *plan, int32_t low, int32_t high) {
    return tw_roll(plan->tw, plan->depth->dice, low, high);
}

static inline tw_cell plan_cell(const Plan *plan, int32_t place) {
    return (tw_cell){place % plan->width, place / plan->width, plan->level};
}

/* One of the eight places around one that is not on the edge, clockwise from above. The even ones
 * share a side with it. */
static inline int32_t plan_around(const Plan *plan, int32_t place, int32_t turn) {
    static const int32_t across[] = {0, 1, 1, 1, 0, -1, -1, -1};
    return place + across[turn % 8] + across[(turn + 6) % 8] * plan->width;
}

/* layout.c: digs rooms and corridors, all connected, and chooses the start. */
Plan plan_dig(tw_ctx *tw, const Depth *depth);

/* furnish.c: puts in what the depth lists, leaving all that is not solid connected. */
void plan_furnish(Plan *plan, tw_part solid);

#endif
