/* Random legal play, which favours what is under test and has seldom run. */
#include "check/child/runner.h"
#include "match/campaign.h"
#include "match/seat_views.h"

enum { MOVES_BETWEEN_EDITS = 5, SELDOM = 20, LINES_A_LEVEL = 100 };

/* The script has each line before it runs, in case it is the last. */
static void play(Runner *runner, const char *line) {
    runner_output(runner, "%s\n", line);
    follow_line(runner, arena_string(&runner->arena, line));
    coverage_count_kinds(runner);
    names_note(runner);
}

static uint32_t weight_of(const PlaytestLog *log, uint32_t index) {
    uint32_t runs = log->runs[index];
    return (log->features[index].own ? 4U : 1U) * (!runs ? 16U : runs < SELDOM ? 4U : 1U);
}

static uint32_t weight_of_ability(const Runner *runner, const Ability *ability) {
    const PlaytestLog *log = runner->log;
    uint32_t i = playtest_log_find(log, ability);
    return i == log->feature_count                           ? 1
           : runner->playtest->guided && log->over_budget[i] ? 0
                                                             : weight_of(log, i);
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

/* A game in which none has any is played by choices alone. */
static bool some_kind_has_abilities(const Catalog *catalog) {
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND) {
        const AbilityLists *lists = (const void *)kind_row(kind, catalog_rules(catalog)->abilities);
        if (lists && lists->own.count)
            return true;
    }
    return false;
}

/* False if the match ends here. The script keeps the line `legal` only if listing moves fails. */
static bool make_move(Runner *runner) {
    PlaytestLog *log = runner->log;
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
    CLEANUP(vec_free) Text line = {0};
    runner->move = choose_move(runner, &moves);
    log->played =
        log->played || runner->move->use.ability || !some_kind_has_abilities(engine->world.catalog);
    move_print(&line, engine, runner->move);
    play(runner, text_string(&line));
    runner->move = NULL;
    VEC_FREE(moves);
    if (!*log->note)
        return true;
    log->reached--; /* the move was excused, and changed nothing */
    log->output_size = size;
    return false;
}

static void guide(Runner *runner) {
    const PlaytestLog *log = runner->log;
    uint32_t chosen = MOST_FEATURES;
    uint32_t total = 0;
    for (uint32_t i = 0; i < log->feature_count; i++) {
        if (!log->features[i].own || log->features[i].sort <= FEATURE_OTHER)
            continue;
        total += weight_of(log, i);
        chosen = runner_draw(runner, total) < weight_of(log, i) ? i : chosen;
    }
    Words lines = {0};
    if (chosen != MOST_FEATURES)
        guiding_edits_for(runner, &log->features[chosen], log->runs[chosen], &lines);
    EACH (line, lines)
        play(runner, *line);
}

/* Random moves seldom win a level, so guided play also leaves one after a while, or once it is
 * lost. */
static bool goes_on(Runner *runner, uint32_t level_began) {
    const Engine *engine = match_engine(&runner->game.match);
    const bool has_stayed =
        runner->log->reached - level_began >= LINES_A_LEVEL || engine_turn(engine)->over;
    return campaign_may_go_on(engine) || (runner->playtest->guided && has_stayed &&
                                          !seat_choice(engine) && runner_has_next_level(runner));
}

void play_randomly(Runner *runner) {
    uint32_t level_began = 0;
    coverage_count_kinds(runner);
    names_note(runner);
    if (runner->playtest->carry_to)
        play(runner, arena_format(&runner->arena, "level %d", runner->playtest->carry_to));
    for (bool first = true; runner->log->reached < runner->playtest->length; first = false) {
        if (goes_on(runner, level_began)) {
            play(runner, "level next");
            level_began = runner->log->reached;
            continue;
        }
        const Engine *engine = match_engine(&runner->game.match);
        if (runner->playtest->guided && !seat_choice(engine) && !engine_turn(engine)->over &&
            (first || !runner_draw(runner, MOVES_BETWEEN_EDITS)))
            guide(runner);
        if (!make_move(runner))
            return;
    }
}
