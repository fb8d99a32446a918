/* turnwise check */
#include "check/check.h"

#include "cli/subcommands.h"
#include "mods/find/find_game.h"
#include "mods/find/own_folders.h"
#include "mods/template.h"
#include "os/file.h"

enum { DEFAULT_MATCHES = 30, MOST_LINES_SHOWN = 20 };

static const char default_game[] = "dungeon";
static const char *const standing_names[] = {"unfinished", "ok", "FAILED", "skipped"};

static void show_progress(const char *doing, double fraction) {
    progress_show(fraction, "%3d%% %s", (int)(LESSER(fraction, 1) * 100), doing);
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
    const Words games = bundled_games(arena);
    EACH (game, games) {
        CheckOptions other = *check;
        if (match_options_bundled(options, *game, &other.game, NULL) &&
            check_game_has_mod(&other)) {
            *check = other;
            return;
        }
    }
}

static void add_rerun_line(Text *line, Options *options, const CheckOptions *check,
                           const Findings *findings, bool debugger) {
    text_add(line, debugger ? "# for a debugger: turnwise run" : "# turnwise check");
    if (check->mod && !debugger)
        rerun_add_path(line, "", check->mod);
    rerun_add_path(line, check->mod && !debugger ? "--game" : "", check->game.reloader.game_file);
    text_add(line, debugger ? " THIS_FILE" : RERUN_FLAG);
    rerun_add_start(line, findings->seed, findings->level, options->map);
    rerun_add_content(line, options, &options->overrides);
    if (check->mod && debugger)
        rerun_add_path(line, "--mods", path_folder(&options->arena, check->mod));
    if (check->game.reloader.fresh_plugins && debugger)
        text_add(line, " --dev");
    text_add(line, debugger ? " --set game.debug=on --no-supervisor\n" : "\n");
}

/* Returns its path, or null. It takes the place of the last one for this mod or game. */
static const char *leave_script(Options *options, const CheckOptions *check,
                                const Findings *findings) {
    Arena *arena = &options->arena;
    const char *folder = rerun_folder(arena, "checks");
    if (!folder)
        return NULL;
    const char *path = arena_format(arena, "%s/%s.tw", folder,
                                    findings->plugin ? findings->plugin : check->game.game);
    CLEANUP(vec_free) Text text = {0};
    text_format(&text, "# %.*s\n", (int)strcspn(findings->failure, "\n"), findings->failure);
    add_rerun_line(&text, options, check, findings, false);
    if (findings->plain)
        add_rerun_line(&text, options, check, findings, true);
    EACH (line, findings->script)
        text_format(&text, "%s\n", *line);
    file_remove(path);
    bool written = file_create(path, text.items, text.count, NULL);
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
    CLEANUP(vec_free) Text json = {0};
    json_object(&json, NULL);
    json_bool(&json, "ok", !findings->failure);
    if (findings->failure)
        json_string(&json, "error", findings->failure);
    json_object(&json, "value");
    json_string(&json, "game", check->game.game);
    if (findings->plugin)
        json_string(&json, "plugin", findings->plugin);
    json_array(&json, "tests");
    for (Test test = 0; test < TEST_COUNT; test++) {
        if (test == TEST_CATALOGS && findings->tests[test].standing == UNFINISHED)
            continue; /* most games have none */
        json_object(&json, NULL);
        json_string(&json, "name", test_names[test]);
        json_string(&json, "result", results[findings->tests[test].standing]);
        if (findings->tests[test].detail)
            json_string(&json, "detail", findings->tests[test].detail);
        json_object_end(&json);
    }
    json_array_end(&json);
    json_strings(&json, "never_ran", &findings->never_ran);
    json_strings(&json, "notes", &findings->notes);
    if (findings->scripted)
        json_strings(&json, "script", &findings->script);
    if (script)
        json_string(&json, "script_file", script);
    json_object_end(&json);
    json_object_end(&json);
    print_line(stdout, "%s", text_string(&json));
}

static bool has_bundled_loader(void *arena, const char *path) {
    const char *suffix = strrchr(path_name(path), '.');
    return suffix &&
           file_exists(arena_format(arena, "%s/%s.so", own_folder(arena, OWN_PLUGINS), suffix + 1));
}

/* A file that is neither INI nor C can only be meant as a plugin, and a mod's folder stands for the
 * script of its name. Null if the subject is neither. */
static const char *plugin_file(Arena *arena, const char *subject) {
    const char *suffix = strrchr(path_name(subject), '.');
    if (!folder_exists(subject))
        return suffix && !is_among(suffix, " .ini .c ") ? subject : NULL;
    if (file_exists(path_join(arena, subject, "game.ini")))
        return NULL;
    return script_named(
        &(ModFinder){.arena = arena, .has_loader = has_bundled_loader, .data = arena}, subject,
        path_name(path_real(arena, subject)));
}

static bool prepare(Options *options, CheckOptions *check, Report *report) {
    Arena *arena = &options->arena;
    const char *subject = options->arguments.items[0];
    if (options->arguments.count > 1)
        return report_add(
            report, (Origin){"turnwise", 0},
            "write: turnwise check MOD|GAME; for a test, write: turnwise run GAME SCRIPT");
    const char *plugin = plugin_file(arena, subject);
    check->mod = plugin ? mod_path(options, plugin) : NULL;
    options->no_user |= check->mod != NULL; /* the user's mods would spoil the verdict */
    if (plugin && !file_exists(plugin))
        return report_add(report, (Origin){subject, 0}, "there is no such file; check the path");
    if (ends_with(subject, ".c") ||
        (!file_exists(path_join(arena, subject, "game.ini")) &&
         file_exists(
             arena_format(arena, "%s/%s.c", subject, path_name(path_real(arena, subject))))))
        return report_add(report, (Origin){subject, 0},
                          "is a mod's source; run 'turnwise build %s', and check the .so", subject);
    if (!plugin && file_exists(path_join(arena, subject, "mod.ini")))
        return report_add(report, (Origin){subject, 0},
                          "is a mod's folder; write: turnwise check GAME --mods %s",
                          path_folder(arena, path_real(arena, subject)));
    if (ends_with(subject, ".ini") && !same(path_name(subject), "game.ini"))
        return report_add(report, (Origin){subject, 0},
                          "is a mod of INI alone; write: turnwise check GAME --mods %s",
                          path_folder(arena, subject));
    if (!check->mod && options->game)
        return report_add(report, (Origin){"turnwise", 0},
                          "--game is for checking a plugin, and '%s' is none; leave it out",
                          subject);
    bool found = check->mod ? match_options_bundled(options, default_game, &check->game, report)
                            : match_options(options, subject, &check->game, report);
    if (found && check->mod && !options->game)
        choose_game(options, check);
    return found;
}

static const char *in_game(Arena *arena, const CheckOptions *check, const char *name) {
    return path_join(arena, path_folder(arena, check->game.reloader.game_file), name);
}

/* As `export` does, so that what is shipped is what was checked. */
static bool compile_game(Options *options, CheckOptions *check, Report *report) {
    Arena *arena = &options->arena;
    ReloaderOptions *reloader = &check->game.reloader;
    if (!reloader->refuses_native && build_store_open(&options->store, report) &&
        compile_stale_plugins(&options->store, in_game(arena, check, "plugins"), arena, report))
        reloader->fresh_plugins = options->store.folder;
    return !report->count;
}

/* Names a plugin that was compiled for the check as the game's own. */
static const char *with_authors_paths(Arena *arena, const CheckOptions *check, const char *text) {
    const char *fresh = check->game.reloader.fresh_plugins;
    return fresh && text ? template_fill(arena, text, fresh, in_game(arena, check, "plugins"))
                         : text;
}

/* It may need flags of its own, or commands that `check` cannot follow. */
static void note_games_test(const CheckOptions *check, Findings *findings) {
    Arena *arena = &findings->arena;
    const char *test = in_game(arena, check, "test.tw");
    if (!check->mod && !check->script && !findings->failure && file_exists(test))
        words_format(arena, &findings->notes,
                     "%s was not run; give it to turnwise run, or to --script", test);
}

int cli_check(Options *options, Report *report) {
    Arena *arena = &options->arena;
    CheckScript given;
    CheckOptions check = {.one_level = options->level,
                          .matches = options->matches ? (int32_t)options->matches : DEFAULT_MATCHES,
                          .timeout_ms = options->timeout_ms,
                          .script = options->script ? &given : NULL,
                          .progress = show_progress};
    Findings findings = {0};
    CLEANUP(report_free) Report errors = {0};
    bool ran = (!check.script || check_read_script(arena, options->script, &given, &errors)) &&
               prepare(options, &check, &errors) && compile_game(options, &check, &errors) &&
               check_run(&check, &findings, &errors);
    progress_clear();
    findings.failure = with_authors_paths(arena, &check, findings.failure);
    if (ran)
        note_games_test(&check, &findings);
    else
        report_add(report, NO_ORIGIN, "%s",
                   with_authors_paths(arena, &check, report_text(&errors)));
    const char *script = !findings.scripted ? NULL
                         : check.script     ? options->script
                                            : leave_script(options, &check, &findings);
    if (ran)
        (options->json ? print_json : print_text)(&check, &findings, script);
    int status = !ran ? EXIT_UNUSABLE : findings.failure ? EXIT_REFUSED : EXIT_FINE;
    arena_free(&findings.arena);
    return status;
}
