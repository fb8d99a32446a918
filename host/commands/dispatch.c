/* Running a command by its name; and the commands that are about other commands. */
#include "commands/handlers.h"
#include "commands/plugin_command.h"
#include "match/seat_views.h"

static bool run_plugin_command(CommandCall *call) {
    Engine *engine = call->engine;
    const Query *query = catalog_find(call->catalog, SPACE_COMMAND, call->command->name);
    Words words = {0};
    for (const char *word; (word = call_word(call));)
        VEC_PUSH_IN(call->arena, words, word);
    if (query_run(engine, query, &words, call->reply) == TW_OK)
        return true;
    return engine->reason.count ? call_fail_by_rule(call) : call_usage(call);
}

static bool run_help(CommandCall *call) {
    reply_list(call->reply);
    const Command *each;
    for (size_t i = 0; (each = command_nth(call->catalog, call->arena, i)); i++)
        if (call_is_open(call, each))
            reply_item(call->reply,
                       arena_format(call->arena, "%-50s %s",
                                    arena_format(call->arena, "%s %s", each->name, each->usage),
                                    each->summary),
                       NULL);
    return true;
}

static bool run_seen(CommandCall *call) {
    const char *line = call_rest(call);
    CommandCall inner;
    if (!*line || call->after_seen)
        return call_usage(call);
    call->after_seen = true;
    if (!call_begin(&inner, call, line, call->reply))
        return false;
    const Command *command = inner.command;
    if (command->flags & (MAKES_REQUEST | MOVES_HISTORY | DEBUG_ONLY | TRUE_WORLD | STARTS_LEVEL) ||
        same(command->name, "expect") || same(command->name, "as"))
        return call_fail(call, "'%s' cannot follow 'seen'; give a query such as find or map",
                         command->name);
    return call_run(&inner);
}

/* Where a bot has a seat, the screen is kept to the local one, and so must this be. */
static bool run_as(CommandCall *call) {
    const Match *match = call->match;
    if (call->words.count < 3)
        return call_usage(call);
    const Decl *seat = call_declared(call, TW_SPACE_SEAT, call_word(call));
    if (!seat)
        return false;
    if (match->watching != WATCH_MOVER && !catalog_content(call->catalog)->debug)
        return call_fail(call, "beside bots, 'as' is barred by [game] debug = off");
    if (!seat_has_move(match_engine(match), seat->id))
        return call_fail(call, "'%s' has no move to make now", seat->name);
    CommandCall outer = *call;
    CommandCall inner;
    outer.guest = &(const Guest){seat->id, true};
    const char *line = call_rest_as_command(call);
    if (!(command_flags(line) & ON_SEAT_VIEW))
        return call_fail(call, "only a move or 'legal' can follow 'as %s'", seat->name);
    return call_begin(&inner, &outer, line, call->reply) && call_run(&inner);
}

static const struct {
    const char *name;
    bool (*run)(CommandCall *call);
} handlers[] = {{"undo", run_undo},
                {"redo", run_undo},
                {"legal", run_legal},
                {"preview", run_preview},
                {"get", run_get},
                {"show", run_show},
                {"ask", run_ask},
                {"find", run_find},
                {"count", run_find},
                {"why", run_why},
                {"map", run_map},
                {"queue", run_queue},
                {"hash", run_hash},
                {"result", run_result},
                {"seen", run_seen},
                {"step", run_step},
                {"retry", run_retry},
                {"restart", run_level},
                {"level", run_level},
                {"reload", run_reload},
                {"dormant", run_dormant},
                {"discard", run_discard},
                {"save", run_save},
                {"help", run_help},
                {"as", run_as}};

bool call_run(CommandCall *call) {
    if (call->fault) {
        call_fail(call, "%s", call->fault);
        if (command_is_move(call->line))
            match_reopen_failed_round(call->match, &call->reply->error);
        return false;
    }
    if (call->command->flags & FROM_PLUGIN)
        return run_plugin_command(call);
    for (size_t i = 0; !(call->command->flags & MAKES_REQUEST) && i < COUNT_OF(handlers); i++)
        if (same(handlers[i].name, call->command->name))
            return handlers[i].run(call);
    CommandRequest request;
    return call_prepare(call, &request) &&
           call_conclude(call, match_do(call->match, &request, &call->reply->error));
}
