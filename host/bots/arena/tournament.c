#include "bots/arena/tournament.h"

#include "base/hash.h"
#include "open_game/save_manifest.h"
#include "os/file.h"

#include <inttypes.h>

bool tournament_includes(const Tournament *tournament, int64_t match) {
    const Results *results = tournament->results;
    return tournament->only
               ? match == tournament->only
               : !results->shards || (match - 1) % results->shards == results->shard - 1;
}

bool tournament_load(const Tournament *tournament, const Tally *point, OpenGame *game,
                     Report *report) {
    Results *results = tournament->results;
    MatchOptions wanted = tournament->wanted;
    wanted.reloader.overrides = (Words){0};
    VEC_APPEND_IN(&results->arena, wanted.reloader.overrides,
                  tournament->wanted.reloader.overrides);
    if (results->sweep)
        VEC_PUSH_IN(&results->arena, wanted.reloader.overrides,
                    arena_format(&results->arena, "%s=%" PRId64, results->sweep, point->value));
    game_init(game, &wanted, tournament->store);
    Catalog *catalog = reloader_refresh(&game->reloader, REFRESH_ASKED, NULL, NULL, report);
    if (!catalog)
        return false;
    game->match.state = state_new(catalog, NULL);
    game->match.state->setup.map_given = wanted.map;
    return true;
}

static bool list_names(const Tournament *tournament, Tally *point, const Catalog *catalog,
                       Report *report) {
    Arena *arena = &tournament->results->arena;
    if (!seating_check(&tournament->seating, catalog, report))
        return false;
    EACH (controller, tournament->seating.controllers)
        counts_add(&point->wins, arena, controller_key(&tournament->seating, controller), 0);
    EACH (bot, point->wins)
        scores_entry(&point->scores, arena, bot->name);
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT) {
        scores_entry(&point->seat_scores, arena, seat->name);
        counts_add(&point->seat_wins, arena, seat->name, 0);
        if (!seating_find(&tournament->seating, catalog, seat->id))
            report_add(report, (Origin){"--seats", 0},
                       "nobody plays '%s'; give a bot for every seat, as in mcts,random",
                       seat->name);
    }
    return !report->count;
}

static void describe(Text *text, const OpenGame *game, Arena *arena) {
    const SaveManifest manifest = save_manifest_of(game, arena);
    EACH (each, manifest)
        text_format(text, "%s %s %s\n", each->sort, each->name, each->digest);
    EACH (build, game->reloader.builds)
        text_format(text, "%" PRIx64 "\n", (*build)->digest);
    const char *map = game_map_path(game, game->match.state->catalog, game->options.level, arena);
    if (map)
        file_read(map, text, NULL); /* each match will tell of a failure */
}

bool tournament_prepare(Tournament *tournament, Notices *notices, Report *report) {
    Results *results = tournament->results;
    CLEANUP(vec_free) Text text = {0};
    text_format(&text, "%s %s %" PRId64 " %" PRId64 " %d\n", results->seats, results->seed,
                tournament->matches, tournament->most_moves, tournament->wanted.level);
    bool ok = true;
    for (size_t i = 0; ok && i < results->points.count; i++) {
        Tally *point = &results->points.items[i];
        OpenGame opened;
        ok = tournament_load(tournament, point, &opened, report) &&
             list_names(tournament, point, opened.match.state->catalog, report);
        EACH (source, opened.reloader.files)
            if (ok && (*source)->refusal)
                ok = report_add(
                    report, (Origin){(*source)->path, 0},
                    "this mod was refused, so no match is played; mend it, or switch it off");
        if (ok)
            describe(&text, &opened, &opened.arena);
        EACH (notice, opened.match.notices)
            if (!i || !ok)
                notices_add(notices, notice->bad, "%s", notice->text);
        game_close(&opened);
    }
    results->digest =
        arena_format(&results->arena, "%016" PRIx64, hash_bytes(text.items, text.count));
    return ok;
}

bool tournament_count(Tournament *tournament, Report *report) {
    if (tournament->saves && !folder_make(tournament->saves))
        return report_add(report, (Origin){tournament->saves, 0},
                          "cannot make this folder; give --saves another");
    Arena arena = {0};
    for (int64_t match = 1; !report->count && match <= tournament->results->planned; match++) {
        if (!tournament_includes(tournament, match))
            continue;
        tournament->total++;
        const char *path =
            tournament->saves ? arena_match_save_path(tournament, &arena, match) : NULL;
        if (path && file_exists(path))
            report_add(report, (Origin){path, 0},
                       "it exists; move it, or give --saves another folder");
        arena_free(&arena);
    }
    return !report->count;
}
