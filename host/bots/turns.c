#include "bots/turns.h"

#include "match/seat_views.h"

static bool is_local(const Thinker *thinker, const Match *match, tw_name seat) {
    const Catalog *catalog = match->state->catalog;
    return catalog_get(catalog, TW_SPACE_SEAT, seat) &&
           seating_sort(thinker->seating, catalog, seat) == CONTROLLER_LOCAL;
}

/* 0 if there is none, or if no controller was named. */
static tw_name first_seat_of(const Thinker *thinker, const Match *match, ControllerSort sort) {
    const Seating *seating = thinker->seating;
    const Catalog *catalog = match->state->catalog;
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        if (seating && seating->controllers.count &&
            seating_sort(seating, catalog, seat->id) == sort)
            return seat->id;
    return 0;
}

tw_name bots_local_seat_to_move(const Thinker *thinker, const Match *match) {
    const Engine *engine = match_engine(match);
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT)
        if (is_local(thinker, match, seat->id) &&
            (seat->id == seat_to_move(engine) || seat_has_move(engine, seat->id)))
            return seat->id;
    return 0;
}

tw_name bots_only_local_seat(const Thinker *thinker, const Match *match) {
    const tw_name first = first_seat_of(thinker, match, CONTROLLER_LOCAL);
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT)
        if (first && seat->id != first && is_local(thinker, match, seat->id))
            return 0;
    return first;
}

void bots_watch_local(const Thinker *thinker, Match *match) {
    if (!first_seat_of(thinker, match, CONTROLLER_BOT) || match->watching == WATCH_EVERYTHING ||
        match->running || !match_engine(match)->world.hides)
        return;
    tw_name first = first_seat_of(thinker, match, CONTROLLER_LOCAL);
    if (!first) {
        if (catalog_content(match->state->catalog)->debug &&
            !first_seat_of(thinker, match, CONTROLLER_REMOTE))
            match_watch_as(match, WATCH_EVERYTHING);
        return;
    }
    const tw_name mover = bots_local_seat_to_move(thinker, match);
    tw_name seat = mover                                       ? mover
                   : is_local(thinker, match, match->watching) ? match->watching
                                                               : first;
    if (seat != match->watching)
        match_watch_as(match, seat);
}

const char *bots_mover_label(const Thinker *thinker, const Match *match, Arena *arena) {
    const Controller *bot = match->running ? NULL : bot_to_move(thinker, match);
    if (!bot)
        return NULL;
    const Catalog *catalog = match->state->catalog;
    const char *seat = catalog_text(catalog, bot_seat_to_move(thinker, match));
    return catalog_content(catalog)->debug ? arena_format(arena, "%s (%s)", seat, bot->name) : seat;
}

Thinking bots_take_turn(Thinker *thinker, OpenGame *game, CommandTracker *tracker, double ms) {
    Match *match = &game->match;
    game_tend_save(game);
    Thinking thinking = bot_think(thinker, match, ms);
    tracker->progress += thinking == BOT_MOVED;
    bots_watch_local(thinker, match);
    return thinking;
}

static bool is_bots(const Thinker *thinker, const Match *match, size_t index) {
    const State *state = match->state;
    const tw_name mover = state_history(state)->records.items[index].mover;
    return catalog_get(state->catalog, TW_SPACE_SEAT, mover) &&
           seating_sort(thinker->seating, state->catalog, mover) == CONTROLLER_BOT;
}

/* How many commands a plain undo or redo stands for: a player's, and the bots' that followed it, or
 * a bot would get to choose again. 0 if there are only bots' to undo. */
static size_t count_with_bots(const Thinker *thinker, const Match *match, bool undo) {
    const History *history = state_history(match->state);
    const size_t possible = undo ? history_undoable(history) : history_redoable(history);
    size_t count = 1;
    if (undo) {
        while (count <= possible && is_bots(thinker, match, history->done - count))
            count++;
        return possible && count > possible ? 0 : count;
    }
    while (count < possible && is_bots(thinker, match, history->done + count))
        count++;
    return count;
}

/* A save of format 1 does not say whose its moves were, so they are passed over one by one. */
static void pass_over_unattributed(const Thinker *thinker, Match *match, const Guest *guest,
                                   bool undo, Reply *reply) {
    const History *history = state_history(match->state);
    while (reply->ok && bot_to_move(thinker, match) && history_undoable(history) &&
           history_redoable(history) && !history->records.items[history->done].mover)
        reply->ok = match_undo(match, guest, undo, 1, &reply->error);
}

static void run_beside_bots(const Thinker *thinker, Match *match, const Guest *guest,
                            const char *line, const char *fault, Reply *reply) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words words =
        split(&arena, lower_case(arena_slice(&arena, line, strcspn(line, "#"))), " \t");
    const char *verb = words.count ? words.items[0] : "";
    const char *bot = bots_mover_label(thinker, match, &arena);
    const bool plain_undo = words.count == 1 && (same(verb, "undo") || same(verb, "redo")) &&
                            !match->running && first_seat_of(thinker, match, CONTROLLER_LOCAL);
    const size_t count = plain_undo ? count_with_bots(thinker, match, same(verb, "undo")) : 1;
    if (bot && !guest &&
        !seat_has_move(match_engine(match), bots_local_seat_to_move(thinker, match)) &&
        is_among(verb, " use choose play "))
        report_add(&reply->error, NO_ORIGIN, TW_WORDS("it is the move of %s"), bot);
    else if (!count)
        report_add(&reply->error, NO_ORIGIN, TW_WORDS("you have no move to undo"));
    else
        command_run(match, guest, count > 1 ? arena_format(&arena, "%s %zu", verb, count) : line,
                    fault, reply);
    if (plain_undo)
        pass_over_unattributed(thinker, match, guest, same(verb, "undo"), reply);
    bots_watch_local(thinker, match);
}

void bots_run_command(const Thinker *thinker, Match *match, CommandTracker *tracker,
                      const Guest *guest, const char *line, Reply *reply) {
    const char *fault;
    if (tracker_begin(tracker, match, line, &fault))
        run_beside_bots(thinker, match, guest, line, fault, reply);
    else
        reply->ok = true;
    tracker_end(tracker, match);
}
