/* The command `why`. */
#include "commands/why.h"

static void explain(Text *out, const CommandCall *call, const FieldRef *ref) {
    const Match *match = call->match;
    const History *history = state_history(match->state);
    const World *world = &match_engine(match)->world;
    Explanation explanation =
        match->running ? explanation_of(call->arena, &match->open, ref, NULL) : (Explanation){0};
    size_t back = 0;
    while (!explanation.change && back < history_undoable(history))
        explanation =
            explanation_of(call->arena, &history->records.items[history->done - ++back], ref, NULL);
    if (!explanation.change) {
        const tw_value now =
            world_read(world, ref->object, ref->path, (uint32_t)GREATER(ref->index, 0));
        const char *origin = field_ref_origin(call->arena, world, ref, now);
        text_add(out, "no command that can be undone has changed it");
        text_format(out, "%s%s", origin ? "\nit is as its kind has it: " : "",
                    origin ? origin : "");
        return;
    }
    /* A record out of a save has no steps, which running its command again supplies. */
    bool worth_tracing = explanation.addends.count || !explanation.record->steps.count;
    if (worth_tracing && explanation_print_traced(out, call, ref, &explanation, back))
        return;
    explanation_print(out, world, ref, &explanation);
    if (worth_tracing)
        text_add(out, "\nits sources are not known: the command would not do the same now, "
                      "or is too slow");
}

bool run_why(CommandCall *call) {
    FieldRef ref = {0};
    Text lines = {0};
    if (!call_field_ref(call, call->words.count == 2 ? call_word(call) : NULL, &ref))
        return false;
    explain(&lines, call, &ref);
    reply_lines(call->reply, &lines);
    return true;
}
