/* Turning a command that changes the world into a CommandRequest; `preview` and `retry`. */
#include "commands/handlers.h"
#include "match/certainty.h"
#include "match/seat_views.h"
#include "turn/sealed.h"
#include "world/difference.h"

static bool prepare_reopen_round(CommandCall *call, CommandRequest *request) {
    request->body = sealed_reopen;
    return call_end(call);
}

static const struct {
    const char *name;
    bool (*prepare)(CommandCall *call, CommandRequest *request);
} preparers[] = {{"use", prepare_use},         {"choose", prepare_choose},
                 {"set", prepare_set},         {"spawn", prepare_spawn},
                 {"delete", prepare_delete},   {"send", prepare_send},
                 {"refresh", prepare_refresh}, {"time_out", prepare_time_out},
                 {"play", prepare_play},       {"reopen_round", prepare_reopen_round}};

bool call_prepare(CommandCall *call, CommandRequest *request) {
    *request = (CommandRequest){call->line, call->guest, .in_seat_view = call_on_seat_view(call)};
    for (size_t i = 0; i < COUNT_OF(preparers); i++)
        if (same(preparers[i].name, call->command->name))
            return preparers[i].prepare(call, request);
    return call_fail(call,
                     "'%s' is not a command that changes the world; give use, choose, play, set, "
                     "spawn, delete, send or refresh",
                     call->command->name);
}

static bool prepare_line(void *data, const char *line, CommandRequest *request) {
    const CommandCall *outer = data;
    CommandCall call;
    return call_begin(&call, outer, line, outer->reply) && call_prepare(&call, request);
}

static bool reply_changes(const CommandCall *call, bool ok, Changes *changes) {
    reply_list(call->reply);
    changes_print(&call->engine->world, changes, reply_item, call->reply);
    VEC_FREE(*changes);
    return ok;
}

bool run_preview(CommandCall *call) {
    const char *line = call_rest_as_command(call);
    CommandRequest request = {0};
    Changes changes = {0};
    bool partial = false;
    if (!*line)
        return call_usage(call);
    bool ok = prepare_line(call, line, &request) &&
              call_conclude(call, match_preview(call->match, &request, &changes, &partial,
                                                &call->reply->error));
    if (request.in_seat_view)
        call->engine = match_seen_by(call->match, call->guest);
    reply_changes(call, ok, &changes);
    if (partial)
        reply_item(call->reply, UNCERTAIN_TEXT, "{\"change\":\"unknown\"}");
    return ok;
}

bool run_retry(CommandCall *call) {
    Changes changes = {0};
    bool ok = call_end(call) &&
              match_retry(call->match, prepare_line, call, &changes, &call->reply->error);
    return reply_changes(call, ok, &changes);
}
