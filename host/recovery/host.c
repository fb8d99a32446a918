/* Opening and closing a supervised host's match, and going on with it after a fault. */
#include "os/file.h"
#include "recovery/supervisor.h"

void host_begin(Host *host, FILE *out) {
    Shared *shared = host->shared;
    host->session =
        (Session){.game = &host->game,
                  .match = &host->game.match,
                  .stop = &shared->stop,
                  .tracker = &shared->tracker,
                  .screen_state = &shared->screen,
                  .lines = &shared->lines,
                  .out = out,
                  .json = host->options->json,
                  .thinker = {.seating = &host->options->seating, .busy = &shared->in_bot}};
}

static void note_save(void *data, const char *path) {
    Shared *shared = data;
    snprintf(shared->save, sizeof shared->save, "%s", path);
}

static const char *outcome_text(const OpenGame *game, const BuildLabel *culprit) {
    if (!culprit->digest)
        return "the game goes on";
    EACH (build, game->reloader.builds)
        if (same((*build)->file, culprit->file) || same((*build)->manifest.name, culprit->name))
            return (*build)->digest == culprit->digest
                       ? "the game needs the plugin, and goes on with it"
                       : "the game goes on with the plugin's last good build";
    return "the game goes on without the plugin until it is rebuilt";
}

/* Once the player has had an answer, what opening the match has to say is old news. */
static void drop_stale_notices(Notices *notices, const CommandTracker *tracker) {
    size_t kept = 0;
    for (size_t i = 0; i < notices->count; i++) {
        if ((tracker->progress && !notices->items[i].once) ||
            strstr(notices->items[i].text, tracker->fault))
            free(notices->items[i].text);
        else
            notices->items[kept++] = notices->items[i];
    }
    notices->count = kept;
}

static void add_recovery_notice(Host *host) {
    Shared *shared = host->shared;
    Match *match = &host->game.match;
    const char *script = shared->rerun && host->game.save
                             ? crash_script_leave(host, shared->rerun, shared->tracker.fault)
                             : NULL;
    drop_stale_notices(&match->notices, &shared->tracker);
    notices_add(&match->notices, true, "recovered: %s; %s%s%s", shared->tracker.fault,
                outcome_text(&host->game, &shared->culprit),
                script ? "; this script reproduces it: " : "", script ? script : "");
    notices_tell_players(&match->notices, TW_WORDS("The game met a fault, and has recovered."));
    match->stepping = shared->tracker.stepping;
}

static void add_probe_script(void *host, Report *report) {
    const char *script = crash_script_leave(host, RERUN_LOADING, report_text(report));
    if (script)
        text_format(&report->text, "; this script reproduces it: %s", script);
}

static bool suits_seating(void *seating, Catalog *catalog, Report *report) {
    return seating_check(seating, catalog, report);
}

static bool try_open(Host *host, Report *report) {
    game_init(&host->game, &host->wanted, &host->options->store);
    if (game_open(&host->game, report)) {
        bots_watch_local(&host->session.thinker, &host->game.match);
        return true;
    }
    if (!host->shared->restarts)
        print_notices(&host->session.match->notices);
    game_close(&host->game);
    return false;
}

/* Goes on with the last good build, else without the plugin, else with the build that failed. */
static bool open_after_fault(Host *host, Report *report) {
    const BuildLabel *culprit = &host->shared->culprit;
    /* Before a match has begun, the mods that need the culprit can be left out with it. */
    if (!*host->shared->save)
        watched_forget_all(&host->options->store, &host->options->arena);
    host->wanted.lossless = true;
    bool ok = try_open(host, report);
    if (!ok && watched_drop_fallback(&host->options->store, culprit->file, &host->options->arena)) {
        report_free(report);
        ok = try_open(host, report);
    }
    host->wanted.lossless = host->game.options.lossless = false;
    if (ok)
        return true;
    build_lift_ban(&host->options->store, culprit->digest, &host->options->arena);
    report_free(report);
    return try_open(host, report);
}

static void warn_of_ignored_flags(Host *host) {
    const Options *options = host->options;
    const Setup *setup = &host->game.match.state->setup;
    if ((options->has_seed && options->seed != setup->seed) ||
        (options->level && options->level != setup->level) ||
        (options->map && !(setup->map_path && same(options->map, setup->map_path))))
        notices_add(&host->game.match.notices, false,
                    "the save holds its own map, level and seed, so those on the command line are "
                    "not used");
}

bool host_open(Host *host, const char *save, Report *report) {
    Shared *shared = host->shared;
    Arena *arena = &host->options->arena;
    MatchOptions *wanted = &host->wanted;
    bool again = shared->restarts && *shared->save;
    shared->scratch = again ? shared->scratch : !save;
    wanted->save = wanted->replica ? NULL
                   : again         ? arena_string(arena, shared->save)
                   : save          ? save
                                   : build_store_path(&host->options->store, arena, 0, "save");
    wanted->access = shared->scratch ? SAVE_SCRATCH : SAVE_OR_NEW;
    wanted->resumed = again;
    /* After a fault, a bot may be gone and the game go on. */
    wanted->accepts = shared->restarts ? NULL : suits_seating;
    wanted->accepts_data = &host->options->seating;
    wanted->heartbeat = &shared->heartbeat;
    wanted->reloader.loading = &shared->loading;
    wanted->reloader.on_fault = wanted->replica ? NULL : add_probe_script;
    wanted->reloader.fault_data = host;
    wanted->publish = label_callbacks;
    wanted->save_moved = note_save;
    wanted->publish_data = shared;
    if (!(shared->culprit.digest ? open_after_fault : try_open)(host, report))
        return false;
    note_save(shared, wanted->save ? wanted->save : "");
    game_tend_save(&host->game);
    if (shared->restarts)
        add_recovery_notice(host);
    else if (host->game.continued)
        warn_of_ignored_flags(host);
    return true;
}

Screen *host_open_window(Host *host) {
    if (host->options->terminal || host->options->json)
        return NULL;
    CLEANUP(report_free) Report report = {0};
    Screen *window = window_open(&host->shared->screen.view.place, &report);
    if (report.count && !host->shared->restarts)
        print_line(stderr, "%s; playing in the terminal", report_text(&report));
    return window;
}

int host_close(Host *host, int status) {
    game_finish_save(&host->game);
    print_notices(&host->session.match->notices);
    save_close(host->game.save);
    host->game.save = NULL;
    host->shared->status = status;
    host->shared->finished = true;
    const char *save = host->shared->save;
    if (!host->shared->scratch && save_file_has_log(&host->options->arena, save))
        print_line(stderr,
                   "%s: there was no room to make it one file; keep %s beside it until it is "
                   "next opened",
                   save, path_name(save_file_log_path(&host->options->arena, save)));
    game_close(&host->game);
    return status;
}
