/* turnwise check */
#include "check/check.h"

#include "cli/cli.h"
#include "cli/json_list.h"
#include "os/file.h"

#include <inttypes.h>
#include <unistd.h>

enum { DEFAULT_MATCHES = 30, BAR_WIDTH = 30, MOST_LINES_SHOWN = 20 };

static const char default_game[] = "dungeon";
static const char *const standing_names[] = {"unfinished", "ok", "FAILED", "skipped"};

static void show_progress(const char *doing, double fraction) {
    char bar[BAR_WIDTH + 1] = {0};
    fraction = LESSER(fraction, 1);
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r[%s] %3d%% %s\033[K", bar, (int)(fraction * 100), doing);
}

/* As the reloader will spell it if it is in a mods folder too, so that it is loaded once. */
static const char *mod_path(Options *options, const char *path) {
    Arena *arena = &options->arena;
    EACH (folder, options->mods)
        if (same(path_real(arena, *folder), path_real(arena, path_folder(arena, path))))
            return path_join(arena, *folder, path_name(path));
    return path;
}

/* A new build of a bundled plugin belongs in a game that has it, if the default does not. */
static void choose_game(Options *options, CheckOptions *check) {
    Arena *arena = &options->arena;
    const ReloaderOptions *reloader = &check->game.reloader;
    if (!file_exists(path_join(arena, reloader->bundled_plugins, path_name(check->mod))) ||
        check_game_has_mod(check))
        return;
    const Words games = folder_list(arena, own_folder(arena, OWN_GAMES), "");
    EACH (game, games) {
        CheckOptions other = *check;
        Report ignored = {0};
        bool found = match_options_bundled(options, path_name(*game), &other.game, &ignored) &&
                     check_game_has_mod(&other);
        report_free(&ignored);
        if (found) {
            *check = other;
            return;
        }
    }
}

static void add_word(Text *line, const char *flag, const char *value) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/";
    const char *quote = value[strspn(value, safe)] ? "'" : "";
    text_format(line, " %s%s%s", flag, *flag ? " " : "", quote);
    for (const char *c = value; *c; c++)
        text_format(line, *c == '\'' ? "'\\''" : "%c", *c == '\n' ? ' ' : *c);
    text_add(line, quote);
}

static void add_setup(Text *line, Options *options, const Findings *findings) {
    text_format(line, " --seed %" PRIu64 " --level %d", findings->seed, findings->level);
    text_add(line, options->no_user ? " --no-user" : "");
    if (options->map)
        add_word(line, "--map", path_real(&options->arena, options->map));
    EACH (folder, options->mods)
        add_word(line, "--mods", path_real(&options->arena, *folder));
    EACH (override, options->overrides)
        add_word(line, "--set", *override);
}

static const char *command_for(Options *options, const CheckOptions *check,
                               const Findings *findings, const char *script, bool debugger) {
    Arena *arena = &options->arena;
    const char *game = path_real(arena, check->game.reloader.game_file);
    Text line = {0};
    text_add(&line, debugger ? "turnwise run" : "turnwise check");
    if (check->mod && !debugger)
        add_word(&line, "", path_real(arena, check->mod));
    add_word(&line, check->mod && !debugger ? "--game" : "", game);
    add_word(&line, debugger ? "" : "--script", script);
    add_setup(&line, options, findings);
    if (check->mod && debugger)
        add_word(&line, "--mods", path_real(arena, path_folder(arena, check->mod)));
    text_add(&line, debugger ? " --set game.debug=on --no-supervisor" : "");
    const char *command = arena_string(arena, text_string(&line));
    VEC_FREE(line);
    return command;
}

/* Returns its path, or null. It takes the place of the last one for this mod or game. */
static const char *leave_script(Options *options, const CheckOptions *check,
                                const Findings *findings) {
    Arena *arena = &options->arena;
    const char *state = path_xdg(arena, "XDG_STATE_HOME", ".local/state");
    const char *folder = state ? path_join(arena, state, "checks") : NULL;
    if (!folder || !folder_make(folder))
        return NULL;
    const char *path = arena_format(arena, "%s/%s.tw", folder,
                                    findings->plugin ? findings->plugin : check->game.game);
    Text text = {0};
    Report ignored = {0};
    text_format(&text, "# %.*s\n# %s\n", (int)strcspn(findings->failure, "\n"), findings->failure,
                command_for(options, check, findings, "THIS_FILE", false));
    if (findings->plain)
        text_format(&text, "# for a debugger: %s\n",
                    command_for(options, check, findings, "THIS_FILE", true));
    EACH (line, findings->script)
        text_format(&text, "%s\n", *line);
    unlink(path);
    bool written = file_create(path, text.items, text.count, &ignored);
    report_free(&ignored);
    VEC_FREE(text);
    return written ? path : NULL;
}

static void print_failure(const Findings *findings, const char *script) {
    print_line(stdout, "\n%s", findings->failure);
    for (size_t i = 0; i < LESSER(findings->script.count, MOST_LINES_SHOWN); i++)
        print_line(stdout, "    %s", findings->script.items[i]);
    if (findings->script.count > MOST_LINES_SHOWN)
        print_line(stdout, "    (%zu more)", findings->script.count - MOST_LINES_SHOWN);
    if (script)
        print_line(stdout, "this script reproduces it: %s", script);
}

static void print_text(const CheckOptions *check, const Findings *findings, const char *script) {
    print_line(stdout, "%s%s%s", check->mod ? check->mod : "", check->mod ? " in " : "",
               check->game.game);
    for (Test test = 0; test < TEST_COUNT; test++) {
        const char *detail = findings->tests[test].detail;
        if (findings->tests[test].standing != UNFINISHED)
            print_line(stdout, "  %-8s%s%s%s", standing_names[findings->tests[test].standing],
                       test_names[test], detail ? ": " : "", detail ? detail : "");
    }
    EACH (piece, findings->never_ran)
        print_line(stdout, "never ran: %s", *piece);
    EACH (note, findings->notes)
        print_line(stdout, "note: %s", *note);
    if (findings->failure)
        print_failure(findings, script);
}

static void print_json(const CheckOptions *check, const Findings *findings, const char *script) {
    static const char *const results[] = {"unfinished", "passed", "failed", "skipped"};
    Text json = {0};
    text_format(&json, "{\"ok\":%s", findings->failure ? "false" : "true");
    if (findings->failure)
        text_json_member(&json, "error", findings->failure);
    text_add(&json, ",\"value\":{");
    text_json_member(&json, "game", check->game.game);
    if (findings->plugin)
        text_json_member(&json, "plugin", findings->plugin);
    for (Test test = 0; test < TEST_COUNT; test++) {
        text_add(&json, test ? "},{" : ",\"tests\":[{");
        text_json_member(&json, "name", test_names[test]);
        text_json_member(&json, "result", results[findings->tests[test].standing]);
        if (findings->tests[test].detail)
            text_json_member(&json, "detail", findings->tests[test].detail);
    }
    text_add(&json, "}]");
    text_json_list(&json, "never_ran", &findings->never_ran);
    text_json_list(&json, "notes", &findings->notes);
    if (findings->scripted)
        text_json_list(&json, "script", &findings->script);
    if (script)
        text_json_member(&json, "script_file", script);
    print_line(stdout, "%s}}", text_string(&json));
    VEC_FREE(json);
}

static bool prepare(Options *options, CheckOptions *check, Report *report) {
    const char *subject = options->arguments.items[0];
    if (ends_with(subject, ".so"))
        check->mod = mod_path(options, subject);
    options->no_user |= check->mod != NULL; /* whose flaws would be laid to this one */
    if (check->mod && !file_exists(subject))
        return report_add(report, (Origin){subject, 0}, "there is no such file; check the path");
    if (ends_with(subject, ".c") ||
        (!file_exists(path_join(&options->arena, subject, "game.ini")) &&
         file_exists(arena_format(&options->arena, "%s/%s.c", subject,
                                  path_name(path_real(&options->arena, subject))))))
        return report_add(report, (Origin){subject, 0},
                          "is a mod's source; run 'turnwise build %s', and check the .so", subject);
    if (file_exists(path_join(&options->arena, subject, "mod.ini")))
        return report_add(report, (Origin){subject, 0},
                          "is a mod's folder; write: turnwise check GAME --mods %s",
                          path_folder(&options->arena, path_real(&options->arena, subject)));
    if (ends_with(subject, ".ini") && !same(path_name(subject), "game.ini"))
        return report_add(report, (Origin){subject, 0},
                          "is a mod of INI alone; write: turnwise check GAME --mods %s",
                          path_folder(&options->arena, subject));
    if (!check->mod && options->game)
        return report_add(report, (Origin){"turnwise", 0},
                          "--game is for checking a MOD.so, and '%s' is none; leave it out",
                          subject);
    bool found = !check->mod ? match_options(options, subject, &check->game, report)
                 : options->game
                     ? match_options(options, options->game, &check->game, report)
                     : match_options_bundled(options, default_game, &check->game, report);
    if (found && check->mod && !options->game)
        choose_game(options, check);
    return found;
}

int cli_check(Options *options) {
    Report report = {0};
    Words lines = {0};
    CheckOptions check = {.one_level = options->level,
                          .matches = options->matches ? (int32_t)options->matches : DEFAULT_MATCHES,
                          .timeout_ms = options->timeout_ms,
                          .script = options->script ? &lines : NULL,
                          .progress = stream_is_terminal(stderr) ? show_progress : NULL};
    Findings findings = {0};
    bool ran =
        prepare(options, &check, &report) &&
        (!check.script || check_read_script(&options->arena, options->script, &lines, &report)) &&
        check_run(&check, &findings, &report);
    if (check.progress)
        fputs("\r\033[K", stderr);
    const char *script = !findings.scripted ? NULL
                         : check.script     ? options->script
                                            : leave_script(options, &check, &findings);
    if (ran)
        (options->json ? print_json : print_text)(&check, &findings, script);
    int status = findings.failure ? EXIT_REFUSED : EXIT_FINE;
    arena_free(&findings.arena);
    return ran ? status : fail_with(&report, EXIT_UNUSABLE);
}
