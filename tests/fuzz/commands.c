/* The targets that read what a player types: commands and filters. */
#include "fuzz.h"
#include "world/filter.h"

static const Table cellar = {.game = "dungeon",
                             .map = TESTS_FOLDER "/../config/dungeon/maps/cellar.txt"};

/* The input is a script. The match keeps no save, so `save` writes no file. */
bool fuzz_commands(Bytes input, Arena *arena) {
    Match *match =
        table_restart(&(const Table){.game = SMALL_GAME, .override = "game.plugins+=paths"});
    const Words lines = split(arena, arena_slice(arena, input.bytes, input.size), "\n");
    bool any = false;
    EACH (line, lines)
        any |= !command_is_blank(*line) && table_command(match, *line);
    return any;
}

/* Searching by the bitsets and the grid must agree with asking each object. */
static void check_search(const World *world, const Filter *filter, tw_object origin,
                         const char *text) {
    Objects all = {0};
    Objects found = {0};
    Text why = {0};
    filter_find(world, NULL, 0, &all);
    filter_find(world, filter, origin, &found);
    size_t next = 0;
    EACH (object, all) {
        const Term *failed = filter_failed_term(world, filter, *object, origin);
        PROMISE(!failed == filter_matches(world, filter, *object, origin), text);
        if (failed && !why.count)
            term_explain(&why, world->catalog, failed);
        PROMISE(failed || (next < found.count && found.items[next] == *object), text);
        next += !failed;
    }
    PROMISE(next == found.count, text);
    VEC_FREE(all);
    VEC_FREE(found);
    VEC_FREE(why);
}

bool fuzz_filters(Bytes input, Arena *arena) {
    Match *match = table_match(&cellar);
    const World *world = &match_engine(match)->world;
    const char *text = arena_slice(arena, input.bytes, input.size);
    Reading reading = {match->pool, world, .arena = arena};
    Filter filter = {0};
    tw_object hero = 0;
    PROMISE(object_parse(&reading, "hero", &hero), reading.error);
    bool compiled = filter_compile(&reading, world->catalog, text, &filter);
    PROMISE(compiled || (reading.error && *reading.error), text);
    if (compiled) {
        check_search(world, &filter, 0, text);
        check_search(world, &filter, hero, text);
    }
    if (match->pool->names.live.count > MOST_NAMES)
        table_restart(&cellar);
    return compiled;
}
