#include "bots/bot.h"

#include "base/hash.h"
#include "match/preview.h"
#include "match/seat_views.h"
#include "mods/load/load_plan.h"
#include "os/clock.h"
#include "turn/notation.h"
#include "turn/sealed.h"
#include "visibility/seat_view_state.h"

tw_name bot_seat_to_move(const Thinker *thinker, const Match *match) {
    const Catalog *catalog = match->state->catalog;
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        if (thinker->seating && seat_has_move(match_engine(match), seat->id) &&
            (seat->id == thinker->late ||
             seating_sort(thinker->seating, catalog, seat->id) == CONTROLLER_BOT))
            return seat->id;
    return 0;
}

const Controller *bot_to_move(const Thinker *thinker, const Match *match) {
    const tw_name seat = bot_seat_to_move(thinker, match);
    return !seat                   ? NULL
           : seat == thinker->late ? thinker->stand_in
                                   : seating_find(thinker->seating, match->state->catalog, seat);
}

/* A swap counts as another position, since a bot's memory is laid out by its build. */
static uint64_t position_of(const Thinker *thinker, const Match *match) {
    uint64_t sum = hash_pair(bot_seat_to_move(thinker, match), engine_hash(match_engine(match)),
                             (uintptr_t)match->state->catalog);
    EACH_DECL (const PluginDecl, plugin, match->state->catalog, SPACE_PLUGIN)
        sum += plugin_build(plugin)->digest;
    return sum;
}

bool bot_is_due(const Thinker *thinker, const Match *match) {
    return !match->running && bot_to_move(thinker, match) &&
           !(thinker->stuck && thinker->position == position_of(thinker, match));
}

void thinker_free(Thinker *thinker) {
    decision_free(&thinker->decision);
    report_free(&thinker->troubles);
    VEC_FREE(thinker->command);
}

/* The number of commands as it would be if the seats of a sealed round moved in their order. */
static uint64_t in_seat_order(const Engine *engine, tw_name seat, uint64_t commands) {
    const SealedRound *round = seat_seals(engine) ? sealed_round(engine) : NULL;
    return round ? commands - (round->seats.count - round->waiting.count) +
                       (uint64_t)list_find(engine_pool(engine), round->seats, seat)
                 : commands;
}

/* The bot's dice come from the seed and the number of commands, and from nothing hidden. */
static void begin_decision(Thinker *thinker, const Match *match) {
    decision_free(&thinker->decision);
    const int64_t saved = match_saved_commands(match);
    const uint64_t commands = in_seat_order(match_engine(match), bot_seat_to_move(thinker, match),
                                            saved < 0 ? thinker->moves : (uint64_t)saved);
    thinker->decision.dice = hash_pair(hash_bytes("bot", 3), match->state->setup.seed, commands);
    thinker->position = position_of(thinker, match);
    thinker->spent_ms = 0;
    thinker->stuck = false;
}

static void report_trouble(Thinker *thinker, Match *match, const char *what, const char *outcome) {
    size_t known = thinker->troubles.text.count;
    report_add(&thinker->troubles, NO_ORIGIN, "%s", what);
    if (thinker->troubles.text.count > known)
        notices_add(&match->notices, true, "%s; %s", what, outcome);
}

static bool has_budget(const Thinker *thinker, const Controller *controller, const Bot *bot) {
    uint64_t most =
        controller->iterations ? (uint64_t)controller->iterations : bot->desc.iterations;
    return controller->ms ? thinker->spent_ms < (double)controller->ms
                          : thinker->decision.iterations < most;
}

/* Returns whether the decision is over. */
static bool search_slice(Thinker *thinker, Match *match, Search *search, double ms) {
    const Controller *controller = bot_to_move(thinker, match);
    const Bot *bot = catalog_find(match->state->catalog, SPACE_BOT, controller->name);
    Decision *decision = &thinker->decision;
    CLEANUP(report_free) Report report = {0};
    const double before = thinker->spent_ms;
    const double start = clock_ms();
    bool over = !bot;
    if (!bot)
        report_add(&report, NO_ORIGIN, "the bot '%s' is not loaded", controller->name);
    for (bool first = true; !over && (first || thinker->spent_ms < before + ms); first = false) {
        over = !search_iterate(search, bot, &report) || decision->decided;
        thinker->spent_ms = before + clock_ms() - start;
        over |= !has_budget(thinker, controller, bot);
    }
    if (over && !report.count && !decision->preferred)
        report_add(&report, NO_ORIGIN, "the bot '%s' never called tw_prefer", controller->name);
    if (report.count) {
        report_trouble(thinker, match, report_text(&report), "a random move is made for it");
        decision->preferred = 0;
    }
    return over;
}

/* The reason for a refusal may name what a seat cannot see, so it is told only with
 * `[game] debug` on, or to a server's log. */
static bool make_move(Thinker *thinker, Match *match, Move move) {
    Engine *engine = match_engine(match);
    Text command = {0};
    CLEANUP(report_free) Report report = {0};
    bool stepping = match->stepping;
    thinker->ability = move.use.ability ? move.use.ability->decl.id : 0;
    move_print(&command, engine, &move);
    text_cut(&thinker->command, 0);
    /* A game writes only legal moves, which one that was found on a seat view may not be. */
    if (engine->world.hides)
        text_add(&thinker->command, text_string(&command));
    else
        notation_print_or_command(&thinker->command, engine, &move);
    engine->failed = false;
    if (bot_seat_to_move(thinker, match) == thinker->late)
        text_add(&command, STAND_IN_COMMENT);
    match->stepping = false;
    tw_status status = match_do(
        match, &(const CommandRequest){.text = text_string(&command), .move = move}, &report);
    VEC_FREE(command);
    match->stepping = stepping;
    if (status == TW_FAILED)
        report_trouble(thinker, match,
                       match->served || catalog_content(match->state->catalog)->debug
                           ? report_text(&report)
                           : "a rule failed in a bot's move ('[game] debug = on' says why)",
                       "the bot looks for another move");
    return status == TW_OK;
}

/* The one that the bot prefers, or else any. */
static tw_ply chosen_ply(Decision *decision, const Search *search) {
    const tw_plies plies = search->line.items[0].plies;
    return search_move(search, decision->preferred)
               ? decision->preferred
               : plies.items[decision_random(decision, (uint32_t)plies.count)];
}

static bool has_only_bots(const Thinker *thinker, const Catalog *catalog) {
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        if (seating_sort(thinker->seating, catalog, seat->id) != CONTROLLER_BOT)
            return false;
    return true;
}

/* A move that is refused is barred, and the decision is made again without it. */
static Thinking play_decision(Thinker *thinker, Match *match, tw_ply ply, Move move) {
    Decision *decision = &thinker->decision;
    if (make_move(thinker, match, move)) {
        thinker->moves++;
        thinker->position = 0;
        decision_free(decision);
        return BOT_MOVED;
    }
    /* The move has failed a sealed round and opened it again, as it might for ever. */
    const uint64_t position = position_of(thinker, match);
    if (position != thinker->position && has_only_bots(thinker, match->state->catalog)) {
        thinker->position = position;
        thinker->stuck = true;
        return BOT_IDLE;
    }
    VEC_PUSH(decision->barred, ply);
    arena_free(&decision->arena);
    *decision = (Decision){decision->dice, decision->rolls, .barred = decision->barred};
    thinker->spent_ms = 0;
    return BOT_THINKING;
}

/* A new one, so that its ids do not depend on who has been watching. Null if nothing is hidden. */
static SeatView *seat_view_for_bot(Match *match, tw_name seat) {
    Engine *truth = match_engine(match);
    truth->failed = false;
    return truth->world.hides ? seat_view_borrow(match_seat_view_of(match, seat)) : NULL;
}

static void end_seat_view_for_bot(Match *match, SeatView *seat_view) {
    if (seat_view)
        seat_view_give_back(seat_view, match_seat_view_of(match, seat_view->seat));
}

bool bot_try(Match *match, const Bot *bot, uint64_t iterations, Report *report) {
    SeatView *seat_view = seat_view_for_bot(match, seat_to_move(match_engine(match)));
    CLEANUP(decision_free) Decision decision = {0};
    Search search;
    search_begin(&search, seat_view ? &seat_view->engine : match_engine(match), &decision);
    bool ok = true;
    while (ok && search.moves.count > 1 && !decision.decided && decision.iterations < iterations)
        ok = search_iterate(&search, bot, report);
    if (ok && decision.decided && !decision.preferred)
        ok = report_add(report, NO_ORIGIN, "the bot '%s' never called tw_prefer", bot->decl.name);
    search_end(&search);
    end_seat_view_for_bot(match, seat_view);
    match_collect_garbage(match);
    return ok;
}

Thinking bot_think(Thinker *thinker, Match *match, double ms) {
    if (!bot_is_due(thinker, match))
        return BOT_IDLE;
    if (thinker->position != position_of(thinker, match) || !match->deciding)
        begin_decision(thinker, match);
    match->deciding = engine_hash(match_engine(match));
    bool unsupervised = false;
    bool *busy = thinker->busy ? thinker->busy : &unsupervised;
    bool crashed = *busy;
    *busy = true;
    /* Otherwise each new host would pick the same random move that killed the last. */
    if (crashed)
        thinker->decision.dice += (uint64_t)(clock_ms() * 1000);

    SeatView *seat_view = seat_view_for_bot(match, bot_seat_to_move(thinker, match));
    Engine *engine = seat_view ? &seat_view->engine : match_engine(match);
    Search search;
    if (!search_begin(&search, engine, &thinker->decision))
        report_trouble(thinker, match, text_string(&engine->reason), "the bot has no move");
    thinker->stuck = !search.moves.count;
    const bool decided = !thinker->stuck && (crashed || search.moves.count == 1 ||
                                             search_slice(thinker, match, &search, ms));
    const tw_ply ply = decided ? chosen_ply(&thinker->decision, &search) : 0;
    Move move = decided ? *search_move(&search, ply) : (Move){0};
    if (seat_view)
        move_to_true_ids(seat_view, &move);
    search_end(&search);
    end_seat_view_for_bot(match, seat_view);
    const Thinking result = decided          ? play_decision(thinker, match, ply, move)
                            : thinker->stuck ? BOT_IDLE
                                             : BOT_THINKING;
    match_collect_garbage(match);
    *busy = false;
    return result;
}
