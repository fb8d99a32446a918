/* Playing ahead on a seat view, as previews and bots do. There a rule finds hidden objects and
 * secret parts missing. A game that hides nothing has no seat view to try. */
#include "base/hash.h"
#include "check/child/runner.h"
#include "commands/command.h"
#include "match/seat_views.h"

enum { DEEPEST_SEARCH = 12 }; /* in moves */

bool lookahead_preview(Runner *runner, const char *move) {
    Match *match = &runner->game.match;
    if (!match_engine(match)->world.hides)
        return false;
    CLEANUP(vec_free) Text line = {0};
    CLEANUP(reply_free) Reply reply = {0};
    text_format(&line, "preview %s", move);
    runner->log->on_seat_view = match->any_undo = true;
    command_run(match, NULL, text_string(&line), NULL, &reply);
    if (reply.broke)
        runner_stop(runner, FAILURE, "%s", report_text(&reply.error));
    runner->log->on_seat_view = match->any_undo = false;
    return true;
}

/* Each move is a transaction, with a budget of its own. */
static void play_at_random(Runner *runner, Engine *seen, uint64_t seed, int depth) {
    CLEANUP(vec_free) Moves moves = {0};
    const Transaction transaction = engine_begin_with_other_dice(seen, NULL, seed, (uint64_t)depth);
    tw_status status = seat_legal(seen, &moves);
    if (status == TW_OK && moves.count)
        status = seat_play(seen, &moves.items[hash_pair(seed, (uint64_t)depth, 0) % moves.count]);
    if (status == TW_FAILED)
        runner_stop(runner, FAILURE, "%s", text_string(&seen->reason));
    if (status == TW_OK && moves.count && depth < DEEPEST_SEARCH)
        play_at_random(runner, seen, seed, depth + 1);
    engine_rollback(seen, &transaction);
}

bool lookahead_search(Runner *runner, const char *seed) {
    if (!match_engine(&runner->game.match)->world.hides)
        return false;
    runner->log->on_seat_view = true;
    play_at_random(runner, match_seen(&runner->game.match), strtoull(seed, NULL, 10), 1);
    runner->log->on_seat_view = false;
    return true;
}
