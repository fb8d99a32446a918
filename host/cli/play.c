/* turnwise play */
#include "cli/autosave.h"
#include "os/file.h"

#include <sys/random.h>
#include <unistd.h>

typedef struct Playing {
    Host *host;
    const char *folder;    /* of the autosaves; null with --save, or if there can be none */
    Arena arena;           /* for the next two */
    AutosaveList loadable; /* in the order of the menu's buttons */
    SaveMenu menu;
} Playing;

static bool is_particular(const Options *options) {
    return options->map || options->level || options->has_seed || options->save;
}

static uint64_t fresh_seed(const Options *options) {
    uint32_t seed;
    return !options->has_seed && getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed
                                                                                 : options->seed;
}

static bool has_autosave(const Playing *play) {
    return play->folder && !play->host->shared->scratch;
}

static const char *kept_path(const Playing *play, Arena *arena) {
    return path_unused(arena, play->host->game.save->path, "kept");
}

static tw_widget note(const char *text, bool loses) {
    return (tw_widget){.text = text, .flags = loses ? TW_ALERT : TW_FAINT};
}

/* What a new game would do to the saves. Its text is null if there is nothing to say. */
static tw_widget new_game_note(Playing *play, const AutosaveList *all, bool played) {
    Arena *arena = &play->arena;
    const Host *host = play->host;
    if (played && host->options->save)
        return note(arena_format(arena, "A new game keeps this one as %s.",
                                 path_name(kept_path(play, arena))),
                    false);
    if (played && host->shared->scratch)
        return note("A new game replaces this one, which has no autosave.", true);
    const AutosaveList surplus =
        autosaves_surplus(all, autosave_sort_wanted(host->options), played, arena);
    if (!surplus.count)
        return note(played ? "A new game keeps this one among the saved games." : NULL, false);
    const char *label = autosave_label(surplus.items, arena);
    return note(surplus.count == 1
                    ? arena_format(arena, "A new game deletes the oldest autosave: %s.", label)
                    : arena_format(arena, "A new game deletes the %zu oldest autosaves, up to %s.",
                                   surplus.count, label),
                true);
}

/* A trial's --set values must not reach a match, so it can load only other trials. */
static void make_menu(Playing *play) {
    Arena *arena = &play->arena;
    const Host *host = play->host;
    arena_free(arena);
    play->loadable = (AutosaveList){0};
    play->menu = (SaveMenu){0};
    const AutosaveList all =
        has_autosave(play) ? autosaves_list(play->folder, host->wanted.game, host->game.save, arena)
                           : (AutosaveList){0};
    bool trial = autosave_sort_wanted(host->options) == AUTOSAVE_TRIAL;
    EACH (each, all)
        if (each->state == AUTOSAVE_PLAYED && (!trial || each->sort == AUTOSAVE_TRIAL))
            VEC_PUSH_IN(arena, play->loadable, *each);
    play->menu.loadable = play->loadable.count;
    for (int played = 0; played < 2; played++) {
        Widgets *listing = played ? &play->menu.once_played : &play->menu.while_untouched;
        const tw_widget line = new_game_note(play, &all, played);
        if (line.text)
            VEC_PUSH_IN(arena, *listing, line);
        for (size_t i = 0; i < play->loadable.count; i++)
            VEC_PUSH_IN(arena, *listing,
                        (tw_widget){.sort = TW_BUTTON,
                                    .text = autosave_label(&play->loadable.items[i], arena),
                                    .command = arena_format(arena, "view load %zu", i + 1)});
    }
}

/* A save that the player named goes on with a new game in it, once a copy has the old one. */
static void restart_in_place(Playing *play, Report *report) {
    Host *host = play->host;
    Match *match = &host->game.match;
    if (match->running)
        match_abandon(match);
    const char *kept = host->options->save ? kept_path(play, &play->arena) : NULL;
    bool ready = !kept || (match_catch_up(match, report) &&
                           save_file_copy(host->game.save->file, kept, report));
    if (!ready || !game_restart(&host->game, host->wanted.level, host->wanted.seed, report)) {
        notices_add(&match->notices, true, "%s", report_text(report));
        if (ready && kept)
            unlink(kept);
    } else if (kept) {
        notices_add(&match->notices, false, "the last game is kept as %s", kept);
    }
    report_clear(report);
}

/* False if no match is open afterwards. */
static bool change_game(Playing *play, Leaving leaving, Report *report) {
    Host *host = play->host;
    if (leaving == LOADING_GAME)
        return autosave_load(host, play->folder, &play->loadable.items[play->menu.chosen], report);
    host->wanted.seed = fresh_seed(host->options);
    if (has_autosave(play))
        return autosave_start_new(host, play->folder, report);
    restart_in_place(play, report);
    return true;
}

static bool play_on_screen(Playing *play, Screen *screen, bool at_title, Report *report) {
    Session *session = &play->host->session;
    bool open = true;
    session->saves = &play->menu;
    for (; open; at_title = false) {
        make_menu(play);
        Leaving leaving = seat_player(session, screen, at_title);
        if (leaving != STARTING_NEW_GAME && leaving != LOADING_GAME)
            break;
        open = change_game(play, leaving, report);
    }
    session->saves = NULL;
    arena_free(&play->arena);
    return open;
}

static int play_in_host(Host *host) {
    Options *options = host->options;
    Report report = {0};
    Playing play = {.host = host,
                    .folder =
                        options->save ? NULL : autosave_folder(&host->wanted, &options->arena)};
    const char *title = arena_format(&options->arena, "Turnwise - %s", host->wanted.game);
    Screen *screen = host_open_window(host, title);
    bool in_terminal = !screen && !options->json && terminal_usable(host->session.out);
    bool at_title = !is_particular(options) && !*host->shared->save;
    host->wanted.autosave = !options->save;
    bool open = options->save || *host->shared->save
                    ? host_open(host, options->save, &report)
                    : autosave_open(host, play.folder, screen || in_terminal, &report);
    if (open && in_terminal)
        screen = terminal_open(host->session.out, &host->session.screen_state->terminal);
    if (open && screen)
        open = play_on_screen(&play, screen, at_title, &report);
    if (screen)
        screen->close(screen);
    if (!open)
        return fail_with(&report, EXIT_UNUSABLE);
    report_free(&report);
    host->shared->status = screen          ? EXIT_FINE
                           : options->json ? seat_script(&host->session, NULL, NULL)
                                           : seat_prompt(&host->session);
    host_close(host);
    if (play.folder)
        autosaves_delete_unplayed(play.folder, &options->arena);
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
