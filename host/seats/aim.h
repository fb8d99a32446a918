/* Picking an ability's targets on the map, one after another, among its legal moves. */
#ifndef HOST_SEATS_AIM_H
#define HOST_SEATS_AIM_H

#include "match/match.h"

/* Zeroed is not aiming. It points into the catalog, so it must end when the match changes. */
typedef struct Aim {
    const Ability *ability;
    Moves moves; /* the legal ones that agree with what is picked so far */
    const World *world;
    bool needs_actor; /* several could do it, so the first pick is of who does */
    tw_cell last;     /* the last pick, or nowhere */
    size_t picked;    /* how many targets */
    size_t cursor;    /* the move whose next target is under the cursor */
} Aim;

/* Starts at the nearest target, one that something stands on if there is one. False, with a reason,
 * if no move is legal. */
bool aim_begin(Aim *aim, Engine *engine, const Ability *ability, Text *reason);
void aim_end(Aim *aim);
tw_cell aim_cell(const Aim *aim, size_t move);
bool aim_wants_direction(const Aim *aim);
/* False if no move has its next target there. */
bool aim_pick(Aim *aim, tw_cell cell);
bool aim_pick_direction(Aim *aim, tw_direction direction);
/* To the nearest target that way, or with no direction to the next. */
void aim_move_cursor(Aim *aim, tw_direction direction);

static inline bool aim_complete(const Aim *aim) {
    return !aim->needs_actor && aim->picked == aim->ability->target_count;
}

#endif
