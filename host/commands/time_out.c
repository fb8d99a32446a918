/* The command `time_out`, with which a server ends a match when a clock runs out. It is logged as
 * any other is, so a replay needs no clock. */
#include "commands/handlers.h"
#include "turn/cue.h"

static tw_status lose_on_time(Engine *engine, void *data) {
    const NameList *late = data;
    const Catalog *catalog = engine->world.catalog;
    const bool decided = engine_turn(engine)->over;
    if (decided && !seat_choice(engine))
        return engine_refuse(engine, "the game is over");
    /* A waiting choice would keep the match open. */
    while (queue_count(&engine->queue))
        queue_pop(&engine->queue);
    tw_end_game(&engine->abi, 0);
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT) {
        if (name_list_has(late, seat->id))
            cue_announce(engine, TW_WORDS("{seat} ran out of time"), seat->name);
        else if (!decided)
            tw_share_win(&engine->abi, seat->id);
    }
    return engine_status(engine);
}

bool prepare_time_out(CommandCall *call, CommandRequest *request) {
    NameList *late = ARENA_NEW(call->arena, NameList);
    for (const char *word; (word = call_word(call));) {
        const Decl *seat = call_declared(call, TW_SPACE_SEAT, word);
        if (!seat)
            return false;
        VEC_PUSH_IN(call->arena, *late, seat->id);
    }
    request->body = lose_on_time;
    request->data = late;
    return late->count || call_usage(call);
}

bool command_time_out(Match *match, NameList *late, Report *report) {
    CLEANUP(vec_free) Text text = {0};
    text_add(&text, "time_out");
    EACH (seat, *late)
        text_format(&text, " %s", catalog_text(match->state->catalog, *seat));
    const CommandRequest request = {text_string(&text), .body = lose_on_time, .data = late};
    return match_do(match, &request, report) == TW_OK;
}
