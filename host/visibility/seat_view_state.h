/* A seat view keeps one seat's view: a second world that holds only what the seat knows, and the
 * record of what each command did to it. It knows no match; match/seat_views.h has the seat views
 * of one. */
#ifndef HOST_VISIBILITY_SEAT_VIEW_STATE_H
#define HOST_VISIBILITY_SEAT_VIEW_STATE_H

#include "turn/seat.h"
#include "visibility/hiding_parts.h"
#include "visibility/visibility.h"
#include "world/known.h"

/* What came of running the command in progress on a seat view. Zeroed is none. */
typedef struct Prediction {
    bool made;
    bool unsure;        /* a rule asked for something that the seat view may lack */
    bool searched;      /* a rule searched the whole world */
    Record record;      /* whole only if it is sure and rolled no dice */
    uint64_t choice;    /* a digest of the one that was left waiting */
    Bitset open_parts;  /* by id: found to be hidden on no object of the seat view */
    uint32_t stand_ins; /* how many rows have been made up for missing objects */
    /* While the view is filled with a guess: the slots of the objects that hold some of it. */
    const Bitset *guessed;
} Prediction;

typedef struct SeatView {
    tw_name seat;
    bool true_ids; /* objects keep their handles, as a debugger wants, and so give them away */
    Hiders hiders;
    Engine *truth;
    Engine engine;
    Objects shown; /* by true slot: the object in the seat view */
    Objects real;  /* by the seat view's slot: the true object, or 0 for a remembered landmark */
    Bitset masked; /* the true slots of the objects that a mask hides */
    Cells scanned_cells; /* the cells of the last scan */
    uint64_t scans;      /* of the visible set, as of the last sync */
    uint64_t arrivals;   /* how many objects it has given ids */
    Record record;       /* of the command in progress, or the last */
    size_t read;         /* how many of the true record's changes it has had */
    size_t sent;         /* how many of its own the spectator has had */
    Record unheard;      /* the latest messages that came while another seat was watching */
    Prediction prediction;

    /* During a sync. */
    const VisibleSet *visible_set; /* null in a game with no fog */
    Bitset objects;                /* the true slots to look at */
    Bitset stale;                  /* and the seat view's */
    Objects leaving;               /* in the seat view */
    Cells cells;                   /* those to look at */
    bool masks_stale;              /* a masked part has changed, or what the seat remembers */
} SeatView;

/* A true object's handle in the seat view, or 0. */
static inline tw_object seat_view_shown(const SeatView *seat_view, tw_object object) {
    tw_object shown =
        slot_of(object) < seat_view->shown.count ? seat_view->shown.items[slot_of(object)] : 0;
    return shown && seat_view->real.items[slot_of(shown)] == object ? shown : 0;
}

/* The other way; 0 for a remembered landmark. */
static inline tw_object seat_view_real(const SeatView *seat_view, tw_object shown) {
    bool known =
        world_alive(&seat_view->engine.world, shown) && slot_of(shown) < seat_view->real.count;
    return known ? seat_view->real.items[slot_of(shown)] : 0;
}

static inline bool seat_view_sees(const SeatView *seat_view, tw_object object) {
    return world_alive(&seat_view->truth->world, object) &&
           !bitset_has(&seat_view->masked, slot_of(object)) &&
           (!seat_view->visible_set ||
            bitset_has(&seat_view->visible_set->objects, slot_of(object)));
}

static inline tw_fog seat_view_fog(const SeatView *seat_view, tw_cell cell) {
    if (seat_view->visible_set)
        return cell_set_get(&seat_view->visible_set->cells, tw_from_cell(cell));
    return world_cell(&seat_view->truth->world, cell) ? TW_IN_SIGHT : TW_UNSEEN;
}

/* As seat_view_shown, but not for one that is leaving. */
static inline tw_object seat_view_still_shown(const SeatView *seat_view, tw_object object) {
    return seat_view_sees(seat_view, object) ? seat_view_shown(seat_view, object) : 0;
}

/* seat_view_sync.c. All of these are called between actions. */
SeatView *seat_view_new(Engine *truth, tw_name seat, bool true_ids);
void seat_view_free(SeatView *seat_view);
/* The same as a new seat view without true ids, but made on the grid of one that is up to date, so
 * that it costs only the objects. The lender must not be used until seat_view_give_back frees it.
 */
SeatView *seat_view_borrow(SeatView *lender);
void seat_view_give_back(SeatView *borrower, SeatView *lender);
/* Brings the seat view up to the truth, to which the record's unread changes have led. */
void seat_view_sync(SeatView *seat_view, const Record *record, bool replayed);
/* The seat view's queue holds only a waiting choice. */
void seat_view_sync_queue(SeatView *seat_view);

/* seat_view_objects.c */
void seat_view_touch(SeatView *seat_view, uint32_t slot);
void seat_view_touch_contents(SeatView *seat_view, uint32_t slot); /* at any depth */
void seat_view_touch_masked(SeatView *seat_view); /* every object that has a part with a mask */
void seat_view_show_objects(SeatView *seat_view); /* all but the deletion of those `leaving` */
void seat_view_remove(SeatView *seat_view, tw_object shown);

/* seat_view_parts.c */
/* What the seat sees of a true object's part, until the seat view or its scratch memory changes;
 * null if nothing. */
const uint8_t *seat_view_seen_row(SeatView *seat_view, tw_object object, const Column *column);
void seat_view_show_parts(SeatView *seat_view, tw_object object, tw_object shown);
/* Adds the slots of those with a field that may name an object that has just come or gone. */
void seat_view_add_referrers(const World *perceived, Bitset *stale);
/* Turns the true handles in a row into the seat view's, and leaves the unseen ones out. */
void seat_view_translate_row(SeatView *seat_view, const Schema *schema, uint8_t *row);

/* seat_view_interleave.c: for the changes of one step, which start here in the seat view's record.
 */
void seat_view_interleave_cues(SeatView *seat_view, size_t from);

/* seat_view_copy.c, for a game that hides nothing but its seed, its dice and messages to one seat.
 */
void seat_view_copy_objects(SeatView *seat_view);
void seat_view_copy_changes(SeatView *seat_view, const Record *record);

/* prediction_run.c: runs a move on the seat view for as long as it is sure, and rolls it back.
 * `inspect` is called before the rollback. */
void prediction_run(SeatView *seat_view, const Move *seen, void (*inspect)(SeatView *seat_view));
/* Within a transaction that has a record, on a view that is filled with a guess: runs what `submit`
 * queues until a rule asks for something that is guessed. The record then has only the changes of
 * the actions before that one, which every guess would give, and the result is false. */
bool prediction_run_on_guess(SeatView *seat_view, const Bitset *guessed,
                             bool (*submit)(Engine *seen, const void *data), const void *data);
void prediction_free(Prediction *prediction);

/* seat_view_cells.c */
void seat_view_add_levels(SeatView *seat_view);
void seat_view_copy_terrain(SeatView *seat_view); /* all of it, for a new seat view with no fog */
void seat_view_show_cells(SeatView *seat_view);
/* Appends changes that turn the grid of one seat's view into that of another's. */
void seat_view_grid_changes(const SeatView *from, const SeatView *to, Changes *changes);

/* seat_view_notes.c: passes on the cues and messages that the seat may have. */
void seat_view_pass_notes(SeatView *seat_view, const Record *record, size_t from, bool replayed);

#endif
