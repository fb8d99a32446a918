/* The tests in their order: load, then play at random, and give each match again under each sort of
 * disturbance. */
#include "check/checker.h"
#include "commands/command_table.h"

/* Playing is cheap beside the reruns, so only one match in this many has them. */
enum { MATCHES_A_RERUN = 3 };
/* In lines. Of the matches with no reruns, one in this many may go on for long. */
enum { SHORT_MATCH = 160, LONG_MATCH = 1200, MATCHES_A_LONG_ONE = 7 };
enum { MATCHES_TO_FIND_A_MOVE = 16 }; /* or one for each level, if those are more */

const char *const test_names[TEST_COUNT] = {
    "manifest and ABI", "declared needs", "translations",       "random play", "second run", "undo",
    "save and load",    "swap",           "removal and return", "load order",  "with a view"};

static bool fail(Checker *c, Test test, const char *message) {
    c->findings->tests[test].standing = FAILED;
    c->findings->failure = arena_string(c->arena, message);
    return false;
}

/* Reports a failure that has been seen twice, by the shortest script that still shows it. */
static bool report_failure(Checker *c, Words script, Verdict verdict) {
    Findings *findings = c->findings;
    if (verdict.trouble == NO_PROCESS)
        return fail(c, TEST_PLAY, verdict.detail);
    script.count = LESSER(script.count, GREATER(verdict.line, verdict.disturbed));
    const Words shrunk = c->options->script ? script : shrink_script(c, script, &verdict);
    const Verdict last = rerun_script(c, shrunk, !verdict.disturbed, true);
    if (last.trouble == verdict.trouble) {
        script = shrunk;
        verdict = last;
    } else {
        rerun_script(c, script, !verdict.disturbed, true);
    }
    findings->scripted = true;
    findings->script = script;
    findings->seed = c->playtest.game.seed;
    findings->level = c->playtest.game.level;
    findings->plain =
        !verdict.disturbed && (verdict.trouble == FAULT || verdict.trouble == FAILURE);
    EACH (line, script)
        findings->plain &= **line != '#';
    Test test = script_test(&script, verdict.disturbed);
    const char *message = diagnose(c, &verdict, test);
    const CheckScript *given = c->options->script;
    if (given && verdict.line && verdict.line <= given->numbers.count)
        message = arena_format(c->arena, "%s:%d: %s", given->path,
                               given->numbers.items[verdict.line - 1], message);
    return fail(c, test, message);
}

/* Random play also asks what is legal before each move, which its script leaves out; so what does
 * not show again without that is tried with it. */
static bool reproduce(Checker *c, const Words *played, const Words *script, const Verdict *seen) {
    bool plain = !seen->disturbed;
    const Words tries[] = {
        *script, script_interleaved(c->arena, played, plain ? "legal" : DIRECTIVE "legal")};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        const Verdict verdict = rerun_to_confirm(c, tries[i], seen);
        if (verdict.trouble)
            return report_failure(c, tries[i], verdict);
    }
    Test test = script_test(script, seen->disturbed);
    return fail(c, test,
                arena_format(c->arena, "%s (this did not happen when it was tried again)",
                             diagnose(c, seen, test)));
}

static void add_notes(Checker *c, const char *lines, const char *ending) {
    const Words each = split(c->arena, lines, "\n");
    EACH (line, each)
        words_add_new(c->arena, &c->findings->notes, arena_format(c->arena, "%s%s", *line, ending));
}

static bool has_move(const Words *script) {
    EACH (line, *script)
        if (command_is_move(*line))
            return true;
    return false;
}

/* Sets the checker's seed and level to those of a match, and returns its playtest, unguided. */
static Playtest begin_match(Checker *c, int32_t match) {
    const CheckOptions *options = c->options;
    c->playtest.game.seed = options->game.seed + (uint64_t)match;
    const int32_t level = options->one_level ? options->game.level : 1 + match % c->levels;
    /* A campaign's later maps may have nobody on them but those who are carried there. */
    const bool carries = c->is_campaign && !options->one_level && level > 1;
    c->playtest.game.level = carries ? 1 : level;
    Playtest playtest = c->playtest;
    playtest.carry_to = carries ? level : 0;
    playtest.task = TASK_RANDOM_PLAY;
    playtest.length = SHORT_MATCH;
    return playtest;
}

static bool play_match(Checker *c, int32_t match, bool rerun) {
    Playtest playtest = begin_match(c, match);
    const int32_t level = playtest.carry_to ? playtest.carry_to : playtest.game.level;
    if (!rerun && match % MATCHES_A_LONG_ONE == 0)
        playtest.length = LONG_MATCH;
    /* Some matches are left as a player would meet them, at each level in turn. */
    playtest.guided = (match % c->levels + match / c->levels) % (playtest.plugin ? 4 : 2) != 1;
    playtest_run(&playtest, c->plain);
    const Words played = split(c->arena, c->plain->output, "\n");
    Verdict verdict = verdict_of(c, c->plain);
    if (verdict.trouble)
        return reproduce(c, &played, &played, &verdict);
    c->commands += played.count;
    /* Guided play hands out seats and abilities, which is fair only to a mod. */
    c->playable |= c->plain->played && (playtest.plugin || !playtest.guided);
    if (c->levels > 1 && !has_move(&played) && !*c->plain->note)
        add_notes(c, arena_format(c->arena, "a match at level %d", level), " had no legal move");
    add_notes(c, c->plain->note, "");
    add_notes(
        c, c->plain->statics,
        " changes in play; that is safe only for a cache or a buffer that no result depends on");
    for (Test test = TEST_AGAIN; rerun && test < TEST_COUNT; test++) {
        const Words script = script_disturbed(c, &played, test);
        verdict = rerun_against_last(c, script);
        if (verdict.trouble)
            return reproduce(c, &played, &script, &verdict);
        c->obeyed[test] += c->disturbed->obeyed;
    }
    return true;
}

/* The matches so far may have been too few to show it. */
static bool prove_playable(Checker *c) {
    for (int32_t i = 0; !c->playable && i < GREATER(c->levels, MATCHES_TO_FIND_A_MOVE); i++) {
        const Playtest playtest = begin_match(c, i);
        if (playtest_run(&playtest, c->plain)) {
            const Words played = split(c->arena, c->plain->output, "\n");
            const Verdict verdict = verdict_of(c, c->plain);
            return reproduce(c, &played, &played, &verdict);
        }
        c->playable = c->plain->played;
    }
    return c->playable ||
           fail(c, TEST_PLAY,
                "no player could ever use an ability; put an object on the map whose kind has "
                "`abilities` and a seat, as in `seat = player`");
}

static const char *reason_for_skipping(const Checker *c, Test test) {
    return test != TEST_REMOVAL  ? "the matches were too short"
           : c->findings->plugin ? "the game cannot do without it"
                                 : "the game cannot do without any that was tried";
}

static void record_passes(Checker *c) {
    const PlaytestLog *log = c->plain;
    const int32_t matches = c->options->matches;
    for (Test test = TEST_PLAY; test < TEST_COUNT; test++) {
        const size_t count = test == TEST_PLAY ? c->commands : c->obeyed[test];
        c->findings->tests[test].standing = count ? PASSED : SKIPPED;
        c->findings->tests[test].detail =
            !count              ? reason_for_skipping(c, test)
            : test == TEST_PLAY ? arena_format(c->arena, "%zu commands in %d match%s", count,
                                               matches, matches > 1 ? "es" : "")
                                : arena_format(c->arena, "%zu time%s", count, count > 1 ? "s" : "");
    }
    for (uint32_t i = 0; i < log->feature_count; i++) {
        const Feature *feature = &log->features[i];
        if (feature->own && (c->findings->plugin || !feature->bundled) &&
            feature->sort > FEATURE_OTHER && !log->runs[i])
            words_format(c->arena, &c->findings->never_ran, "%s", feature->what);
    }
}

static void note_unused_names(Checker *c) {
    Playtest playtest = c->playtest;
    playtest.task = TASK_NAMES;
    playtest_run(&playtest, c->plain);
    add_notes(c, c->plain->output, "");
}

static void play(Checker *c) {
    int32_t matches = c->options->matches;
    int32_t reruns = (matches + MATCHES_A_RERUN - 1) / MATCHES_A_RERUN;
    double each_rerun = TEST_COUNT - TEST_AGAIN;
    for (int32_t match = 0; match < matches; match++) {
        checker_progress(c, "playing",
                         (match + LESSER(match, reruns) * each_rerun) /
                             (matches + reruns * each_rerun));
        if (!play_match(c, match, match < reruns))
            return;
    }
    if (!prove_playable(c))
        return;
    record_passes(c);
    note_unused_names(c);
}

static void follow(Checker *c, const Words *script) {
    const Verdict verdict = rerun_script(c, *script, false, false);
    if (verdict.trouble) {
        report_failure(c, *script, verdict);
        return;
    }
    Findings *findings = c->findings;
    Test test = script_test(script, verdict.disturbed);
    findings->tests[TEST_PLAY].standing = findings->tests[test].standing = PASSED;
    findings->tests[TEST_PLAY].detail = arena_format(c->arena, "a script of %zu line%s instead",
                                                     script->count, script->count == 1 ? "" : "s");
    if (test > TEST_AGAIN && !c->disturbed->obeyed) {
        findings->tests[test].standing = SKIPPED;
        findings->tests[test].detail = "the script's directives could do nothing";
    }
}

static bool load(Checker *c) {
    Findings *findings = c->findings;
    Report report = {0};
    if (c->options->mod && !checker_add_mod(c, &report))
        fail(c, TEST_MANIFEST, report_text(&report));
    report_free(&report);
    if (findings->failure)
        return false;
    for (size_t i = 1; i < c->playtest.game.reloader.mod_files.count; i++)
        add_notes(c, c->playtest.game.reloader.mod_files.items[i],
                  " was added for the check: the mod needs it, and the game does not load it");
    Playtest playtest = c->playtest;
    playtest.task = TASK_INSPECT;
    playtest_run(&playtest, c->plain);
    const PlaytestLog *log = c->plain;
    const Verdict verdict = verdict_of(c, log);
    if (verdict.trouble == UNLOADABLE || (!log->levels && *log->loading.file))
        return fail(c, TEST_MANIFEST, diagnose(c, &verdict, TEST_MANIFEST));
    findings->tests[TEST_MANIFEST].standing = PASSED;
    if (verdict.trouble == UNDECLARED || (verdict.trouble && *log->loading.file))
        return fail(c, TEST_NEEDS, diagnose(c, &verdict, TEST_NEEDS));
    if (verdict.trouble && verdict.trouble != MISTRANSLATED)
        return report_failure(c, (Words){0}, verdict);
    findings->tests[TEST_NEEDS].standing = PASSED;
    if (verdict.trouble)
        return fail(c, TEST_CATALOGS, verdict.detail);
    if (log->catalogs)
        findings->tests[TEST_CATALOGS].standing = PASSED;
    add_notes(c, log->output, "");
    c->levels = c->options->one_level ? 1 : GREATER(log->levels, 1);
    c->is_campaign = log->is_campaign;
    for (uint32_t i = 0; i < log->feature_count; i++)
        if (log->features[i].own && log->features[i].sort == FEATURE_PLUGIN)
            words_format(c->arena, &c->plugins, "%s", log->features[i].plugin);
    return true;
}

bool check_run(const CheckOptions *options, Findings *findings, Report *report) {
    Checker c;
    checker_open(&c, options, findings);
    checker_progress(&c, "loading", 0);
    Trouble trouble = playtest_run(&c.playtest, c.plain);
    const PlaytestLog *log = c.plain;
    const char *unplayable = trouble == NO_PROCESS || (trouble == UNLOADABLE && !log->levels)
                                 ? arena_string(c.arena, log->detail)
                                 : NULL;
    if (load(&c)) {
        if (options->script)
            follow(&c, &options->script->lines);
        else
            play(&c);
    }
    /* A game may load only with the mod. If it fails alike without it, the mod is not to blame. */
    const bool ready = !unplayable || !findings->failure || !same(log->detail, unplayable) ||
                       report_add(report, NO_ORIGIN, "%s", unplayable);
    if (findings->failure)
        findings->notes.count = 0;
    checker_close(&c);
    return ready;
}
