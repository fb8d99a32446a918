/* The command `why`. */
#include "match/why.h"

static tw_value value_now(const World *world, const Place *place, uint32_t index) {
    return world_read(world, place->object, place->path, index);
}

static void explain(Text *out, const Console *console, const Place *place) {
    const Match *match = console->match;
    const History *history = &match->state->history;
    const World *world = &match_engine(match)->world;
    Account account =
        match->running ? account_of(console->arena, &match->open, place, NULL) : (Account){0};
    size_t back = 0;
    while (!account.change && back < history_undoable(history))
        account = account_of(console->arena, &history->records.items[history->done - ++back], place,
                             NULL);
    uint32_t index = account.change ? account.change->index : (uint32_t)GREATER(place->index, 0);
    tw_value now = value_now(world, place, index);
    const char *origin = place_origin(console->arena, world, place, now);
    if (!account.change) {
        text_add(out, "no command that can be undone has changed it");
        text_format(out, "%s%s", origin ? "\nit is as its kind has it: " : "",
                    origin ? origin : "");
        return;
    }
    if (!field_same(world->catalog->pool, place->path->field, now, account.change->after))
        text_format(out, "it changed when files were reloaded%s%s\nbefore that:\n",
                    origin ? ", to follow its kind: " : "", origin ? origin : "");
    /* A record out of a save has no steps, which running its command again supplies. */
    bool worth_tracing = account.shares.count || !account.record->steps.count;
    if (worth_tracing && account_print_traced(out, console, place, &account, back))
        return;
    account_print(out, world, place, &account);
    if (worth_tracing)
        text_add(out, "\nits sources are not known: the command would not do the same now");
}

bool run_why(Console *console) {
    Place place = {0};
    Text lines = {0};
    if (!console_place(console, &place) || !place.path)
        return false;
    explain(&lines, console, &place);
    reply_lines(console, &lines);
    return true;
}
