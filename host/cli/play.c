/* turnwise play */
#include "cli/subcommands.h"
#include "mods/find/find_game.h"
#include "saved_games/screen_play.h"
#include "ui/line_seat.h"

static bool play_on_screen(SavedGames *games, Screen *screen, bool at_title, Report *report) {
    ScreenPlay play;
    screen_play_begin(&play, games, screen, at_title);
    while (screen_play_step(&play, report)) {
    }
    return !play.failed;
}

static bool seats_a_person(void *seating, const Catalog *catalog) {
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        if (seating_sort(seating, catalog, seat->id) == CONTROLLER_LOCAL)
            return true;
    return false;
}

static int play_in_host(Host *host, Report *report) {
    Options *options = host->options;
    SavedGames games = saved_games_find(host);
    const char *title = arena_format(&options->arena, "Turnwise - %s", host->wanted.game);
    Screen *screen = host_open_window(host, title);
    bool in_terminal = !screen && !options->json && terminal_usable(host->session.out);
    bool at_title = !options->map && !options->level && !options->has_seed &&
                    !options->seat_count && !options->save && !*host->shared->save;
    host->wanted.autosave = !options->save;
    host->wanted.keeps_profile = seats_a_person;
    bool open = options->save || *host->shared->save
                    ? host_open(host, options->save, report)
                    : saved_games_open(&games, screen || in_terminal, report);
    if (open && in_terminal)
        screen = terminal_open(host->session.out, &host->session.screen_state->terminal);
    if (open && screen)
        open = play_on_screen(&games, screen, at_title, report);
    if (screen)
        screen->close(screen);
    if (!open)
        return EXIT_UNUSABLE;
    const int status = screen          ? EXIT_FINE
                       : options->json ? seat_script(&host->session, NULL, NULL)
                                       : seat_prompt(&host->session);
    host_close(host, status);
    if (games.folder)
        autosaves_in(games.folder, NULL, &options->arena); /* deletes the unplayed */
    return status;
}

/* Without --seats, `[game] players` says who sits where. */
static bool seat_usual_players(Options *options, MatchOptions *wanted, Report *report) {
    Arena *arena = &options->arena;
    const char *file = wanted->reloader.game_file;
    const char *players = file_setting(arena, file, "game", "players");
    EACH (override, options->overrides)
        if (after_prefix(*override, "game.players="))
            players = after_prefix(*override, "game.players=");
    if (options->seating.text || !players || !*players)
        return true;
    const char *problem = seating_parse(&options->seating, arena, players);
    options->seating.source = arena_format(arena, "%s: [game] players", file);
    wanted->reloader.bots = seating_bots(&options->seating, arena);
    return !problem || report_add(report, (Origin){options->seating.source, 0},
                                  "cannot read '%s'; give %s", players, problem);
}

int cli_play(Options *options, Report *report) {
    MatchOptions wanted;
    if (!match_options(options, options->arguments.count ? options->arguments.items[0] : "dungeon",
                       &wanted, report) ||
        !seat_usual_players(options, &wanted, report))
        return EXIT_UNUSABLE;
    wanted.seed = fresh_seed(options);
    return supervise(options, &wanted, play_in_host, NULL, report);
}
