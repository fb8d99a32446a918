/* Picking an ability's actor, item and targets, one after another, among its legal moves. */
#ifndef HOST_UI_AIM_H
#define HOST_UI_AIM_H

#include "match/preview.h"
#include "match/seat_views.h"
#include "ui/session.h"
#include "world/footprint.h"

enum { PICK_ACTOR, PICK_ITEM, PICK_TARGET };

/* Zeroed is not aiming. It points into the match, so it must end when that changes. */
typedef struct Aim {
    const Ability *ability;
    Moves moves; /* the legal ones that agree with what is picked so far */
    const World *world;
    size_t step;   /* PICK_TARGET and on are the targets */
    bool listing;  /* the candidates share a cell or have none, so they are listed */
    tw_cell last;  /* the last pick, or nowhere */
    size_t cursor; /* the move whose next pick is under the cursor */
} Aim;

/* Starts at the nearest target, one that something stands on if there is one. `given` are the words
 * of a `use` after the ability: the first targets, and `by` or `with`. Returns null, or if no
 * such move is legal the reason. */
const char *aim_begin(Aim *aim, const Session *session, const Ability *ability, Words given,
                      Arena *arena);
/* The ability of a line that starts "use NAME", or null. `words` gets what follows. */
const Ability *ability_of_line(const Catalog *catalog, Arena *arena, const char *line,
                               Words *words);
/* How many targets such words give. */
size_t targets_given(const Words *given);
void aim_end(Aim *aim);
tw_cell aim_cell(const Aim *aim, size_t move);
tw_object aim_object(const Aim *aim, size_t move); /* 0 unless an object is to be picked */
tw_type aim_type(const Aim *aim);                  /* of what is to be picked */
tw_value aim_value(const Aim *aim, size_t move);   /* a move's next pick */
bool aim_wants_direction(const Aim *aim);
/* Whether an earlier move has the same pick. */
bool aim_repeats(const Aim *aim, size_t move);
void aim_pick_move(Aim *aim, size_t move);
/* These are false if no move has its next pick there. */
bool aim_pick(Aim *aim, tw_cell cell);
bool aim_pick_direction(Aim *aim, tw_direction direction);
bool aim_pick_compass(Aim *aim, Compass compass);
bool aim_point(Aim *aim, tw_cell cell);
/* An actor that is off the board is near no target, so its aim may as well start near this cell. */
void aim_resume(Aim *aim, tw_cell cell);
/* To the nearest target that way, or with no direction to the next. */
void aim_move_cursor(Aim *aim, Compass direction);

/* The cells on which a click makes one of a use's picks: all those of a large object. */
Footprint pick_footprint(const World *world, const Use *use, size_t step);
/* For choosing where an arrow key goes: less is nearer. INT64_MAX for a cell that
 * does not lie that way. */
int64_t distance_toward(Geometry geometry, tw_cell from, tw_cell cell, Compass compass);
bool has_enemy_at(const World *world, tw_object actor, tw_cell cell);

static inline bool aim_complete(const Aim *aim) {
    return aim->step == PICK_TARGET + aim->ability->target_count;
}

#endif
