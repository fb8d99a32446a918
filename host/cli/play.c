/* turnwise play */
#include "cli/subcommands.h"
#include "saved_games/play_start.h"
#include "saved_games/screen_play.h"
#include "ui/line_seat.h"

static bool play_on_screen(SavedGames *games, Screen *screen, bool at_title, Report *report) {
    ScreenPlay play;
    screen_play_begin(&play, games, screen, at_title);
    while (screen_play_step(&play, report)) {
    }
    return !play.failed;
}

static int play_in_host(Host *host, Report *report) {
    Options *options = host->options;
    SavedGames games = saved_games_find(host);
    Screen *screen = host_open_window(host);
    bool in_terminal = !screen && !options->json && terminal_usable(host->session.out);
    bool at_title = play_starts_at_title(host);
    bool open = play_open(&games, screen || in_terminal, report);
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

int cli_play(Options *options, Report *report) {
    MatchOptions wanted;
    if (!play_options(options, &wanted, report))
        return EXIT_UNUSABLE;
    return supervise(options, &wanted, play_in_host, NULL, report);
}
