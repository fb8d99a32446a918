/* How a level ends, once a swap has played out: the processor `goal` wins it when the points are
 * reached and no `objective` is left, and `move_limit` loses it with the last move. */
#include "cascade.h"

typedef struct {
    int32_t points;
} Goal;

typedef struct {
    int32_t left;
} Moves;

static bool has_played_out(tw_ctx *tw) {
    return cascade_get(tw)->swapped && !cascade_get(tw)->stirred;
}

static tw_status judge(tw_ctx *tw, const tw_process *process) {
    const Goal *own = tw_get(tw, process->object, TW_ID(part, "goal"));
    if (has_played_out(tw) && tw_read(tw, TW_GAME, TW_ID(field, "score.points")) >= own->points &&
        !tw_find(tw, TW_ID(filter, "objective"), 0).count)
        tw_end_game(tw, tw_seat(tw, 0));
    return TW_OK;
}

static tw_status spend_move(tw_ctx *tw, const tw_process *process) {
    if (!has_played_out(tw))
        return TW_OK;
    Moves *own = tw_edit(tw, process->object, TW_ID(part, "moves"));
    own->left -= own->left > 0;
    if (!own->left && !tw_read(tw, TW_GAME, TW_ID(field, "turn.over"))) {
        tw_say(tw, 0, TW_ID(message, "out_of_moves"), NULL, 0);
        tw_end_game(tw, 0);
    }
    return TW_OK;
}

void ending_setup(tw_ctx *tw) {
    TW_PART(tw, "goal", Goal, TW_FIELD_AS(Goal, points, "int 0..1000000000 = 1000"));
    TW_PART(tw, "moves", Moves, TW_FIELD_AS(Moves, left, "int 0..1000000 = 20"));
    TW_LABEL(tw, "objective");
    tw_declare_message(tw, "out_of_moves", "that was the last move");
    TW_PROCESSOR(tw, .name = "goal", .phase = "cascade", .after = "refill", .filter = "goal",
                 .each = judge);
    TW_PROCESSOR(tw, .name = "move_limit", .phase = "cascade", .after = "goal", .filter = "moves",
                 .each = spend_move);
}
