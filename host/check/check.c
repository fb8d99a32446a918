/* The tests in their order: load, then play at random, and give each match again under each sort of
 * disturbance. */
#include "check/script.h"
#include "check/subject.h"

/* Playing is cheap beside the reruns, so only one match in this many has them. */
enum { MATCHES_A_RERUN = 3 };
/* In lines. Of the matches with no reruns, one in this many may go on for long. */
enum { SHORT_MATCH = 160, LONG_MATCH = 1200, MATCHES_A_LONG_ONE = 7 };

const char *const test_names[TEST_COUNT] = {
    "manifest and ABI", "declared needs", "random play",        "second run", "undo",
    "save and load",    "swap",           "removal and return", "load order", "with a view"};

typedef struct Campaign {
    Judge judge;
    Arena *arena;
    Disturber disturber;
    int32_t levels;
    size_t commands;
    uint32_t obeyed[TEST_COUNT];
} Campaign;

static bool fail(Campaign *c, Test test, const char *message) {
    c->judge.findings->tests[test].standing = FAILED;
    c->judge.findings->failure = arena_string(c->arena, message);
    return false;
}

/* Reports a failure that has been seen twice, by the shortest script that still shows it. */
static bool convict(Campaign *c, Words script, Verdict verdict) {
    Judge *judge = &c->judge;
    Findings *findings = judge->findings;
    if (verdict.trouble == NO_PROCESS)
        return fail(c, TEST_PLAY, verdict.detail);
    script.count = LESSER(script.count, GREATER(verdict.line, verdict.disturbed));
    const Words shrunk = judge->options->script ? script : judge_shrink(judge, script, &verdict);
    const Verdict last = judge_script(judge, shrunk, !verdict.disturbed, true);
    if (last.trouble == verdict.trouble) {
        script = shrunk;
        verdict = last;
    } else {
        judge_script(judge, script, !verdict.disturbed, true);
    }
    findings->scripted = true;
    findings->script = script;
    findings->seed = judge->trial.game.seed;
    findings->level = judge->trial.game.level;
    findings->plain =
        !verdict.disturbed && (verdict.trouble == FAULT || verdict.trouble == FAILURE);
    EACH (line, script)
        findings->plain &= **line != '#';
    Test test = script_test(&script, verdict.disturbed);
    return fail(c, test, diagnose(judge, &verdict, test));
}

/* Random play also asks what is legal before each move, which its script leaves out; so what does
 * not show again without that is tried with it. */
static bool pursue(Campaign *c, const Words *played, const Words *script, const Verdict *seen) {
    bool plain = !seen->disturbed;
    const Words tries[] = {
        *script, script_interleaved(c->arena, played, plain ? "legal" : DIRECTIVE "legal")};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        const Verdict verdict = judge_confirm(&c->judge, tries[i], seen);
        if (verdict.trouble)
            return convict(c, tries[i], verdict);
    }
    Test test = script_test(script, seen->disturbed);
    return fail(c, test,
                arena_format(c->arena, "%s (this did not happen when it was tried again)",
                             diagnose(&c->judge, seen, test)));
}

static void add_notes(Campaign *c, const char *lines, const char *ending) {
    const Words each = split(c->arena, lines, "\n");
    EACH (line, each) {
        const char *note = arena_format(c->arena, "%s%s", *line, ending);
        if (!words_have(&c->judge.findings->notes, note))
            VEC_PUSH_IN(c->arena, c->judge.findings->notes, note);
    }
}

static bool play_match(Campaign *c, int32_t match, bool rerun) {
    Judge *judge = &c->judge;
    const CheckOptions *options = judge->options;
    judge->trial.game.seed = options->game.seed + (uint64_t)match;
    judge->trial.game.level = options->one_level ? options->game.level : 1 + match % c->levels;
    Trial trial = judge->trial;
    trial.task = TASK_WANDER;
    trial.length = rerun || match % MATCHES_A_LONG_ONE ? SHORT_MATCH : LONG_MATCH;
    /* Some matches are left as a player would meet them, at each level in turn. */
    trial.steered = (match % c->levels + match / c->levels) % (trial.plugin ? 4 : 2) != 1;
    trial_run(&trial, judge->plain);
    const Words played = split(c->arena, judge->plain->output, "\n");
    Verdict verdict = verdict_of(judge, judge->plain);
    if (verdict.trouble)
        return pursue(c, &played, &played, &verdict);
    c->commands += played.count;
    add_notes(c, judge->plain->note, "");
    add_notes(
        c, judge->plain->statics,
        " changes in play; that is safe only for a cache or a buffer that no result depends on");
    for (Test test = TEST_AGAIN; rerun && test < TEST_COUNT; test++) {
        const Words script = script_disturbed(&c->disturber, &played, test, judge->trial.game.seed);
        verdict = judge_against_last(judge, script);
        if (verdict.trouble)
            return pursue(c, &played, &script, &verdict);
        c->obeyed[test] += judge->disturbed->obeyed;
    }
    return true;
}

static void conclude(Campaign *c) {
    Findings *findings = c->judge.findings;
    const Logbook *log = c->judge.plain;
    for (Test test = TEST_PLAY; test < TEST_COUNT; test++) {
        bool ran = test == TEST_PLAY ? c->commands : c->obeyed[test];
        findings->tests[test].standing = ran ? PASSED : SKIPPED;
        findings->tests[test].detail =
            ran && test == TEST_PLAY
                ? arena_format(c->arena, "%zu commands in %d match%s", c->commands,
                               c->judge.options->matches, c->judge.options->matches > 1 ? "es" : "")
            : ran                  ? arena_format(c->arena, "%u time%s", c->obeyed[test],
                                 c->obeyed[test] > 1 ? "s" : "")
            : !c->commands         ? "no move was ever legal"
            : test != TEST_REMOVAL ? "the matches were too short"
            : findings->plugin     ? "the game cannot do without it"
                                   : "the game cannot do without any that was tried";
    }
    for (uint32_t i = 0; i < log->piece_count; i++)
        if (log->pieces[i].own && log->pieces[i].sort > PIECE_OTHER && !log->runs[i])
            VEC_PUSH_IN(c->arena, findings->never_ran, arena_string(c->arena, log->pieces[i].what));
}

static void play(Campaign *c) {
    int32_t matches = c->judge.options->matches;
    int32_t reruns = (matches + MATCHES_A_RERUN - 1) / MATCHES_A_RERUN;
    double each_rerun = TEST_COUNT - TEST_AGAIN;
    for (int32_t match = 0; match < matches; match++) {
        judge_progress(&c->judge, "playing",
                       (match + LESSER(match, reruns) * each_rerun) /
                           (matches + reruns * each_rerun));
        if (!play_match(c, match, match < reruns))
            return;
    }
    conclude(c);
}

static void follow(Campaign *c, const Words *script) {
    const Verdict verdict = judge_script(&c->judge, *script, false, false);
    if (verdict.trouble) {
        convict(c, *script, verdict);
        return;
    }
    Findings *findings = c->judge.findings;
    Test test = script_test(script, verdict.disturbed);
    findings->tests[TEST_PLAY].standing = findings->tests[test].standing = PASSED;
    findings->tests[TEST_PLAY].detail = arena_format(c->arena, "a script of %zu line%s instead",
                                                     script->count, script->count == 1 ? "" : "s");
    if (test > TEST_AGAIN && !c->judge.disturbed->obeyed) {
        findings->tests[test].standing = SKIPPED;
        findings->tests[test].detail = "the script's directives could do nothing";
    }
}

static bool load(Campaign *c) {
    Judge *judge = &c->judge;
    Findings *findings = judge->findings;
    Report report = {0};
    if (judge->options->mod && !judge_add_mod(judge, &report))
        fail(c, TEST_MANIFEST, report_text(&report));
    report_free(&report);
    if (findings->failure)
        return false;
    for (size_t i = 1; i < judge->trial.game.reloader.mod_files.count; i++)
        add_notes(c, judge->trial.game.reloader.mod_files.items[i],
                  " was added for the check: the mod needs it, and the game does not load it");
    Trial trial = judge->trial;
    trial.task = TASK_NEEDS;
    trial_run(&trial, judge->plain);
    const Logbook *log = judge->plain;
    const Verdict verdict = verdict_of(judge, log);
    if (verdict.trouble == UNLOADABLE || (!log->levels && *log->loading.file))
        return fail(c, TEST_MANIFEST, diagnose(judge, &verdict, TEST_MANIFEST));
    findings->tests[TEST_MANIFEST].standing = PASSED;
    if (verdict.trouble == UNDECLARED || (verdict.trouble && *log->loading.file))
        return fail(c, TEST_NEEDS, diagnose(judge, &verdict, TEST_NEEDS));
    if (verdict.trouble)
        return convict(c, (Words){0}, verdict);
    findings->tests[TEST_NEEDS].standing = PASSED;
    add_notes(c, log->output, "");
    c->levels = judge->options->one_level ? 1 : GREATER(log->levels, 1);
    for (uint32_t i = 0; i < log->piece_count; i++)
        if (log->pieces[i].own && log->pieces[i].sort == PIECE_PLUGIN)
            VEC_PUSH_IN(c->arena, c->disturber.plugins,
                        arena_string(c->arena, log->pieces[i].plugin));
    return true;
}

bool check_run(const CheckOptions *options, Findings *findings, Report *report) {
    Campaign c = {.arena = &findings->arena, .disturber.arena = &findings->arena};
    bool ready = judge_open(&c.judge, options, findings, report);
    judge_progress(&c.judge, "loading", 0);
    Trouble trouble = ready ? trial_run(&c.judge.trial, c.judge.plain) : NO_TROUBLE;
    const Logbook *log = c.judge.plain;
    const char *unplayable = trouble == NO_PROCESS || (trouble == UNLOADABLE && !log->levels)
                                 ? arena_string(c.arena, log->detail)
                                 : NULL;
    if (ready && load(&c)) {
        if (options->script)
            follow(&c, options->script);
        else
            play(&c);
    }
    /* A game may load only with the mod. If it fails alike without it, the mod is not to blame. */
    if (unplayable && findings->failure && same(log->detail, unplayable))
        ready = report_add(report, NO_ORIGIN, "%s", unplayable);
    if (findings->failure)
        findings->notes.count = 0;
    judge_close(&c.judge);
    return ready;
}
