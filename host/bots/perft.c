#include "bots/perft.h"

#include "turn/notation.h"

typedef struct Perft {
    Match *match;
    Moves moves; /* of every depth in progress, one after the other */
    Report *report;
} Perft;

static bool count_below(Perft *walk, int32_t depth, uint64_t *count);

/* A move that `check` allows and `use` refuses is legal, and changes nothing. */
static bool count_after(Perft *walk, size_t index, int32_t depth, uint64_t *count) {
    Engine *engine = match_engine(walk->match);
    const Transaction transaction = engine_begin(engine, NULL);
    tw_status status = seat_play_listed(engine, &walk->moves.items[index]);
    bool ok = status != TW_FAILED ||
              report_add(walk->report, NO_ORIGIN, "%s", text_string(&engine->reason));
    if (status == TW_OK)
        ok = count_below(walk, depth - 1, count);
    engine_rollback(engine, &transaction);
    match_collect_garbage(walk->match);
    return ok && (status == TW_OK || count_below(walk, depth - 1, count));
}

static bool list_moves(Perft *walk) {
    Engine *engine = match_engine(walk->match);
    return seat_legal(engine, &walk->moves) == TW_OK ||
           report_add(walk->report, NO_ORIGIN, "%s", text_string(&engine->reason));
}

static bool count_below(Perft *walk, int32_t depth, uint64_t *count) {
    const Engine *engine = match_engine(walk->match);
    if (!depth || (engine_turn(engine)->over && !seat_choice(engine))) {
        *count += !depth || catalog_content(engine->world.catalog)->perft_counts_ended;
        return true;
    }
    size_t first = walk->moves.count;
    bool ok = list_moves(walk);
    if (depth == 1)
        *count += walk->moves.count - first;
    for (size_t i = first; ok && depth > 1 && i < walk->moves.count; i++)
        ok = count_after(walk, i, depth, count);
    walk->moves.count = first;
    return ok;
}

bool perft(Match *match, int32_t depth, void (*each)(const char *move, uint64_t count, void *data),
           void *data, uint64_t *total, Report *report) {
    Engine *engine = match_engine(match);
    Perft walk = {match, {0}, report};
    CLEANUP(vec_free) Text text = {0};
    *total = 0;
    bool ok = !depth || list_moves(&walk);
    if (ok && !walk.moves.count)
        ok = count_below(&walk, depth, total);
    for (size_t i = 0; ok && i < walk.moves.count; i++) {
        uint64_t count = 0;
        ok = count_after(&walk, i, depth, &count);
        *total += count;
        text_cut(&text, 0);
        notation_print_or_command(&text, engine, &walk.moves.items[i]);
        ok = ok &&
             (!engine->failed || report_add(report, NO_ORIGIN, "%s", text_string(&engine->reason)));
        if (ok && each)
            each(text_string(&text), count, data);
    }
    VEC_FREE(walk.moves);
    return ok;
}
