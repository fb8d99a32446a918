#include "check/judge.h"

#include "check/runner.h"

/* In trials. One that hangs is cut short, and costs more all the same. */
enum { SHRINKING_BUDGET = 400, COST_OF_A_HANG = 12, CONFIRMING_TIMEOUT_MS = 100 };

void judge_progress(const Judge *judge, const char *doing, double fraction) {
    if (judge->options->progress)
        judge->options->progress(doing, fraction);
}

Verdict verdict_of(Judge *judge, const Logbook *log) {
    Arena *arena = &judge->findings->arena;
    return (Verdict){log->trouble, log == judge->disturbed, log->reached,
                     arena_string(arena, log->site), arena_string(arena, log->detail)};
}

static bool is_disturbance(const char *line) {
    const char *directive = after_prefix(line, DIRECTIVE);
    return directive && !directive_is_command(directive);
}

/* `aligned` says that the plain trial had lines for the directives too. */
static Verdict disturb(Judge *judge, Trial trial, bool aligned) {
    const Logbook *log = judge->disturbed;
    trial.disturbed = true;
    Trouble trouble = trial_run(&trial, judge->disturbed);
    uint32_t finished = trouble ? log->reached : (uint32_t)trial.script.count + 1;
    for (uint32_t line = 0, plain = 0; line < finished; line++) {
        plain += line && (aligned || !is_disturbance(trial.script.items[line - 1]));
        if (log->hashes[line] != judge->plain->hashes[plain])
            return (Verdict){DIVERGENCE, true, line, "", ""};
    }
    return verdict_of(judge, log);
}

Verdict judge_against_last(Judge *judge, Words script) {
    Trial trial = judge->trial;
    trial.script = script;
    return disturb(judge, trial, false);
}

Verdict judge_script(Judge *judge, Words script, bool plain, bool thorough) {
    Trial trial = judge->trial;
    trial.script = script;
    trial.thorough = thorough;
    return trial_run(&trial, judge->plain) || plain ? verdict_of(judge, judge->plain)
                                                    : disturb(judge, trial, true);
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

Verdict judge_confirm(Judge *judge, Words script, const Verdict *seen) {
    int32_t timeout_ms = judge->trial.timeout_ms;
    if (is_hang(seen))
        judge->trial.timeout_ms = LESSER(timeout_ms, CONFIRMING_TIMEOUT_MS);
    const Verdict verdict = judge_script(judge, script, !seen->disturbed, false);
    judge->trial.timeout_ms = timeout_ms;
    return verdict;
}

Words judge_shrink(Judge *judge, Words script, const Verdict *verdict) {
    script = up_to(script, verdict->line);
    int spent = 0;
    for (size_t chunk = (script.count + 1) / 2; chunk && spent < SHRINKING_BUDGET;) {
        size_t count = script.count;
        for (size_t from = 0; from < script.count && spent < SHRINKING_BUDGET;) {
            const Words shorter = without(&judge->findings->arena, script, from, chunk);
            const Verdict now = judge_confirm(judge, shorter, verdict);
            spent += is_hang(&now) ? COST_OF_A_HANG : 1;
            judge_progress(judge, "shrinking a failure", (double)spent / SHRINKING_BUDGET);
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
