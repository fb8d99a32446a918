/* A lens keeps one seat's view: a second world that holds only what the seat knows, and the record
 * of what each command did to it. It knows no match; match/lens.h has the lenses of one. */
#ifndef HOST_VISIBILITY_LENS_STATE_H
#define HOST_VISIBILITY_LENS_STATE_H

#include "turn/seat.h"
#include "turn/visibility.h"

/* What came of running the command in progress on a view. Zeroed is none. */
typedef struct Prediction {
    bool made;
    bool unsure;        /* a rule asked for something that the view may lack */
    bool searched;      /* a rule searched the whole world */
    Record record;      /* whole only if it is sure and rolled no dice */
    uint64_t choice;    /* a digest of the one that was left waiting */
    Bitset open_parts;  /* by id: found to be hidden on no object of the view */
    uint32_t stand_ins; /* how many rows have been made up for missing objects */
} Prediction;

typedef struct Lens {
    tw_name seat;
    bool true_ids; /* objects keep their handles, as a debugger wants, and so give them away */
    Engine *truth;
    Engine view;
    Objects shown; /* by true slot: the object in the view */
    Objects real;  /* by the view's slot: the true object, or 0 for a remembered landmark */
    VEC(tw_value) looked_at; /* the cells of the last look */
    uint64_t looks;          /* of the outlook, as of the last sync */
    uint64_t arrivals;       /* how many objects it has given ids */
    Record record;           /* of the command in progress, or the last */
    size_t read;             /* how many of the true record's changes it has had */
    size_t sent;             /* how many of its own the spectator has had */
    Record unheard;          /* the latest messages that came while another seat was watching */
    Prediction prediction;

    /* During a sync. */
    const Outlook *outlook; /* null in a game with no fog */
    Bitset objects;         /* the true slots to look at */
    Bitset stale;           /* and the view's */
    Objects leaving;        /* in the view */
    VEC(tw_value) cells;    /* those to look at */
    bool masks_stale;       /* a masked part has changed, or what the seat remembers */
} Lens;

/* A true object's handle in the view, or 0. */
static inline tw_object lens_shown(const Lens *lens, tw_object object) {
    tw_object shown = slot_of(object) < lens->shown.count ? lens->shown.items[slot_of(object)] : 0;
    return shown && lens->real.items[slot_of(shown)] == object ? shown : 0;
}

/* The other way; 0 for a remembered landmark. */
static inline tw_object lens_real(const Lens *lens, tw_object shown) {
    bool known = world_alive(&lens->view.world, shown) && slot_of(shown) < lens->real.count;
    return known ? lens->real.items[slot_of(shown)] : 0;
}

static inline bool lens_sees(const Lens *lens, tw_object object) {
    return world_alive(&lens->truth->world, object) &&
           (!lens->outlook || bitset_has(&lens->outlook->objects, slot_of(object)));
}

static inline tw_fog lens_fog(const Lens *lens, tw_cell cell) {
    if (lens->outlook)
        return cell_set_get(&lens->outlook->cells, tw_from_cell(cell));
    return world_cell(&lens->truth->world, cell) ? TW_IN_SIGHT : TW_UNSEEN;
}

/* As lens_shown, but not for one that is leaving. */
static inline tw_object lens_still_shown(const Lens *lens, tw_object object) {
    return lens_sees(lens, object) ? lens_shown(lens, object) : 0;
}

/* lens_sync.c. All of these are called between actions. */
Lens *lens_new(Engine *truth, tw_name seat, bool true_ids);
void lens_free(Lens *lens);
/* Brings the view up to the truth, to which the record's unread changes have led. */
void lens_sync(Lens *lens, const Record *record, bool replayed);
/* The view's queue holds only a waiting choice. */
void lens_sync_queue(Lens *lens);

/* lens_objects.c */
void lens_touch(Lens *lens, uint32_t slot);
void lens_touch_contents(Lens *lens, uint32_t slot); /* at any depth */
void lens_touch_masked(Lens *lens);                  /* every object that has a part with a mask */
void lens_show_objects(Lens *lens);                  /* all but the deletion of those `leaving` */
void lens_remove(Lens *lens, tw_object shown);

/* lens_parts.c */
/* What the seat sees of a true object's part, until the view or its scratch memory changes; null
 * if nothing. */
const uint8_t *lens_seen_row(Lens *lens, tw_object object, const Column *column);
void lens_show_parts(Lens *lens, tw_object object, tw_object shown);
/* Adds the slots of those with a field that may name an object that has just come or gone. */
void lens_add_referrers(const World *view, Bitset *stale);
/* Turns the true handles in a row into the view's, and leaves the unseen ones out. */
void lens_translate_row(Lens *lens, const Schema *schema, uint8_t *row);

/* lens_interleave.c: for the changes of one step, which start here in the lens's record. */
void lens_interleave_cues(Lens *lens, size_t from);

/* lens_open.c, for a game that hides nothing but its seed, its dice and messages to one seat. */
void lens_copy_world(Lens *lens);
void lens_copy_changes(Lens *lens, const Record *record);

/* prediction_run.c: runs a move on the view for as long as it is sure, and rolls it back. `inspect`
 * is called before the rollback. */
void prediction_run(Lens *lens, const Move *seen, void (*inspect)(Lens *lens));
void prediction_free(Prediction *prediction);

/* lens_cells.c */
void lens_add_levels(Lens *lens);
void lens_show_cells(Lens *lens);

/* lens_notes.c: passes on the cues and messages that the seat may have. */
void lens_pass_notes(Lens *lens, const Record *record, size_t from, bool replayed);

#endif
