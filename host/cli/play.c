/* turnwise play, and its autosave. */
#include "base/file.h"
#include "cli/supervisor.h"
#include "seats/line_input.h"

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

static Answer ask_at_prompt(Host *host) {
    Text line = {0};
    fputs("Continue the last game? [Y/n] ", host->session.out);
    fflush(host->session.out);
    LineStatus status = LINE_WAIT;
    while (status == LINE_WAIT && !host->shared->carry.stop) {
        match_poll(&host->match, false);
        status = line_peek(&host->shared->carry, &host->match.library.watch, &line);
    }
    Answer answer = status != LINE_READY                  ? ANSWER_QUIT
                    : (*text_string(&line) | 0x20) == 'n' ? ANSWER_NO
                                                          : ANSWER_YES;
    line_finish(&host->shared->carry);
    VEC_FREE(line);
    return answer;
}

/* Leaves the match open if the player goes on with it. */
static Answer offer_autosave(Host *host, Window *window, const char *path) {
    Report report = {0};
    if (!host_open(host, path, &report)) {
        print_line(stderr, "the last game cannot be continued, so a new one starts: %s",
                   report_text(&report));
        report_free(&report);
        return ANSWER_NO;
    }
    const State *state = host->match.state;
    Answer answer = ANSWER_NO;
    bool finished = engine_turn(&state->engine)->over &&
                    state->setup.level >= engine_match(&state->engine)->levels;
    if (!finished && (history_undoable(&state->history) || state->setup.level > 1))
        answer = window ? window_ask(&host->session, window, "Continue?",
                                     "Return: go on with this game    N: start a new one", "n")
                        : ask_at_prompt(host);
    if (answer != ANSWER_YES) {
        match_close(&host->match);
        *host->shared->save = '\0';
    }
    return answer;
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
            notices_add(&host->match.library.notices, false, "the last game is kept as %s", kept);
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

/* Returns -1 with the match open, or else the exit status. */
static int open_game(Host *host, Window *window) {
    const Options *options = host->options;
    Report report = {0};
    if (options->save || *host->shared->save)
        return host_open(host, options->save, &report) ? -1 : fail_with(&report, EXIT_UNUSABLE);
    const char *path = autosave_path(host);
    bool particular = options->map || options->level || options->has_seed;
    if (path && file_exists(path) && !particular && (window || isatty(STDIN_FILENO))) {
        Answer answer = offer_autosave(host, window, path);
        if (answer != ANSWER_NO)
            return answer == ANSWER_YES ? -1 : EXIT_FINE;
    }
    return open_new(host, path, &report) ? -1 : fail_with(&report, EXIT_UNUSABLE);
}

static int play_in_host(Host *host) {
    Options *options = host->options;
    Report why = {0};
    const char *title = arena_format(&options->arena, "Turnwise - %s", host->wanted.game);
    Window *window = options->terminal || options->json
                         ? NULL
                         : window_open(title, host->shared->carry.place, &why);
    if (why.count && !host->shared->restarts)
        print_line(stderr, "%s; playing in the terminal", report_text(&why));
    report_free(&why);
    int status = open_game(host, window);
    if (status < 0) {
        if (window)
            seat_window(&host->session, window);
        status = host->shared->status = window          ? EXIT_FINE
                                        : options->json ? seat_script(&host->session, NULL, NULL)
                                                        : seat_prompt(&host->session);
        host_close(host);
    }
    if (window)
        window_close(window);
    return status;
}

int cli_play(Options *options) {
    Report report = {0};
    MatchOptions wanted;
    if (!match_options(options, options->arguments.count ? options->arguments.items[0] : "dungeon",
                       &wanted, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    uint32_t seed;
    if (!options->has_seed && getrandom(&seed, sizeof seed, 0) == sizeof seed)
        wanted.seed = seed;
    return supervise(options, &wanted, play_in_host, NULL);
}
