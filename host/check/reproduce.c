/* Following a script again to see whether it shows a fault, and making it short. */
#include "check/checker.h"
#include "check/child/runner.h"

/* In playtests. One that hangs is cut short, and costs more all the same. */
enum { SHRINKING_BUDGET = 400, COST_OF_A_HANG = 12, CONFIRMING_TIMEOUT_MS = 100 };

void checker_progress(const Checker *checker, const char *doing, double fraction) {
    if (checker->options->progress)
        checker->options->progress(doing, fraction);
}

Verdict verdict_of(Checker *checker, const PlaytestLog *log) {
    Arena *arena = checker->arena;
    return (Verdict){log->trouble, log == checker->disturbed, log->reached,
                     arena_string(arena, log->site), arena_string(arena, log->detail)};
}

/* `aligned` says that the plain playtest had lines for the directives too. */
static Verdict disturb(Checker *checker, Playtest playtest, bool aligned) {
    const PlaytestLog *log = checker->disturbed;
    playtest.disturbed = true;
    Trouble trouble = playtest_run(&playtest, checker->disturbed);
    uint32_t finished = trouble ? log->reached : (uint32_t)playtest.script.count + 1;
    for (uint32_t line = 0, plain = 0; line < finished; line++) {
        plain += line && (aligned || !is_disturbance(playtest.script.items[line - 1]));
        if (log->hashes[line] != checker->plain->hashes[plain])
            return (Verdict){DIVERGENCE, true, line, "", ""};
    }
    return verdict_of(checker, log);
}

Verdict rerun_against_last(Checker *checker, Words script) {
    Playtest playtest = checker->playtest;
    playtest.script = script;
    return disturb(checker, playtest, false);
}

Verdict rerun_script(Checker *checker, Words script, bool plain, bool thorough) {
    Playtest playtest = checker->playtest;
    playtest.script = script;
    playtest.thorough = thorough;
    return playtest_run(&playtest, checker->plain) || plain ? verdict_of(checker, checker->plain)
                                                            : disturb(checker, playtest, true);
}

static Words without(Arena *arena, Words script, size_t from, size_t count) {
    Words rest = {0};
    for (size_t i = 0; i < script.count; i++)
        if (i < from || i >= from + count)
            VEC_PUSH_IN(arena, rest, script.items[i]);
    return rest;
}

/* A first line that acts before the match opens must outlast the cut. */
static Words up_to(Words script, uint32_t line) {
    script.count =
        LESSER(script.count, GREATER(line, script.count && is_disturbance(*script.items)));
    return script;
}

static bool is_hang(const Verdict *verdict) { return after_prefix(verdict->detail, "a hang"); }

Verdict rerun_to_confirm(Checker *checker, Words script, const Verdict *seen) {
    int32_t timeout_ms = checker->playtest.timeout_ms;
    if (is_hang(seen))
        checker->playtest.timeout_ms = LESSER(timeout_ms, CONFIRMING_TIMEOUT_MS);
    const Verdict verdict = rerun_script(checker, script, !seen->disturbed, false);
    checker->playtest.timeout_ms = timeout_ms;
    return verdict;
}

Words shrink_script(Checker *checker, Words script, const Verdict *verdict) {
    script = up_to(script, verdict->line);
    int spent = 0;
    for (size_t chunk = (script.count + 1) / 2; chunk && spent < SHRINKING_BUDGET;) {
        size_t count = script.count;
        for (size_t from = 0; from < script.count && spent < SHRINKING_BUDGET;) {
            const Words shorter = without(checker->arena, script, from, chunk);
            const Verdict now = rerun_to_confirm(checker, shorter, verdict);
            spent += is_hang(&now) ? COST_OF_A_HANG : 1;
            checker_progress(checker, "shrinking a failure", (double)spent / SHRINKING_BUDGET);
            if (now.trouble == verdict->trouble && now.disturbed == verdict->disturbed &&
                same(now.site, verdict->site))
                script = up_to(shorter, now.line);
            else
                from += chunk;
        }
        chunk = chunk > 1 ? (LESSER(chunk, script.count) + 1) / 2 : script.count < count;
    }
    return script;
}
