/* turnwise play */
#include "base/file.h"
#include "cli/autosave.h"

#include <sys/random.h>

static bool is_particular(const Options *options) {
    return options->map || options->level || options->has_seed || options->save;
}

static bool open_game(Host *host, bool has_menu, Report *report) {
    const Options *options = host->options;
    if (options->save || *host->shared->save)
        return host_open(host, options->save, report);
    const char *path = autosave_path(host);
    Report damage = {0};
    bool offered = path && file_exists(path) && has_menu && !is_particular(options);
    bool ok =
        (offered && autosave_continue(host, path, &damage)) || autosave_start(host, path, report);
    if (ok && damage.count)
        notices_add(&host->match.library.notices, true,
                    "the last game cannot be continued, so a new one starts: %s",
                    report_text(&damage));
    report_free(&damage);
    return ok;
}

static uint64_t fresh_seed(const Options *options) {
    uint32_t seed;
    return !options->has_seed && getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed
                                                                                 : options->seed;
}

/* A save that the player named goes on, with a new game in it. The autosave is set aside. */
static bool start_new_game(Host *host, Report *report) {
    Match *match = &host->match;
    host->wanted.seed = fresh_seed(host->options);
    if (match->running)
        match_abandon(match);
    if (host->options->save || host->shared->scratch) {
        if (!match_restart(match, host->wanted.level, host->wanted.seed, report))
            notices_add(&match->library.notices, true, "%s", report_text(report));
        report_clear(report);
        return true;
    }
    match_save_swap(match);
    match_close(match);
    *host->shared->save = '\0';
    host->shared->culprit = (BuildLabel){0};
    host->shared->restarts = 0;
    return autosave_start(host, autosave_path(host), report);
}

static int play_in_host(Host *host) {
    Options *options = host->options;
    Carry *carry = &host->shared->carry;
    Report report = {0};
    const char *title = arena_format(&options->arena, "Turnwise - %s", host->wanted.game);
    Screen *screen = host_open_window(host, title);
    bool in_terminal = !screen && !options->json && terminal_usable(host->session.out);
    bool at_title = !is_particular(options) && !*host->shared->save;
    bool open = open_game(host, screen || in_terminal, &report);
    if (open && in_terminal)
        screen = terminal_open(host->session.out, &carry->terminal);
    while (open && screen && seat_player(&host->session, screen, at_title) == STARTING_NEW_GAME) {
        open = start_new_game(host, &report);
        at_title = false;
    }
    if (screen)
        screen->close(screen);
    if (!open)
        return fail_with(&report, EXIT_UNUSABLE);
    report_free(&report);
    host->shared->status = screen          ? EXIT_FINE
                           : options->json ? seat_script(&host->session, NULL, NULL)
                                           : seat_prompt(&host->session);
    host_close(host);
    return host->shared->status;
}

int cli_play(Options *options) {
    Report report = {0};
    MatchOptions wanted;
    if (!match_options(options, options->arguments.count ? options->arguments.items[0] : "dungeon",
                       &wanted, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    wanted.seed = fresh_seed(options);
    return supervise(options, &wanted, play_in_host, NULL);
}
