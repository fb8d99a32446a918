#include "match/seat_views.h"

#include "visibility/seat_view_state.h"
#include "world/journal.h"

enum { MOST_UNHEARD = 256 };

static bool is_seat(const Match *match, tw_name name) {
    return seat_is_in_match(match->state->catalog, name);
}

/* A swap may have taken a seat away. */
static tw_name seat_to_watch(const Match *match) {
    tw_name seat =
        is_seat(match, match->watching) ? match->watching : seat_to_move(match_engine(match));
    const Decl *first = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    return is_seat(match, seat) ? seat : first->id;
}

tw_name match_watcher(Match *match) {
    if (!(match_engine(match)->world.hides || match->served) || match->watching == WATCH_EVERYTHING)
        return 0;
    if (!match->watcher)
        match->watcher = seat_to_watch(match);
    return match->watcher;
}

/* A plugin that fails here hides the rest of what was being asked about. It cannot fail the
 * command, since what a command does must not depend on who is watching. */
static void note_failure(Match *match) {
    Engine *truth = match_engine(match);
    if (truth->failed && !match->seat_view_failed)
        notices_add(&match->notices, true, "%s", text_string(&truth->reason));
    match->seat_view_failed |= truth->failed;
    truth->failed = false;
}

SeatView *match_seat_view_of(Match *match, tw_name seat) {
    EACH (seat_view, match->seat_views)
        if ((*seat_view)->seat == seat)
            return *seat_view;
    match_engine(match)->failed = false;
    SeatView *seat_view =
        seat_view_new(match_engine(match), seat, catalog_content(match->state->catalog)->debug);
    note_failure(match);
    const Setup *setup = &match->state->setup;
    seat_view->hiders = hiders_find(match->state->catalog, setup->map_text, setup->map_files);
    seat_view->read = match->running ? match->open.changes.count : 0;
    VEC_PUSH(match->seat_views, seat_view);
    return seat_view;
}

SeatView *match_seat_view(Match *match, const Guest *guest) {
    tw_name seat = guest ? guest->seat : match_watcher(match);
    return seat ? match_seat_view_of(match, seat) : NULL;
}

Engine *match_seen_by(Match *match, const Guest *guest) {
    SeatView *seat_view = match_seat_view(match, guest);
    return seat_view ? &seat_view->engine : match_engine(match);
}

Engine *match_seen(Match *match) { return match_seen_by(match, NULL); }

void match_note_said(Match *match, const Record *record, const Changes *notes, size_t from) {
    CLEANUP(arena_free) Arena arena = {0};
    for (size_t i = from; record->messages.count && i < notes->count; i++)
        if (notes->items[i].op == NOTE_MESSAGE)
            text_format(&match->said, "%s\n",
                        unmarked(&arena, message_in(match->language, &arena,
                                                    &record->messages.items[notes->items[i].id])));
}

static void tell_spectator(Match *match, const Record *record, size_t from) {
    match_note_said(match, record, &record->changes, from);
    if (match->spectator.changed)
        match->spectator.changed(match->spectator.data, record, from);
}

void seat_views_show(Match *match, const Record *record, size_t from) {
    SeatView *seat_view = match_seat_view(match, NULL);
    tell_spectator(match, seat_view ? &seat_view->record : record,
                   seat_view ? seat_view->sent : from);
    if (seat_view)
        seat_view->sent = seat_view->record.changes.count;
}

/* Keeps the messages that the spectator has not had, for when this seat is next the watcher. */
static void keep_unheard(SeatView *seat_view) {
    Record *unheard = &seat_view->unheard;
    for (; seat_view->sent < seat_view->record.changes.count; seat_view->sent++) {
        const Change *note = &seat_view->record.changes.items[seat_view->sent];
        if (note->op != NOTE_MESSAGE)
            continue;
        if (unheard->messages.count == MOST_UNHEARD) {
            free(unheard->messages.items[0].text);
            memmove(unheard->messages.items, unheard->messages.items + 1,
                    --unheard->messages.count * sizeof(Message));
        }
        VEC_PUSH(unheard->messages, message_copy(seat_view->record.messages.items[note->id]));
    }
}

/* The seat view that the spectator is up to date with, or null. */
static const SeatView *shown_seat_view(const Match *match) {
    EACH (seat_view, match->seat_views)
        if ((*seat_view)->seat == match->watcher &&
            (*seat_view)->sent == (*seat_view)->record.changes.count)
            return *seat_view;
    return NULL;
}

static void reset_spectator_from(Match *match, const SeatView *old) {
    const SeatView *now = old ? match_seat_view(match, NULL) : NULL;
    CLEANUP(vec_free) Changes grid = {0};
    if (now)
        seat_view_grid_changes(old, now, &grid);
    match->spectator.reset(match->spectator.data, now ? &grid : NULL);
}

static void change_watcher(Match *match) {
    const SeatView *old = shown_seat_view(match);
    match->watcher = 0;
    EACH (seat_view, match->seat_views)
        keep_unheard(*seat_view);
    if (match->state && match->spectator.reset)
        reset_spectator_from(match, old);
    SeatView *seat_view = match->seat_views.count ? match_seat_view(match, NULL) : NULL;
    if (!seat_view || !seat_view->unheard.messages.count)
        return;
    for (tw_name i = 0; i < seat_view->unheard.messages.count; i++)
        VEC_PUSH(seat_view->unheard.changes, (Change){.op = NOTE_MESSAGE, .id = i});
    tell_spectator(match, &seat_view->unheard, 0);
    record_free(&seat_view->unheard);
}

void match_watch_as(Match *match, tw_name seat) {
    if (seat == WATCH_EVERYTHING || match->watching == WATCH_EVERYTHING)
        seat_views_drop(match);
    match->watching = seat;
    change_watcher(match);
}

void seat_views_begin(Match *match) {
    if (match_seat_view(match, NULL) && match->watching == WATCH_MOVER)
        EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT)
            match_seat_view_of(match, seat->id);
    EACH (seat_view, match->seat_views) {
        keep_unheard(*seat_view);
        record_clear(&(*seat_view)->record);
        prediction_free(&(*seat_view)->prediction);
        (*seat_view)->read = (*seat_view)->sent = 0;
    }
}

void seat_views_follow(Match *match, const Record *record, bool replayed) {
    EACH (seat_view, match->seat_views) {
        seat_view_sync(*seat_view, record, replayed);
        note_failure(match);
    }
}

void match_show_opening(Match *match, void (*show)(void *data, const Record *record), void *data) {
    Record *opening = &match->state->opening;
    if (opening->changes.count && !state_history(match->state)->records.count && !match->running) {
        seat_views_begin(match);
        seat_views_follow(match, opening, false);
        SeatView *seat_view = match_seat_view(match, NULL);
        show(data, seat_view ? &seat_view->record : opening);
        if (seat_view)
            seat_view->sent = seat_view->record.changes.count;
    }
    record_free(opening);
}

void seat_views_end(Match *match) {
    EACH (seat_view, match->seat_views)
        seat_view_sync_queue(*seat_view);
    if (match->watcher && match->watcher != seat_to_watch(match))
        change_watcher(match);
}

void seat_views_drop(Match *match) {
    EACH (seat_view, match->seat_views)
        seat_view_free(*seat_view);
    VEC_FREE(match->seat_views);
    match->watcher = 0;
    match->seat_view_failed = false;
}

void seat_views_mark_held(const Match *match) {
    EACH (seat_view, match->seat_views) {
        const Engine *perceived = &(*seat_view)->engine;
        world_mark_held(&perceived->world);
        record_mark_held(&(*seat_view)->record, engine_pool(perceived));
        record_mark_held(&(*seat_view)->unheard, engine_pool(perceived));
        record_mark_held(&(*seat_view)->prediction.record, engine_pool(perceived));
        for (size_t i = 0; i < queue_count(&perceived->queue); i++)
            pool_mark(engine_pool(perceived), queue_at(&perceived->queue, i), sizeof(Action));
    }
}
