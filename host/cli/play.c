/* turnwise play, and its autosave. */
#include "base/file.h"
#include "cli/supervisor.h"

#include <sys/random.h>
#include <unistd.h>

static const char *autosave_path(Host *host) {
    Arena *arena = &host->options->arena;
    const char *data = path_xdg(arena, "XDG_DATA_HOME", ".local/share");
    const char *folder = data ? path_join(arena, data, "saves") : NULL;
    return folder && folder_make(folder)
               ? arena_format(arena, "%s/%s.save", folder, host->wanted.game)
               : NULL;
}

/* Keeps the last game as GAME.previous.save, unless nothing was done in it. False if another host
 * is playing it. */
static bool set_aside(Host *host, const char *path, const char **kept) {
    Arena *arena = &host->options->arena;
    if (!file_exists(path))
        return true;
    Report report = {0};
    Pool pool;
    pool_init(&pool);
    Save *save = save_open(path, SAVE_OR_NEW, &pool, &report);
    bool in_use = !save && strstr(report_text(&report), "is in use by");
    bool unplayed = save && !save->commands;
    save_close(save);
    pool_free(&pool);
    report_free(&report);
    if (in_use || unplayed)
        return unplayed && unlink(path) == 0;
    const char *previous =
        arena_format(arena, "%.*s.previous.save", (int)(strlen(path) - strlen(".save")), path);
    if (rename(path, previous) != 0)
        return false;
    *kept = previous;
    /* A log belongs to its own save and would wreck another. */
    const char *log = arena_format(arena, "%s-wal", previous);
    unlink(log);
    rename(arena_format(arena, "%s-wal", path), log);
    return true;
}

/* Leaves the match open if there is something in it to go on with. */
static bool open_autosave(Host *host, const char *path, Report *damage) {
    if (!host_open(host, path, damage))
        return false;
    if (session_under_way(&host->session))
        return true;
    match_close(&host->match);
    *host->shared->save = '\0';
    return false;
}

static bool open_new(Host *host, const char *path, Report *report) {
    /* The game must be known to load before the last one is set aside for it. */
    if (path && file_exists(path)) {
        if (!host_open(host, NULL, report))
            return false;
        match_close(&host->match);
        unlink(host->shared->save);
        *host->shared->save = '\0';
    }
    const char *kept = NULL;
    if (path && set_aside(host, path, &kept) && host_open(host, path, report)) {
        if (kept)
            notices_add(&host->match.library.notices, false, "the last game is kept as %s",
                        path_name(kept));
        return true;
    }
    report_clear(report);
    if (!host_open(host, NULL, report))
        return false;
    notices_add(&host->match.library.notices, true,
                "this game has no autosave, since %s is in use or cannot be written",
                path ? path : "the data folder");
    return true;
}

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
    bool ok = (offered && open_autosave(host, path, &damage)) || open_new(host, path, report);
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
static bool start_anew(Host *host, Report *report) {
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
    return open_new(host, autosave_path(host), report);
}

static int play_in_host(Host *host) {
    Options *options = host->options;
    Carry *carry = &host->shared->carry;
    Report report = {0};
    const char *title = arena_format(&options->arena, "Turnwise - %s", host->wanted.game);
    Screen *screen =
        options->terminal || options->json ? NULL : window_open(title, &carry->view.place, &report);
    bool in_terminal = !screen && !options->json && terminal_usable(host->session.out);
    if (report.count && !host->shared->restarts)
        print_line(stderr, "%s; playing in the terminal", report_text(&report));
    report_clear(&report);
    bool at_title = !is_particular(options) && !*host->shared->save;
    bool open = open_game(host, screen || in_terminal, &report);
    if (open && in_terminal)
        screen = terminal_open(host->session.out, &carry->terminal);
    while (open && screen && seat_player(&host->session, screen, at_title) == STARTING_ANEW) {
        open = start_anew(host, &report);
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
