#include "web/web_host.h"

#include "options/syntax.h"
#include "os/file.h"
#include "saved_games/play_start.h"
#include "ui/line_seat.h"

EMSCRIPTEN_KEEPALIVE WebHost *web_new(void) {
    WebHost *web = mem_zeroed(1, sizeof *web);
    web->host = (Host){.options = &web->options, .shared = &web->shared};
    host_begin(&web->host, UNLESS_EXHAUSTED(open_memstream(&web->printed, &web->printed_size)));
    web->host.session.json = true;
    return web;
}

EMSCRIPTEN_KEEPALIVE void web_begin_call(WebHost *web) { notes_begin_call(web, false); }

/* Fails if the report has an error. The notices from `first_notice` on stay for the screen too. */
static const char *answer(WebHost *web, const Report *report, size_t first_notice) {
    const Notices *notices = &web->host.game.match.notices;
    Text *json = &web->answer;
    text_cut(json, 0);
    json_object(json, NULL);
    json_bool(json, "ok", !report->count);
    if (report->count)
        json_string(json, "error", report_text(report));
    json_array(json, "notices");
    for (size_t i = first_notice; i < notices->count; i++)
        json_string(json, NULL, notices->items[i].text);
    json_array_end(json);
    json_object_end(json);
    return text_string(json);
}

static bool read_command_line(Options *options, const char *lines, Report *report) {
    Words words = split(&options->arena, lines, "\n");
    if (!flags_read(options, (int)words.count, (char **)words.items) ||
        options->arguments.count != 2)
        return report_add(report, NO_ORIGIN, "the page has given a wrong command line");
    options->subcommand = *options->arguments.items++;
    options->arguments.count--;
    return true;
}

/* Goes by the names, since autosaves_in deletes a trial that has only just reached a new level. */
static bool reopen_last_trial(SavedGames *games) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(report_free) Report report = {0};
    const Words paths = games->folder ? folder_list(&arena, games->folder, ".save") : (Words){0};
    Autosave last = {0};
    EACH (path, paths) {
        const Autosave each = autosave_by_its_name(*path, &arena);
        if (each.sort == AUTOSAVE_TRIAL && each.number > last.number)
            last = each;
    }
    return last.path &&
           play_open_at(games->host, arena_string(&games->host->options->arena, last.path),
                        &report);
}

static bool open_match(WebHost *web, Report *report) {
    Host *host = &web->host;
    Options *options = &web->options;
    if (same(options->subcommand, "run"))
        return match_options(options, *options->arguments.items, &host->wanted, report) &&
               host_open(host, options->save, report);
    if (!play_options(options, &host->wanted, report))
        return false;
    web->games = saved_games_find(host);
    web->at_title = play_starts_at_title(host);
    if (!options->has_seed || options->save || *web->shared.save || !reopen_last_trial(&web->games))
        return play_open(&web->games, true, report);
    return (host->game.match.state->setup.seed == options->seed &&
            session_under_way(&host->session)) ||
           saved_games_start_new(&web->games, report);
}

EMSCRIPTEN_KEEPALIVE const char *web_open(WebHost *web, const char *words, const void *note,
                                          size_t size, bool hung) {
    CLEANUP(report_free) Report report = {0};
    if (read_command_line(&web->options, words, &report) &&
        build_store_open(&web->options.store, &report) &&
        (!size || notes_recover(web, note, size, hung, &report))) {
        notes_begin_call(web, false);
        web_send_note(web, NULL); /* so that this restart counts, whatever happens next */
        if (open_match(web, &report) && same(web->options.subcommand, "run"))
            line_seat_begin(&web->host.session);
    }
    return answer(web, &report, 0);
}

EMSCRIPTEN_KEEPALIVE const char *web_run(WebHost *web, const char *line) {
    Session *session = &web->host.session;
    CLEANUP(report_free) Report report = {0};
    if (strpbrk(line, "\r\n") || strlen(line) > LONGEST_LINE)
        report_add(&report, NO_ORIGIN, "give one line at a time, of up to 1 MiB");
    if (report.count || command_is_blank(line))
        return answer(web, &report, SIZE_MAX);
    notes_begin_call(web, true);
    rewind(session->out);
    line_seat_take(session, NULL, line, NULL);
    session->lines->line++;
    web->printed[web->printed_size] = '\0';
    return web->printed;
}

EMSCRIPTEN_KEEPALIVE const char *web_mods_folder(WebHost *web) {
    return web->host.wanted.reloader.user_mods;
}

EMSCRIPTEN_KEEPALIVE const char *web_reload_mod(WebHost *web, const char *path) {
    OpenGame *game = &web->host.game;
    const size_t told = game->match.notices.count;
    CLEANUP(report_free) Report report = {0};
    notes_begin_call(web, false);
    game_reload(game, REFRESH_ASKED);
    const WatchedFile *file = reloader_find(&game->reloader, path);
    if (file && file->refusal)
        report_add(&report, NO_ORIGIN, "%s", file->refusal);
    else if (game->match.running && file_exists(path)) /* so it has not been judged */
        report_add(&report, NO_ORIGIN, "a move is under way; add the mod again once it is over");
    else if (!file && file_remove(path))
        report_add(&report, (Origin){path_name(path), 0},
                   "it is no mod; give a script, an INI file, or the .wasm that `turnwise build "
                   "--target web` makes");
    return answer(web, &report, told);
}

EMSCRIPTEN_KEEPALIVE const char *web_settle_save(WebHost *web) {
    const Save *save = web->host.game.save;
    if (!save)
        return NULL;
    save_file_copy(save->file, save->path, NULL); /* onto itself, which empties its log into it */
    return save->path;
}
