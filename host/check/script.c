/* Reading a script, and making a played match into the script of a test. */
#include "base/hash.h"
#include "check/checker.h"
#include "check/child/runner.h"
#include "commands/command.h"
#include "commands/command_table.h"
#include "os/file.h"

#include <inttypes.h>

enum { DISTURBANCES = 3, MOVES_A_SEARCH = 8 };

static const char *const directives[TEST_COUNT] = {
    [TEST_AGAIN] = "again", [TEST_UNDO] = "undo",      [TEST_SAVE] = "reopen",
    [TEST_SWAP] = "swap",   [TEST_REMOVAL] = "remove", [TEST_ORDER] = "reorder",
    [TEST_VIEW] = "show"};

static const char *directive_line(Checker *c, Test test, size_t nth) {
    const char *argument = "";
    if (test == TEST_REMOVAL && c->plugins.count)
        argument = c->plugins.items[c->removals++ % c->plugins.count];
    else if (test == TEST_ORDER)
        argument = arena_format(c->arena, "%zu", ++c->orders);
    return arena_format(c->arena, DIRECTIVE "%s%s%s",
                        test == TEST_SWAP && nth == 1 ? "reload" : directives[test],
                        *argument ? " " : "", argument);
}

/* Before a move. Searches come in twos, so that two seats that take turns each have some. */
static void add_lookahead(Arena *arena, Words *script, const char *line, uint64_t seed,
                          bool search) {
    if (!command_is_move(line))
        return;
    words_format(arena, script, DIRECTIVE "preview %s", line);
    if (search)
        words_format(arena, script, DIRECTIVE "search %" PRIu64, seed);
}

Words script_disturbed(Checker *checker, const Words *played, Test test) {
    Arena *arena = checker->arena;
    const uint64_t seed = checker->playtest.game.seed;
    Words script = {0};
    bool once = test == TEST_AGAIN || test == TEST_ORDER || test == TEST_VIEW;
    if (once)
        VEC_PUSH_IN(arena, script, directive_line(checker, test, 0));
    /* A disturbance falls somewhere in each stretch of the match. */
    size_t stretch = test == TEST_UNDO ? 1 : played->count / DISTURBANCES + 1;
    for (size_t i = 0; i < played->count; i++) {
        size_t length = LESSER(stretch, played->count - i / stretch * stretch);
        if (test == TEST_VIEW)
            add_lookahead(arena, &script, played->items[i], seed + i, i % MOVES_A_SEARCH < 2);
        VEC_PUSH_IN(arena, script, played->items[i]);
        if (!once && hash_pair(seed, i / stretch, test) % length == i % stretch)
            VEC_PUSH_IN(arena, script, directive_line(checker, test, i / stretch));
    }
    return script;
}

Words script_interleaved(Arena *arena, const Words *script, const char *line) {
    Words longer = {0};
    EACH (each, *script) {
        VEC_PUSH_IN(arena, longer, line);
        VEC_PUSH_IN(arena, longer, *each);
    }
    VEC_PUSH_IN(arena, longer, line);
    return longer;
}

Test script_test(const Words *script, bool disturbed) {
    for (Test test = TEST_COUNT - 1; disturbed && test > TEST_AGAIN; test--)
        EACH (line, *script) {
            const char *directive = after_prefix(*line, DIRECTIVE);
            if (directive && (after_prefix(directive, directives[test]) ||
                              (test == TEST_SWAP && same(directive, "reload")) ||
                              (test == TEST_VIEW && (after_prefix(directive, "preview ") ||
                                                     after_prefix(directive, "search ")))))
                return test;
        }
    return disturbed ? TEST_AGAIN : TEST_PLAY;
}

static bool can_follow(const char *command) {
    return command_is_logged(command) || after_prefix(command, "ask ") || same(command, "legal") ||
           after_word(command, "level") || after_word(command, "expect");
}

bool check_read_script(Arena *arena, const char *path, CheckScript *script, Report *report) {
    CLEANUP(vec_free) Text text = {0};
    size_t errors = report->count;
    Origin origin = {path, 0};
    file_read_text(path, &text, report);
    *script = (CheckScript){path, .strict = !strstr(text_string(&text), RERUN_FLAG)};
    for (const char *at = text_string(&text); *at; at += *at == '\n') {
        const char *line = trimmed(arena, at, strcspn(at, "\n"));
        const char *directive = after_prefix(line, DIRECTIVE);
        at += strcspn(at, "\n");
        origin.line++;
        if (directive && !directive_is_known(directive)) {
            report_add(report, origin,
                       "there is no directive '%.60s'; give again, reorder, legal, undo, reopen, "
                       "reload, swap, remove, show, preview, search, give or think",
                       directive);
        } else if (directive || can_follow(line)) {
            VEC_PUSH_IN(arena, script->lines, line);
            VEC_PUSH_IN(arena, script->numbers, origin.line);
        } else if (!command_is_blank(line)) {
            report_add(report, origin,
                       "check cannot follow '%.60s'; keep to moves, edits, `expect`, `ask`, "
                       "`legal` and `level`, or use turnwise run",
                       line);
        }
    }
    if (script->lines.count > LONGEST_SCRIPT)
        report_add(report, (Origin){path, 0}, "it has over %d lines; split it", LONGEST_SCRIPT);
    return report->count == errors;
}
