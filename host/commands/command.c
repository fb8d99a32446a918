#include "commands/handlers.h"
#include "commands/view_syntax.h"
#include "match/campaign.h"
#include "match/seat_views.h"
#include "turn/refusal.h"

Words command_names(const Match *match, Arena *arena) {
    Words names = {0};
    const Command *each;
    while ((each = command_nth(match->state->catalog, arena, names.count)))
        VEC_PUSH_IN(arena, names, arena_string(arena, each->name));
    return names;
}

const char *command_from_typed(const Match *match, Arena *arena, const char *line) {
    const char *start = line + strspn(line, " \t");
    return command_is_blank(line) || view_line(start) ||
                   !command_is_notation(match->state->catalog, arena, start)
               ? line
               : arena_format(arena, "play %s", start);
}

bool command_is_blank(const char *line) {
    line += strspn(line, " \t");
    return !*line || *line == '#';
}

bool command_is_logged(const char *line) {
    return command_flags(line) & (MAKES_REQUEST | MOVES_HISTORY);
}

bool command_is_barred(const Match *match, const char *line) {
    const unsigned flags = command_flags(line);
    const Engine *engine = match_engine(match);
    const bool may_start = campaign_state(engine)
                               ? after_word(line, "restart") || campaign_may_go_on(engine)
                               : engine_turn(engine)->over;
    return !catalog_content(match->state->catalog)->debug &&
           (flags & DEBUG_ONLY || (flags & STARTS_LEVEL && !may_start));
}

int32_t command_level_started(Match *match, const char *line) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(reply_free) Reply reply = {0};
    CommandCall call;
    bool starts = command_flags(line) & STARTS_LEVEL &&
                  call_begin(&call, &(CommandCall){match, .arena = &arena}, line, &reply);
    return starts ? call_level(&call, &(uint64_t){0}) : 0;
}

void command_run(Match *match, const Guest *guest, const char *line, const char *fault,
                 Reply *reply) {
    CLEANUP(arena_free) Arena arena = {0};
    CommandCall call;
    reply->ok =
        call_begin(&call, &(CommandCall){match, guest, &arena, .fault = fault}, line, reply) &&
        (same(call.command->name, "expect") ? run_expect(&call) : call_run(&call));
    match_collect_garbage(match);
}

bool command_read_move(Match *match, const Guest *guest, const char *line, Move *move) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(reply_free) Reply reply = {0};
    CommandCall call;
    CommandRequest request = {0};
    bool ok = call_begin(&call, &(CommandCall){match, guest, .arena = &arena}, line, &reply) &&
              call.command->flags & ON_SEAT_VIEW && call_prepare(&call, &request);
    *move = request.move;
    return ok;
}

const char *command_refusal_text(Match *match, const Guest *guest, const char *line,
                                 const Report *error, Arena *arena) {
    Move move;
    if (match->running || !after_word(line, "use") || !command_read_move(match, guest, line, &move))
        return NULL;
    Engine *engine = match_seen_by(match, guest);
    return refusal_of_use(engine, arena, guest ? guest->seat : seat_of_move(engine, &move),
                          move.use, error->technical);
}
