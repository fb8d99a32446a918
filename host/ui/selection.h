/* The unit that a player has selected, in a game that has `[view] select`. It is state of the view
 * alone: the game only ever gets a whole `use`. */
#ifndef HOST_UI_SELECTION_H
#define HOST_UI_SELECTION_H

#include "ui/session.h"

/* Zeroed has no units. Its objects are those of match_seen. */
typedef struct Selection {
    Objects units;  /* that can be selected now; with none, there is no selection */
    Moves moves;    /* the seat's legal ones, less those of `[view] any_actor` */
    Moves clicks;   /* those of `unit` that a click gives, in the order of its binding */
    tw_object unit; /* or 0 */
    tw_cell cursor; /* where the keys have moved it to; else nowhere, and the mouse counts */

    /* As of the last update. They find `unit` again where the ids may have changed. */
    tw_cell cell;
    tw_name kind, seat;
    bool could_act;
} Selection;

/* After any change of the match. It lets go of a unit that is gone, has just made its last move, or
 * whose seat is no longer to move, and selects one that is the only one. It runs plugins' checks.
 */
void selection_update(Selection *selection, const Session *session, bool has_move);
/* For when the match's objects get new ids: the next update finds the unit by its cell. */
void selection_forget_ids(Selection *selection);
void selection_free(Selection *selection);

/* `unit` is one of `units`, or 0 to let go. */
void selection_set(Selection *selection, const Session *session, tw_object unit);
/* The unit after the selected one, or before it, that can still act; or 0. */
tw_object selection_next(const Selection *selection, bool backward);
bool selection_can_act(const Selection *selection, tw_object unit);
tw_object selection_unit_at(const Selection *selection, const World *world,
                            tw_cell cell); /* or 0 */
/* The first of `clicks` whose first target is at a cell, or null. */
const Use *selection_click_at(const Selection *selection, const World *world, tw_cell cell);

/* The abilities of the binding `click` that are aimed at the board. */
typedef VEC(const Ability *) Abilities;
Abilities click_abilities(const Session *session, Arena *arena);

#endif
