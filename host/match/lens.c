/* Who is watching, and a match's lenses, each made when it is first needed. */
#include "match/lens.h"

#include "match/lens_state.h"
#include "world/journal.h"

static bool is_seat(const Match *match, tw_name name) {
    return catalog_get(match->state->catalog, TW_SPACE_SEAT, name);
}

/* A swap may have taken a seat away. */
static tw_name due_watcher(const Match *match) {
    tw_name seat =
        is_seat(match, match->watching) ? match->watching : seat_to_move(match_engine(match));
    const Decl *first = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    return is_seat(match, seat) ? seat : first->id;
}

tw_name match_watcher(Match *match) {
    if (!match_engine(match)->world.hides || match->watching == WATCH_EVERYTHING)
        return 0;
    if (!match->watcher)
        match->watcher = due_watcher(match);
    return match->watcher;
}

/* A plugin that fails here hides all that it is asked about, and cannot fail the command: what a
 * command does must not depend on who is watching. */
static void tell_of_failure(Match *match) {
    Engine *truth = match_engine(match);
    if (truth->failed && !match->lens_failed)
        notices_add(&match->library.notices, true, "%s", text_string(&truth->reason));
    match->lens_failed |= truth->failed;
    truth->failed = false;
}

Lens *match_lens(Match *match) {
    tw_name seat = match_watcher(match);
    if (!seat)
        return NULL;
    EACH (lens, match->lenses)
        if ((*lens)->seat == seat)
            return *lens;
    match_engine(match)->failed = false;
    Lens *lens = lens_new(match_engine(match), seat, match->state->catalog->content->debug);
    tell_of_failure(match);
    lens->read = match->running ? match->open.changes.count : 0;
    VEC_PUSH(match->lenses, lens);
    return lens;
}

Engine *match_seen(Match *match) {
    Lens *lens = match_lens(match);
    return lens ? &lens->view : match_engine(match);
}

static void change_watcher(Match *match) {
    match->watcher = 0;
    EACH (lens, match->lenses)
        (*lens)->sent = (*lens)->record.changes.count;
    if (match->state && match->spectator.reset)
        match->spectator.reset(match->spectator.data);
}

void match_watch_as(Match *match, tw_name seat) {
    match->watching = seat;
    if (seat == WATCH_EVERYTHING)
        lenses_drop(match);
    change_watcher(match);
}

void lenses_begin(Match *match) {
    match_lens(match);
    EACH (lens, match->lenses) {
        record_clear(&(*lens)->record);
        (*lens)->read = (*lens)->sent = 0;
    }
}

void lenses_follow(Match *match, const Record *record, bool replayed) {
    EACH (lens, match->lenses) {
        lens_sync(*lens, record, replayed);
        tell_of_failure(match);
    }
}

void lenses_end(Match *match) {
    EACH (lens, match->lenses)
        lens_sync_queue(*lens);
    if (match->watcher && match->watcher != due_watcher(match))
        change_watcher(match);
}

void lenses_drop(Match *match) {
    EACH (lens, match->lenses)
        lens_free(*lens);
    VEC_FREE(match->lenses);
    match->watcher = 0;
    match->lens_failed = false;
}

void lenses_mark_lists(const Match *match) {
    EACH (lens, match->lenses) {
        const Engine *view = &(*lens)->view;
        world_mark_lists(&view->world);
        record_mark_lists(&(*lens)->record, engine_pool(view));
        for (size_t i = 0; i < queue_count(&view->queue); i++)
            pool_mark(engine_pool(view), queue_at(&view->queue, i), sizeof(Action));
    }
}
