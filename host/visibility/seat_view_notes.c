/* Which cues and messages reach a seat. It is taken to have seen whatever was in sight before the
 * action or is after it, so this runs while the seat view still has those that are leaving. */
#include "base/hash.h"
#include "turn/event.h"
#include "visibility/seat_view_state.h"
#include "visibility/secret.h"
#include "world/footprint.h"

typedef struct NoteFilter {
    SeatView *seat_view;
    const Record *record;
    bool replayed;
    uint32_t step;
} NoteFilter;

static bool sees_cell(const SeatView *seat_view, tw_cell cell) {
    return seat_view_fog(seat_view, cell) == TW_IN_SIGHT ||
           world_fog(&seat_view->engine.world, cell) == TW_IN_SIGHT;
}

/* By the nearest object in the step's chain. With none, it is the game's doing, which all see. */
static bool sees_step(const NoteFilter *filter) {
    for (uint32_t number = filter->step; number;) {
        const Action *step = &filter->record->steps.items[number - 1];
        tw_object subject = step->owner && step->owner != TW_GAME ? step->owner : step->actor;
        if (subject)
            return seat_view_shown(filter->seat_view, subject) != 0;
        number = step->parent;
    }
    return true;
}

/* An unseen actor's ability is not told. With no actor, it is as the step is. */
static bool sees_cause(const NoteFilter *filter, tw_object actor) {
    return actor ? seat_view_shown(filter->seat_view, actor) != 0 : sees_step(filter);
}

static bool has_stood_at(const NoteFilter *filter, tw_object object, tw_cell cell) {
    EACH (change, filter->record->changes)
        if (change->op == CHANGE_FIELD && change->id == ATTR_AT && change->object == object &&
            (change->before == tw_from_cell(cell) || change->after == tw_from_cell(cell)))
            return true;
    return false;
}

/* An undo or redo cannot tell what was in sight at the time. It shows the seat's own moves. */
static bool mask_replayed_cue(const NoteFilter *filter, tw_cue *cue) {
    const SeatView *seat_view = filter->seat_view;
    tw_object object = cue->object;
    cue->object = seat_view_shown(seat_view, object);
    return cue->object &&
           world_attribute(&seat_view->truth->world, object, ATTR_SEAT) == seat_view->seat &&
           has_stood_at(filter, object, cue->from) && has_stood_at(filter, object, cue->to);
}

/* A large object is seen to stand at a top left cell if any cell that it covers from there is. */
static bool sees_end(const NoteFilter *filter, tw_object object, tw_cell cell) {
    const World *world = &filter->seat_view->truth->world;
    const tw_name size = (tw_name)world_attribute(world, object, ATTR_SIZE);
    if (!size ||
        !(tw_same_cell(cell, world_where(world, object)) || has_stood_at(filter, object, cell)))
        return sees_cell(filter->seat_view, cell);
    const Footprint footprint = footprint_at(world, size, cell);
    EACH (each, footprint)
        if (sees_cell(filter->seat_view, *each))
            return true;
    return false;
}

/* An end that is out of sight falls back to the other end, or to the object. */
static bool mask_cue(const NoteFilter *filter, tw_cue *cue) {
    const SeatView *seat_view = filter->seat_view;
    bool from = sees_end(filter, cue->object, cue->from);
    bool to = sees_end(filter, cue->object, cue->to);
    bool seen = cue->object == TW_GAME ? sees_step(filter)
                : cue->object          ? seat_view_shown(seat_view, cue->object) != 0
                                       : from || to;
    cue->object = seat_view_shown(seat_view, cue->object);
    if (!from && cue->from.level >= 0)
        cue->from = to ? cue->to : world_where(&seat_view->engine.world, cue->object);
    if (!to && cue->to.level >= 0)
        cue->to = from ? cue->from : world_where(&seat_view->engine.world, cue->object);
    return seen;
}

/* Whether an object's part is a secret from the seat; with a `plugin`, only if it is that one's. */
static bool keeps(const SeatView *seat_view, tw_name id, tw_object object, tw_name plugin) {
    const World *perceived = &seat_view->engine.world;
    const Part *part = catalog_get(perceived->catalog, TW_SPACE_PART, id);
    EACH (implementer, part->implementers)
        if (keeps(seat_view, *implementer, object, plugin))
            return true;
    return part->secrecy &&
           (!plugin || (part->decl.plugin && part->decl.plugin->decl.id == plugin)) &&
           part_is_kept_from(perceived, part, seat_view_shown(seat_view, object), seat_view->seat);
}

/* The numbers of the events that a secret part takes would add up to its value. */
static bool is_taken_in_secret(const SeatView *seat_view, tw_name event, tw_object object,
                               tw_name plugin) {
    EACH_DECL (const Part, part, seat_view->engine.world.catalog, TW_SPACE_PART)
        if (name_list_has(&part->takes, event) && keeps(seat_view, part->decl.id, object, plugin))
            return true;
    return false;
}

/* The step, if it is a listener's; else null. */
static const Action *hearing(const NoteFilter *filter) {
    const Action *step = filter->step ? &filter->record->steps.items[filter->step - 1] : NULL;
    return step && step->op == STEP_LISTENER ? step : NULL;
}

/* Whether a secret part's own plugin is answering a change of one of its fields. */
static bool follows_secret(const NoteFilter *filter) {
    const Action *step = hearing(filter);
    const FieldPath *path =
        step ? field_path(filter->seat_view->engine.world.catalog, step->type) : NULL;
    return path && path->part &&
           keeps(filter->seat_view, path->part->decl.id, step->owner, step->ability);
}

static void pass_cue(const NoteFilter *filter, uint32_t number) {
    SeatView *seat_view = filter->seat_view;
    const tw_object object = filter->record->cues.items[number].cue.object;
    if (object && object != TW_GAME && !seat_view_shown(seat_view, object))
        return;
    if (!filter->record->cues.items[number].event && follows_secret(filter))
        return;
    VEC_PUSH(seat_view->record.cues, filter->record->cues.items[number]);
    Cue *own = &seat_view->record.cues.items[seat_view->record.cues.count - 1];
    if (own->event && own->cue.amount &&
        is_taken_in_secret(seat_view, own->cue.behaviour.id, object, 0))
        own->cue.amount = 0;
    bool is_use =
        own->event && own->cue.behaviour.id == engine_rules(seat_view->truth)->used->decl.id;
    own->ability = is_use || sees_cause(filter, own->actor) ? own->ability : 0;
    /* An invisible actor may stand in a cell that is in sight. */
    if (own->actor && !seat_view_shown(seat_view, own->actor) &&
        tw_same_cell(own->cue.from,
                     world_nearest(&seat_view->truth->world, own->actor, own->cue.from)))
        own->cue.from = own->cue.to;
    own->actor = 0;
    if (filter->replayed ? mask_replayed_cue(filter, &own->cue) : mask_cue(filter, &own->cue))
        world_note(&seat_view->engine.world, NOTE_CUE, seat_view->record.cues.count - 1);
    else
        seat_view->record.cues.count--;
}

/* One for the seat alone is passed on whole. One for all needs something that it names to be seen,
 * or if it names nothing its step, and has a blank for each unseen name. So it has for each number,
 * if it is how the plugin of a secret part tells of an event that the part takes. */
static void pass_message(const NoteFilter *filter, const Change *note) {
    SeatView *seat_view = filter->seat_view;
    const Change *end = filter->record->changes.items + filter->record->changes.count;
    Message message = filter->record->messages.items[note->id];
    if (message.audience && message.audience != seat_view->seat)
        return;
    CLEANUP(arena_free) Arena arena = {0};
    const Words values = message_values(&message, &arena);
    bool names = false;
    bool seen = message.audience != 0;
    const Action *step = hearing(filter);
    const bool numberless =
        step && is_taken_in_secret(seat_view, step->type, step->owner, step->ability);
    while (!message.audience && ++note < end && note->op == NOTE_MENTION) {
        bool of_cell = note->id == TW_CELL;
        bool of_number = !of_cell && note->id != TW_OBJECT;
        if (of_number ? !numberless
            : of_cell ? tw_to_cell(note->object).level < 0
                      : !slot_of(note->object))
            continue;
        names |= !of_number;
        if (of_cell ? sees_cell(seat_view, tw_to_cell(note->object))
                    : !of_number && seat_view_shown(seat_view, note->object)) {
            seen = true;
            continue;
        }
        values.items[note->before] = of_number ? TW_WORDS("some")
                                     : of_cell ? TW_WORDS("somewhere")
                                               : TW_WORDS("something");
    }
    if (seen || (!names && sees_step(filter))) {
        message_word(&message, message_wording(&message), &values);
        world_note(&seat_view->engine.world, NOTE_MESSAGE, seat_view->record.messages.count);
        VEC_PUSH(seat_view->record.messages, message);
    }
}

/* A cue that has been passed on, by what it shows apart from its object. */
typedef struct CueKey {
    uint64_t digest;
    tw_value rank;
} CueKey;

static int by_key(const void *first, const void *second) {
    const CueKey *a = first;
    const CueKey *b = second;
    return a->digest != b->digest ? COMPARE(a->digest, b->digest) : COMPARE(a->rank, b->rank);
}

static uint64_t digest_cue(const Cue *cue) {
    const tw_value facts[] = {cue->cue.behaviour.id,
                              tw_from_cell(cue->cue.from),
                              tw_from_cell(cue->cue.to),
                              cue->cue.amount,
                              cue->cue.flags,
                              cue->detail,
                              cue->ability,
                              cue->event};
    return hash_bytes(facts, sizeof facts);
}

/* Rules go through objects in the order in which they were made, which would tell a seat which of
 * several face-down cards is which. So cues that differ only in their objects go by the seat
 * view's. */
static void reorder_like_cues(SeatView *seat_view, size_t from) {
    VEC(CueKey) places = {0};
    VEC(CueKey) objects = {0};
    Cue *cues = seat_view->record.cues.items;
    if (seat_view->record.cues.count < from + 2)
        return;
    for (size_t i = from; i < seat_view->record.cues.count; i++) {
        const uint64_t digest = digest_cue(&cues[i]);
        VEC_PUSH(places, (CueKey){digest, (tw_value)i});
        VEC_PUSH(objects, (CueKey){digest, cues[i].cue.object});
    }
    VEC_SORT(places, by_key);
    VEC_SORT(objects, by_key);
    for (size_t i = 0; i < places.count; i++)
        cues[places.items[i].rank].cue.object = objects.items[i].rank;
    VEC_FREE(places);
    VEC_FREE(objects);
}

void seat_view_pass_notes(SeatView *seat_view, const Record *record, size_t from, bool replayed) {
    const size_t first_cue = seat_view->record.cues.count;
    NoteFilter filter = {seat_view, record, replayed, 0};
    for (size_t i = from; i < record->changes.count; i++) {
        const Change *note = &record->changes.items[i];
        if (note->op == NOTE_STEP)
            filter.step = note->id;
        else if (note->op == NOTE_CUE)
            pass_cue(&filter, note->id);
        else if (note->op == NOTE_MESSAGE)
            pass_message(&filter, note);
    }
    reorder_like_cues(seat_view, first_cue);
}
