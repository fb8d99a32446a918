/* Random legal play, which favours what is under test and has seldom run. */
#include "base/hash.h"
#include "check/runner.h"
#include "match/seat_views.h"

#include <stdio.h>

enum { MOVES_BETWEEN_STEERS = 5, SELDOM = 20, BUDGETS_TO_END_IN = 10 };

uint32_t runner_draw(Runner *runner, size_t count) {
    return (uint32_t)(hash_pair(runner->wanted.seed, runner->draws++, 0) % count);
}

/* The script has each line before it runs, in case it is the last. */
static void play(Runner *runner, const char *line) {
    runner_output(runner, "%s\n", line);
    runner_line(runner, arena_string(&runner->arena, line));
    pieces_count_kinds(runner);
}

static uint32_t weight_of(const Logbook *log, uint32_t index) {
    uint32_t runs = log->runs[index];
    return (log->pieces[index].own ? 4U : 1U) * (!runs ? 16U : runs < SELDOM ? 4U : 1U);
}

static uint32_t piece_of(const Logbook *log, const Ability *ability) {
    uint32_t i = 0;
    while (i < log->piece_count && log->pieces[i].decl != (const void *)ability)
        i++;
    return i;
}

static uint32_t weight_of_ability(const Runner *runner, const Ability *ability) {
    const Logbook *log = runner->log;
    uint32_t i = piece_of(log, ability);
    return i == log->piece_count                       ? 1
           : runner->trial->steered && log->shunned[i] ? 0
                                                       : weight_of(log, i);
}

/* Steering hands out abilities that the game may keep for a larger budget. A chain that does end is
 * then worth a note, and no more. */
bool wander_excuses(Runner *runner, const char *failure) {
    Logbook *log = runner->log;
    Engine *engine = match_engine(&runner->game.match);
    const Ability *ability = runner->move ? runner->move->use.ability : NULL;
    uint32_t piece = piece_of(log, ability);
    if (!runner->trial->steered || !ability || piece == log->piece_count ||
        !strstr(failure, "over its budget"))
        return false;
    const Transaction transaction = engine_begin(engine, NULL);
    engine->budget *= BUDGETS_TO_END_IN;
    log->shunned[piece] = seat_play(engine, runner->move) == TW_OK;
    engine_rollback(engine, &transaction);
    if (log->shunned[piece])
        snprintf(log->note, sizeof log->note,
                 "the ability '%s' can go over [game] budget; raise that if a player is to have it",
                 ability->decl.name);
    return log->shunned[piece];
}

/* First the ability and then its targets, or one with many targets would crowd out the rest. */
static const Move *choose_move(Runner *runner, const Moves *moves) {
    const Move *chosen = moves->items;
    uint32_t total = 0;
    for (size_t first = 0, end = 0; first < moves->count; first = end) {
        const Ability *ability = moves->items[first].use.ability;
        while (end < moves->count && moves->items[end].use.ability == ability)
            end++;
        uint32_t weight = weight_of_ability(runner, ability);
        total += weight;
        if (weight && runner_draw(runner, total) < weight)
            chosen = &moves->items[first + runner_draw(runner, end - first)];
    }
    return chosen;
}

/* False if the match ends here. Finding them is a line of the script only if it goes wrong. */
static bool make_move(Runner *runner) {
    Logbook *log = runner->log;
    Engine *engine = match_seen(&runner->game.match);
    uint32_t size = log->output_size;
    Moves moves = {0};
    runner_output(runner, "legal\n");
    log->reached++;
    if (seat_legal_checked(engine, &moves) != TW_OK)
        runner_stop(runner, FAILURE, "%s", text_string(&engine->reason));
    log->reached--;
    log->output_size = size;
    if (!moves.count)
        return false;
    Text line = {0};
    runner->move = choose_move(runner, &moves);
    move_print(&line, engine, runner->move);
    play(runner, text_string(&line));
    runner->move = NULL;
    VEC_FREE(line);
    VEC_FREE(moves);
    if (!*log->note)
        return true;
    log->reached--; /* the move was excused, and changed nothing */
    log->output_size = size;
    return false;
}

static void steer(Runner *runner) {
    const Logbook *log = runner->log;
    uint32_t chosen = MOST_PIECES;
    uint32_t total = 0;
    for (uint32_t i = 0; i < log->piece_count; i++) {
        if (!log->pieces[i].own || log->pieces[i].sort <= PIECE_OTHER)
            continue;
        total += weight_of(log, i);
        chosen = runner_draw(runner, total) < weight_of(log, i) ? i : chosen;
    }
    Words lines = {0};
    if (chosen != MOST_PIECES)
        steer_towards(runner, &log->pieces[chosen], log->runs[chosen], &lines);
    EACH (line, lines)
        play(runner, *line);
}

void wander(Runner *runner) {
    pieces_count_kinds(runner);
    for (bool first = true; runner->log->reached < runner->trial->length; first = false) {
        const Engine *engine = match_engine(&runner->game.match);
        if (runner->trial->steered && !seat_choice(engine) && !engine_turn(engine)->over &&
            (first || !runner_draw(runner, MOVES_BETWEEN_STEERS)))
            steer(runner);
        if (!make_move(runner))
            return;
    }
}
