#include "arena/contest.h"

#include "base/file.h"
#include "base/hash.h"
#include "open_game/ingredients.h"

#include <inttypes.h>

bool contest_includes(const Contest *contest, int64_t match) {
    const Results *results = contest->results;
    return contest->only ? match == contest->only
                         : !results->shards || (match - 1) % results->shards == results->shard - 1;
}

bool contest_load(const Contest *contest, const Tally *point, OpenGame *game, Report *report) {
    Results *results = contest->results;
    MatchOptions wanted = contest->wanted;
    wanted.library.overrides = (Words){0};
    EACH (override, contest->wanted.library.overrides)
        VEC_PUSH_IN(&results->arena, wanted.library.overrides, *override);
    if (results->sweep)
        VEC_PUSH_IN(&results->arena, wanted.library.overrides,
                    arena_format(&results->arena, "%s=%" PRId64, results->sweep, point->value));
    game_init(game, &wanted, contest->store);
    Catalog *catalog = library_refresh(&game->library, false, NULL, NULL, report);
    if (!catalog)
        return false;
    game->match.state = state_new(catalog, NULL);
    game->match.state->setup.map_given = wanted.map;
    return true;
}

static bool list_names(const Contest *contest, Tally *point, const Catalog *catalog,
                       Report *report) {
    Arena *arena = &contest->results->arena;
    if (!seating_check(&contest->seating, catalog, report))
        return false;
    EACH (sitter, contest->seating.sitters)
        counts_add(&point->wins, arena, sitter_key(&contest->seating, sitter), 0);
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT) {
        counts_add(&point->seat_wins, arena, seat->name, 0);
        if (!seating_find(&contest->seating, catalog, seat->id))
            report_add(report, (Origin){"--seats", 0},
                       "nobody plays '%s'; give a bot for every seat, as in mcts,random",
                       seat->name);
    }
    return !report->count;
}

static void describe(Text *text, const OpenGame *game) {
    const Match *match = &game->match;
    Arena arena = {0};
    const Ingredients ingredients = ingredients_of(game, &arena);
    EACH (each, ingredients)
        text_format(text, "%s %s %s\n", each->sort, each->name, each->digest);
    EACH (build, game->library.builds)
        text_format(text, "%" PRIx64 "\n", (*build)->digest);
    const LevelSetup *level = level_setup(match->state->catalog, game->options.level);
    const char *own = level && level->map ? level->map : match->state->catalog->content->map;
    const char *folder = path_folder(&arena, game->options.library.game_file);
    Report ignored = {0}; /* each match will tell of it */
    if (game->options.map || own)
        file_read(game->options.map ? game->options.map : path_join(&arena, folder, own), text,
                  &ignored);
    report_free(&ignored);
    arena_free(&arena);
}

bool contest_prepare(Contest *contest, Notices *notices, Report *report) {
    Results *results = contest->results;
    Text text = {0};
    text_format(&text, "%s %s %" PRId64 " %" PRId64 " %d\n", results->seats, results->seed,
                contest->matches, contest->most_moves, contest->wanted.level);
    bool ok = true;
    for (size_t i = 0; ok && i < results->points.count; i++) {
        Tally *point = &results->points.items[i];
        OpenGame opened;
        ok = contest_load(contest, point, &opened, report) &&
             list_names(contest, point, opened.match.state->catalog, report);
        EACH (source, opened.library.sources)
            if (ok && (*source)->refusal)
                ok = report_add(
                    report, (Origin){(*source)->path, 0},
                    "this mod was refused, so no match is played; mend it, or switch it off");
        if (ok)
            describe(&text, &opened);
        EACH (notice, opened.match.notices)
            if (!i || !ok)
                notices_add(notices, notice->bad, "%s", notice->text);
        game_close(&opened);
    }
    results->digest =
        arena_format(&results->arena, "%016" PRIx64, hash_bytes(text.items, text.count));
    VEC_FREE(text);
    return ok;
}
