#include "match/certainty.h"

#include "base/hash.h"
#include "match/outcome.h"
#include "turn/run.h"
#include "visibility/mask.h"
#include "visibility/sampler.h"
#include "world/dice.h"

enum { GUESSES = 64, MOST_WAYS = 1000 };

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool has_digest(const Digests *sorted, uint64_t digest) {
    return sorted->count && bsearch(&digest, sorted->items, sorted->count, sizeof digest, by_value);
}

/* Leaves the record only the notes of its messages and its net changes, and gives a digest of each.
 * That is 0 for a roll, or a message to another seat, which a preview does not show anyway. */
static Digests digest_record(const Catalog *catalog, tw_name seat, Record *record) {
    CLEANUP(outcome_free) Outcome outcome = outcome_of(catalog, record);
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
    return digests;
}

/* A move, and how far the guesses have got that it is run on. */
typedef struct Trial {
    SeatView *seat_view;
    bool (*submit)(Engine *seen, const void *data);
    const void *data;
    Certainty certainty;
    size_t runs;
} Trial;

/* Whether a mask would hide some of an object's row, which must then be a sampler's work. */
static bool has_guessed_row(Engine *seen, tw_name seat, uint32_t slot) {
    const tw_object object = handle_at(&seen->world, slot);
    CLEANUP(arena_free) Arena arena = {0};
    EACH_PART (column, &seen->world, slot) {
        const Mask *mask = mask_in_force(seen->world.catalog, column->id);
        if (!mask)
            continue;
        const uint8_t *row = world_row(&seen->world, column, object);
        uint8_t *masked = arena_copy(&arena, row, column->size);
        if (!mask_apply(seen, mask, seat, object, masked) ||
            (column->size && memcmp(masked, row, column->size) != 0))
            return true;
    }
    return false;
}

/* Runs the move for as long as it asks for nothing that was guessed. */
static void run_while_sure(Trial *trial) {
    SeatView *seat_view = trial->seat_view;
    Engine *seen = &seat_view->engine;
    CLEANUP(bitset_free) Bitset guessed = {0};
    EACH_SLOT (slot, &seen->world.alive)
        if (!seat_view_real(seat_view, handle_at(&seen->world, slot)) ||
            has_guessed_row(seen, seat_view->seat, slot))
            bitset_put(&guessed, slot, true);
    trial->certainty.cut_short |=
        !prediction_run_on_guess(seat_view, &guessed, trial->submit, trial->data);
}

/* False if the move is refused. */
static bool run_whole(const Trial *trial) {
    Engine *seen = &trial->seat_view->engine;
    return trial->submit(seen, trial->data) &&
           (!engine_has_work(seen) || engine_step(seen) == TW_OK) && engine_run(seen) == TW_OK;
}

/* Keeps what the move gives on the guess that the view now holds, as it has on all before. */
static void compare_run(Trial *trial, bool filled, bool whole) {
    Engine *seen = &trial->seat_view->engine;
    Certainty *certainty = &trial->certainty;
    CLEANUP(record_free) Record record = {0};
    Digests digests = {0};
    const Transaction move = engine_begin(seen, &record);
    if (filled && !whole)
        run_while_sure(trial);
    if (filled && (!whole || run_whole(trial)))
        digests = digest_record(seen->world.catalog, certainty->seat, &record);
    engine_rollback(seen, &move);
    VEC_KEEP(digest, digests, *digest);
    VEC_SORT(digests, by_value);
    certainty->most = GREATER(certainty->most, digests.count);
    if (trial->runs++) {
        VEC_KEEP(digest, certainty->common, has_digest(&digests, *digest));
        VEC_FREE(digests);
    } else {
        certainty->common = digests;
    }
}

/* False, with only some tried, if there are too many. */
static bool try_every_guess(Trial *trial) {
    Engine *seen = &trial->seat_view->engine;
    uint64_t ways = 1;
    for (uint64_t nth = 0; nth < ways && ways <= MOST_WAYS; nth++) {
        const Transaction guess = engine_begin_with_other_dice(seen, NULL, 1, nth);
        compare_run(trial, samplers_fill_nth(seen, trial->certainty.seat, nth, &ways), true);
        engine_rollback(seen, &guess);
    }
    return ways <= MOST_WAYS;
}

/* The whole run can only take away from the sure one, as when it changes a value again. */
static void try_some_guesses(Trial *trial) {
    Engine *seen = &trial->seat_view->engine;
    for (uint64_t nth = 0; nth < GUESSES; nth++) {
        const Transaction guess = engine_begin_with_other_dice(seen, NULL, 1, nth);
        const bool filled = samplers_fill(seen, trial->certainty.seat);
        compare_run(trial, filled, false);
        if (trial->certainty.cut_short)
            compare_run(trial, filled, true);
        engine_rollback(seen, &guess);
    }
}

Certainty certainty_find(SeatView *seat_view, bool (*submit)(Engine *seen, const void *data),
                         const void *data) {
    if (!seat_view || !has_samplers(seat_view->engine.world.catalog))
        return (Certainty){0};
    Trial some = {seat_view, submit, data, .certainty = {.seat = seat_view->seat}};
    Trial every = some;
    try_some_guesses(&some);
    const bool exact = some.certainty.cut_short && try_every_guess(&every);
    VEC_FREE((exact ? &some : &every)->certainty.common);
    return exact ? every.certainty : some.certainty;
}

bool certainty_apply(Certainty *certainty, const Catalog *catalog, Record *record) {
    CLEANUP(vec_free) Digests digests = digest_record(catalog, certainty->seat, record);
    size_t kept = 0;
    size_t certain = 0;
    for (size_t i = 0; i < digests.count; i++) {
        const bool is_common = has_digest(&certainty->common, digests.items[i]);
        certain += is_common;
        if (is_common || !digests.items[i] || !certainty->seat)
            record->changes.items[kept++] = record->changes.items[i];
    }
    const bool differs = certainty->cut_short || kept < digests.count || certain < certainty->most;
    record->changes.count = kept;
    VEC_FREE(certainty->common);
    return differs;
}
