#include "saved_games/play_start.h"

#include "mods/find/find_game.h"
#include "open_game/overrides.h"
#include "saved_games/screen_play.h"

/* Without --seats, `[game] players` says who sits where. */
static bool seat_usual_players(Options *options, MatchOptions *wanted, Report *report) {
    Arena *arena = &options->arena;
    const char *file = wanted->reloader.game_file;
    const char *players = overrides_value(arena, &options->overrides, "game.players");
    players = players ? players : file_setting(arena, file, "game", "players");
    if (options->seating.text || !players || !*players)
        return true;
    const char *problem = seating_parse(&options->seating, arena, players);
    options->seating.source = arena_format(arena, "%s: [game] players", file);
    wanted->reloader.bots = seating_bots(&options->seating, arena);
    return !problem || report_add(report, (Origin){options->seating.source, 0},
                                  "cannot read '%s'; give %s", players, problem);
}

bool play_options(Options *options, MatchOptions *wanted, Report *report) {
    if (!match_options(options, options->arguments.count ? options->arguments.items[0] : "dungeon",
                       wanted, report) ||
        !seat_usual_players(options, wanted, report))
        return false;
    wanted->seed = fresh_seed(options);
    return true;
}

bool play_starts_at_title(const Host *host) {
    const Options *options = host->options;
    return !options->map && !options->level && !options->has_seed && !options->seat_count &&
           !options->save && !*host->shared->save;
}

static bool seats_a_person(void *seating, const Catalog *catalog) {
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        if (seating_sort(seating, catalog, seat->id) == CONTROLLER_LOCAL)
            return true;
    return false;
}

static void want_play(Host *host) {
    host->wanted.autosave = !host->options->save;
    host->wanted.keeps_profile = seats_a_person;
}

bool play_open_at(Host *host, const char *save, Report *report) {
    want_play(host);
    return host_open(host, save, report);
}

bool play_open(SavedGames *games, bool may_continue, Report *report) {
    Host *host = games->host;
    if (host->options->save || *host->shared->save)
        return play_open_at(host, host->options->save, report);
    want_play(host);
    return saved_games_open(games, may_continue, report);
}
