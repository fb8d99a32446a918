/* The command `why`. */
#include "commands/why.h"

#include "mods/provenance.h"

static const char *default_of(Arena *arena, const Decl *decl) {
    return decl->origin.line ? origin_text(arena, decl->origin)
           : decl->plugin ? arena_format(arena, "the default of plugin %s", decl->plugin->decl.name)
                          : NULL;
}

const char *place_origin(Arena *arena, const World *world, const Place *place, tw_value value) {
    const Catalog *catalog = world->catalog;
    const FieldPath *path = place->path;
    const MatchState *match = world_get(world, TW_GAME, catalog->rules->match);
    const Kind *kind = place->object == TW_GAME
                           ? game_kind(catalog, match->level)
                           : catalog_get(catalog, TW_SPACE_KIND,
                                         (tw_name)world_attribute(world, place->object, ATTR_KIND));
    const uint8_t *row = kind ? kind_row(kind, path->part->decl.id) : NULL;
    if (!row || !field_same(catalog->pool, path->field, value,
                            field_load(path->field, row, (uint32_t)GREATER(place->index, 0))))
        return NULL;
    const IniEntry *entry =
        place->object == TW_GAME
            ? setting_entry(catalog, "level", arena_format(arena, "%d", match->level),
                            path->decl.name)
            : NULL;
    entry = entry ? entry : setting_entry(catalog, "kind", kind->decl.name, path->decl.name);
    return entry ? origin_text(arena, entry->origin) : default_of(arena, &path->part->decl);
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
    if (!account.change) {
        const tw_value now =
            world_read(world, place->object, place->path, (uint32_t)GREATER(place->index, 0));
        const char *origin = place_origin(console->arena, world, place, now);
        text_add(out, "no command that can be undone has changed it");
        text_format(out, "%s%s", origin ? "\nit is as its kind has it: " : "",
                    origin ? origin : "");
        return;
    }
    /* A record out of a save has no steps, which running its command again supplies. */
    bool worth_tracing = account.shares.count || !account.record->steps.count;
    if (worth_tracing && account_print_traced(out, console, place, &account, back))
        return;
    account_print(out, world, place, &account);
    if (worth_tracing)
        text_add(out, "\nits sources are not known: the command would not do the same now, "
                      "or is too slow");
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
