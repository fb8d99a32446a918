#include "match/match.h"

#include "match/seat_views.h"

void match_abandon(Match *match) {
    engine_rollback(match_engine(match), &match->transaction);
    record_clear(&match->open);
    match->running = false;
    if (match->shown || (match->decided && match->seat_views.count))
        match_reset_spectator(match);
    else
        seat_views_end(match);
}

void match_close(Match *match) {
    if (match->running)
        match_abandon(match);
    seat_views_drop(match);
    record_free(&match->open);
    state_free(match->state);
    VEC_FREE(match->said);
    notices_clear(&match->notices);
}

void match_reset_spectator(Match *match) {
    seat_views_drop(match);
    if (match->spectator.reset)
        match->spectator.reset(match->spectator.data, NULL);
}

void match_adopt(Match *match, State *state) {
    if (match->state && match->state->catalog == state->catalog)
        match->state->catalog = NULL;
    state_free(match->state);
    match->state = state;
    match_reset_spectator(match);
}

bool match_catch_up(Match *match, Report *report) {
    return !match->saver.catch_up || match->saver.catch_up(match->saver.data, report);
}

int64_t match_saved_commands(const Match *match) {
    return match->saver.count ? match->saver.count(match->saver.data) : -1;
}

void match_mark_held(const Match *match) {
    state_mark_held(match->state);
    record_mark_held(&match->open, match->pool);
    seat_views_mark_held(match);
    if (match->companion)
        state_mark_held(match->companion);
    if (match->spectator.mark_held)
        match->spectator.mark_held(match->spectator.data);
}

void match_sweep_garbage(Match *match) {
    if (match->state->borrows_catalog)
        return;
    match_mark_held(match);
    if (match->pool->names.collecting && match->loader.mark_statics)
        match->loader.mark_statics(match->loader.data);
    pool_sweep(match->pool);
}

void match_collect_garbage(Match *match) {
    Names *names = &match->pool->names;
    if (names_collection_due(names) && !match->state->borrows_catalog && !match->running &&
        match->deciding != engine_hash(match_engine(match))) {
        match->deciding = 0;
        names_begin_collection(names);
    }
    if (names->collecting || pool_collection_due(match->pool))
        match_sweep_garbage(match);
}
