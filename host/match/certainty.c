#include "match/certainty.h"

#include "base/hash.h"
#include "match/outcome.h"
#include "turn/run.h"
#include "visibility/sampler.h"
#include "world/dice.h"

enum { GUESSES = 64 };

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool has_digest(const Digests *sorted, uint64_t digest) {
    return sorted->count && bsearch(&digest, sorted->items, sorted->count, sizeof digest, by_value);
}

/* Leaves the record only the notes of its messages and its net changes, and gives a digest of each.
 * That is 0 for a roll, or a message to another seat, which a preview does not show anyway. */
static Digests digest_record(const Catalog *catalog, tw_name seat, Record *record) {
    Outcome outcome = outcome_of(catalog, record);
    Digests digests = {0};
    VEC_KEEP(note, record->changes, note->op == NOTE_MESSAGE);
    EACH (note, record->changes) {
        const Message *message = &record->messages.items[note->id];
        const bool heard = message->text && (!message->audience || message->audience == seat);
        VEC_PUSH(digests, heard ? hash_bytes(message->text, strlen(message->text)) : 0);
    }
    EACH (change, outcome.net) {
        VEC_PUSH(record->changes, *change);
        VEC_PUSH(digests,
                 change_is_roll(catalog, change) ? 0 : outcome_digest(&outcome, catalog, change));
    }
    outcome_free(&outcome);
    return digests;
}

/* Sorted. None if the move is refused on this guess. */
static Digests run_on_guess(SeatView *seat_view, uint64_t nth,
                            bool (*run)(Engine *seen, const void *data), const void *data) {
    Engine *seen = &seat_view->engine;
    Record record = {0};
    Digests digests = {0};
    const Transaction guess = engine_begin_with_other_dice(seen, NULL, 1, nth);
    if (samplers_fill(seen, seat_view->seat)) {
        const Transaction move = engine_begin(seen, &record);
        if (run(seen, data))
            digests = digest_record(seen->world.catalog, seat_view->seat, &record);
        engine_rollback(seen, &move);
    }
    engine_rollback(seen, &guess);
    record_free(&record);
    VEC_KEEP(digest, digests, *digest);
    VEC_SORT(digests, by_value);
    return digests;
}

Certainty certainty_find(SeatView *seat_view, bool (*run)(Engine *seen, const void *data),
                         const void *data) {
    if (!seat_view || !has_samplers(seat_view->engine.world.catalog))
        return (Certainty){0};
    Certainty certainty = {seat_view->seat, run_on_guess(seat_view, 0, run, data), 0};
    certainty.most = certainty.common.count;
    for (uint64_t nth = 1; nth < GUESSES; nth++) {
        Digests digests = run_on_guess(seat_view, nth, run, data);
        VEC_KEEP(digest, certainty.common, has_digest(&digests, *digest));
        certainty.most = GREATER(certainty.most, digests.count);
        VEC_FREE(digests);
    }
    return certainty;
}

bool certainty_apply(Certainty *certainty, const Catalog *catalog, Record *record) {
    Digests digests = digest_record(catalog, certainty->seat, record);
    size_t kept = 0;
    size_t certain = 0;
    for (size_t i = 0; i < digests.count; i++) {
        const bool is_common = has_digest(&certainty->common, digests.items[i]);
        certain += is_common;
        if (is_common || !digests.items[i] || !certainty->seat)
            record->changes.items[kept++] = record->changes.items[i];
    }
    const bool differs = kept < digests.count || certain < certainty->most;
    record->changes.count = kept;
    VEC_FREE(digests);
    VEC_FREE(certainty->common);
    return differs;
}
