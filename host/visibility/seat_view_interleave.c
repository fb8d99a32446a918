/* A seat view gets all of an action's changes first, and then its cues. This puts the changes back
 * among the cues, so that playback shows an attack before its damage. It uses only what the
 * seat is told anyway. */
#include "turn/event.h"
#include "visibility/seat_view_state.h"

/* A larger step is left as it is: the work here grows as its square. */
enum { MOST_ORDERED = 2048 };

/* Whether a cue tells of what has happened to its object, rather than leading up to it. */
static bool lands(const SeatView *seat_view, const Change *note, const Changes *early) {
    if (note->op != NOTE_CUE)
        return note->op < NOTE_STEP;
    const Cue *cue = &seat_view->record.cues.items[note->id];
    EACH (change, *early)
        if (change->op == CHANGE_LIFE && slot_of(change->object) == slot_of(cue->cue.object))
            return true;
    return cue->event && cue->cue.behaviour.id != engine_rules(&seat_view->engine)->used->decl.id;
}

static tw_object cued_object(const SeatView *seat_view, const Change *note) {
    return note->op == NOTE_CUE ? seat_view->record.cues.items[note->id].cue.object : 0;
}

/* Whether an object arrives in this step, and nothing else depends on when. */
static bool arrives_alone(const Changes *early, tw_object object) {
    bool arrives = false;
    EACH (change, *early) {
        bool of_slot = change->op == CHANGE_LIFE && slot_of(change->object) == slot_of(object);
        if ((of_slot && change->object != object) ||
            (change->op == CHANGE_FIELD && change->id == ATTR_INSIDE && change->after == object))
            return false;
        arrives |= of_slot;
    }
    return arrives;
}

/* A part's value, and a whole new object, can wait for that object's own cue. */
static size_t place_of(const SeatView *seat_view, const Change *change, const Changes *early,
                       const Changes *rest, size_t first) {
    if ((change->op == CHANGE_FIELD && change->presence == FIELD_STAYS && change->id >= ATTR_END) ||
        (change->op <= CHANGE_FIELD && arrives_alone(early, change->object)))
        for (size_t i = first; i < rest->count && rest->items[i].op >= NOTE_STEP; i++)
            if (cued_object(seat_view, &rest->items[i]) == change->object)
                return i;
    return first;
}

void seat_view_interleave_cues(SeatView *seat_view, size_t from) {
    Changes *changes = &seat_view->record.changes;
    size_t split = from;
    while (split < changes->count && changes->items[split].op < NOTE_STEP)
        split++;
    if (split == from || split == changes->count || changes->count - from > MOST_ORDERED)
        return;
    CLEANUP(arena_free) Arena arena = {0};
    Change *all = arena_copy(&arena, changes->items + from, (changes->count - from) * sizeof *all);
    const Changes early = {all, split - from, 0};
    const Changes rest = {all + early.count, changes->count - split, 0};
    size_t first = 0;
    while (first < rest.count && !lands(seat_view, &rest.items[first], &early))
        first++;
    Changes *before = arena_alloc(&arena, (rest.count + 1) * sizeof *before);
    EACH (change, early) {
        Changes *place = &before[place_of(seat_view, change, &early, &rest, first)];
        VEC_PUSH_IN(&arena, *place, *change);
    }
    changes->count = from;
    for (size_t i = 0; i <= rest.count; i++) {
        VEC_APPEND_IN(NULL, *changes, before[i]);
        if (i < rest.count)
            VEC_PUSH(*changes, rest.items[i]);
    }
}
