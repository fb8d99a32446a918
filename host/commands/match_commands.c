/* The commands that act on the match as a whole: its history, level, save and dormant data. */
#include "commands/handlers.h"

bool run_undo(CommandCall *call) {
    Match *match = call->match;
    const char *word = call_word(call);
    int64_t count = 1;
    if ((word && (!parse_integer(word, &count) || count < 0)) || call_word(call))
        return call_usage(call);
    if (!guest_may_move(call->guest, &call->reply->error))
        return false;
    if (match->running && count > 0 &&
        (size_t)count - 1 <= history_undoable(state_history(match->state))) {
        match_abandon(match);
        count--;
    }
    return !count || match_undo(match, call->guest, same(call->command->name, "undo"),
                                (size_t)count, &call->reply->error);
}

bool run_step(CommandCall *call) {
    Match *match = call->match;
    Engine *engine = match_engine(match);
    bool on = call_take(call, "on");
    bool off = !on && call_take(call, "off");
    if (!call_end(call))
        return false;
    if (on || off) {
        match->stepping = on;
        return on || !match->running || match_step(match, true, &call->reply->error);
    }
    if (!match->running)
        return call_fail(call, "no action is waiting to run; give %sa command first",
                         match->stepping ? "" : "'step on' and ");
    Text action = {0};
    action_print(&action, &engine->world, queue_at(&engine->queue, 0));
    reply_string(call->reply, arena_take_text(call->arena, &action));
    return match_step(match, false, &call->reply->error);
}

bool run_level(CommandCall *call) {
    Match *match = call->match;
    uint64_t seed;
    int32_t level = call_level(call, &seed);
    if (!level)
        return false;
    /* The reason may name the server's files, or what the seat cannot see. */
    CLEANUP(report_free) Report withheld = {0};
    const bool ok =
        match->loader.restart(match->loader.data, level, seed, same(call->command->name, "restart"),
                              call->guest ? &withheld : &call->reply->error);
    if (ok || !call->guest)
        return ok;
    notices_add(&match->notices, true, "level %d cannot start: %s", level, report_text(&withheld));
    return call_fail(call, "the level cannot start; whoever runs the server is told why");
}

bool run_reload(CommandCall *call) {
    if (!call_end(call))
        return false;
    call->match->loader.reload(call->match->loader.data);
    return true;
}

bool run_save(CommandCall *call) {
    Match *match = call->match;
    if (call->words.count < 2)
        return call_usage(call);
    const char *path = call->words.count == 2 ? call_word(call) : call_rest(call);
    if (match_saved_commands(match) < 0)
        return call_fail(call, "this match keeps no save");
    return match->saver.copy(match->saver.data, path, &call->reply->error);
}

bool run_dormant(CommandCall *call) {
    if (!call_end(call))
        return false;
    const State *state = call->match->state;
    const DormantList list = dormant_list(state, false, call->arena);
    reply_list(call->reply);
    EACH (each, list)
        reply_item(call->reply,
                   arena_format(call->arena, "%s %s", dormant_sort_name(each->sort),
                                catalog_text(state->catalog, each->name)),
                   NULL);
    return true;
}

bool run_discard(CommandCall *call) {
    const char *name = call_word(call);
    if (!name || call_word(call))
        return call_usage(call);
    const State *state = call->match->state;
    const DormantList all = dormant_list(state, true, call->arena);
    DormantList chosen = {0};
    Nearest nearest = {.wrong = name};
    EACH (each, all) {
        const char *own = catalog_text(state->catalog, each->name);
        nearest_offer(&nearest, own);
        if (strcasecmp(name, "all") == 0 || strcasecmp(name, own) == 0)
            VEC_PUSH_IN(call->arena, chosen, *each);
    }
    if (!all.count)
        return call_fail(call, "nothing lies dormant");
    if (!chosen.count)
        return call_fail(call, "nothing dormant is called '%s'; %s", name,
                         nearest_hint(&nearest, call->arena, "'dormant' lists what is"));
    const Loader *loader = &call->match->loader;
    return loader->discard(loader->data, &chosen, &call->reply->error);
}
