/* Deciding whether a move told its seat anything. Before the move is made, it is run on its seat
 * view. It told nothing if that run asked for nothing hidden, and the seat then saw just what the
 * run gave. So the verdict itself depends only on what the seat has seen. */
#include "base/hash.h"
#include "match/outcome.h"
#include "match/seat_views.h"
#include "match/undo_policy.h"
#include "visibility/seat_view_state.h"
#include "world/footprint.h"

static bool is_landmark(const SeatView *seat_view, tw_object shown) {
    return world_alive(&seat_view->engine.world, shown) && !seat_view_real(seat_view, shown);
}

/* Leaves out what only a seat view does: taking away the objects that have gone out of sight,
 * leaving landmarks for them, and keeping secrets off new objects. */
static bool is_comparable(const SeatView *seat_view, const Outcome *outcome, const Change *change) {
    const World *seen = &seat_view->engine.world;
    if (change->op != CHANGE_PART && change->op != CHANGE_FIELD)
        return change->op == CHANGE_TERRAIN || change->op == CHANGE_LEVEL;
    return outcome_is_new(outcome, change->object) ? !changed_part(seen->catalog, change)->secrecy
                                                   : world_alive(seen, change->object);
}

/* A sum, since a seat view puts things in an order of its own. */
static uint64_t digest(const SeatView *seat_view, const Record *record, const Outcome *outcome) {
    const bool in_fact = record == &seat_view->record;
    uint64_t sum = 0;
    EACH (change, outcome->net)
        if (is_comparable(seat_view, outcome, change) &&
            !(in_fact && change->op == CHANGE_FIELD && is_landmark(seat_view, change->object)))
            sum += outcome_digest(outcome, seat_view->engine.world.catalog, change);
    EACH (note, record->changes) {
        const Cue *cue = note->op == NOTE_CUE ? &record->cues.items[note->id] : NULL;
        const Message *message =
            note->op == NOTE_MESSAGE ? &record->messages.items[note->id] : NULL;
        if (cue && cue->cue.behaviour.id)
            sum += hash_pair(
                hash_pair(cue->cue.behaviour.id, cue->detail, (uint64_t)cue->cue.amount),
                outcome_identity(outcome, cue->cue.object), (uint64_t)tw_from_cell(cue->cue.to));
        if (message && message->text && *message->text &&
            (!message->audience || message->audience == seat_view->seat))
            sum += hash_bytes(message->text, strlen(message->text));
    }
    return sum;
}

/* Even a cell that is as it was remembered tells that nobody stands there. */
static bool saw_more(const SeatView *seat_view, const Outcome *predicted, const Outcome *actual) {
    size_t landmarks = 0;
    EACH (change, seat_view->record.changes) {
        if (change->op == CHANGE_KNOWN && change->after)
            return true;
        landmarks += change->op == CHANGE_LIFE && !(change->after & DEAD) &&
                     is_landmark(seat_view, change->object);
    }
    return actual->births - landmarks > predicted->births;
}

static bool is_placing(const Change *change) {
    return change->op == CHANGE_FIELD && (change->id == ATTR_AT || change->id == ATTR_INSIDE);
}

/* `leaving` takes an object that is no more off its cell. */
static bool sees_where_it_stood(const World *seen, const Outcome *actual, const Change *leaving) {
    tw_name size = 0;
    EACH (change, actual->net)
        if (change->op == CHANGE_FIELD && change->id == ATTR_SIZE &&
            change->object == leaving->object)
            size = (tw_name)change->before;
    const Footprint footprint = footprint_at(seen, size, tw_to_cell(leaving->before));
    EACH (cell, footprint)
        if (world_fog(seen, *cell) == TW_IN_SIGHT)
            return true;
    return false;
}

/* Whether an object has gone from a place that is still seen, and was not predicted to leave it. */
static bool saw_vanishing(const SeatView *seat_view, const Outcome *predicted,
                          const Outcome *actual) {
    const World *seen = &seat_view->engine.world;
    CLEANUP(bitset_free) Bitset placed = {0};
    bool vanished = false;
    EACH (change, predicted->net)
        if (is_placing(change) && !outcome_is_new(predicted, change->object))
            bitset_put(&placed, slot_of(change->object), true);
    EACH (change, actual->net)
        if (is_placing(change) && !world_alive(seen, change->object) &&
            !bitset_has(&placed, slot_of(change->object)))
            vanished |= change->id == ATTR_AT ? sees_where_it_stood(seen, actual, change)
                                              : world_alive(seen, change->before);
    return vanished;
}

static uint64_t digest_choice(const Engine *engine, tw_name seat) {
    const ChoiceArgs *choice = seat_choice(engine);
    if (!choice || choice->seat != seat)
        return choice ? choice->seat : 0;
    return hash_pair(
        seat, choice->prompt,
        value_hash(engine_pool(engine), TW_LIST, TW_NAME, tw_from_list(choice->options)));
}

static void note_choice(SeatView *seat_view) {
    seat_view->prediction.choice = digest_choice(&seat_view->engine, seat_view->seat);
}

static bool came_true(const SeatView *seat_view) {
    const Prediction *prediction = &seat_view->prediction;
    if (prediction->unsure || prediction->record.rolled ||
        prediction->choice != digest_choice(seat_view->truth, seat_view->seat))
        return false;
    CLEANUP(outcome_free)
    Outcome predicted = outcome_of(seat_view->engine.world.catalog, &prediction->record);
    CLEANUP(outcome_free)
    Outcome actual = outcome_of(seat_view->engine.world.catalog, &seat_view->record);
    return !saw_more(seat_view, &predicted, &actual) &&
           !saw_vanishing(seat_view, &predicted, &actual) &&
           digest(seat_view, &prediction->record, &predicted) ==
               digest(seat_view, &seat_view->record, &actual);
}

void prediction_begin(Match *match) {
    const Engine *truth = match_engine(match);
    if (!match->seen_by)
        return;
    const bool hidden_answer = seat_choice(truth) && !choice_hides_nothing(match);
    match->open.revealed = hidden_answer;
    if (!truth->world.hides || !undo_bars(match).reveal)
        return;
    SeatView *seat_view = match_seat_view_of(match, match->seen_by);
    seat_view->prediction.made = true;
    seat_view->prediction.unsure = hidden_answer;
    prediction_run(seat_view, &match->seen_move, note_choice);
}

/* Whether a sealed move was the last of its round. Any other only stores itself, in one step. */
static bool ran_round(const Record *record) { return record->steps.count > 1; }

/* A move that was not predicted, such as a bot's, may have told its seat anything. An edit, or a
 * move of one who watches everything, tells only what it brings into sight. */
void prediction_conclude(Match *match) {
    Record *record = &match->open;
    if (!record->mover || !match_engine(match)->world.hides)
        return;
    EACH (seat_view, match->seat_views) {
        if ((*seat_view)->prediction.made) {
            record->rolled = (*seat_view)->prediction.record.rolled;
            record->revealed = match->sealing ? (*seat_view)->prediction.unsure || ran_round(record)
                                              : !came_true(*seat_view);
            return;
        }
    }
    record->revealed |= match->watching != WATCH_EVERYTHING;
}
