/* A verdict in words: what went wrong, and what to change. */
#include "check/checker.h"

enum { MOST_DIFFERENCES = 3 };

static Words facts_missing_from(Arena *arena, const PlaytestLog *log, const PlaytestLog *other) {
    const Words facts = split(arena, log->output, "\n");
    Words others = split(arena, other->output, "\n");
    Words missing = {0};
    VEC_SORT(others, compare_words);
    EACH (fact, facts)
        if (!others.count ||
            !bsearch(fact, others.items, others.count, sizeof *fact, compare_words))
            VEC_PUSH_IN(arena, missing, *fact);
    return missing;
}

/* A fact is "NAME: VALUE", or a sentence that holds or does not. */
static const char *value_among(const Words *facts, const char *name) {
    EACH (fact, *facts)
        if (after_prefix(*fact, name))
            return after_prefix(*fact, name);
    return NULL;
}

static const char *differences(Checker *checker) {
    Arena *arena = checker->arena;
    const Words wrong = facts_missing_from(arena, checker->disturbed, checker->plain);
    const Words right = facts_missing_from(arena, checker->plain, checker->disturbed);
    Words phrases = {0};
    for (size_t i = 0; i < wrong.count && phrases.count <= MOST_DIFFERENCES; i++) {
        const char *fact = wrong.items[i];
        const char *colon = strstr(fact, ": ");
        int length = colon ? (int)(colon - fact) : 0;
        const char *before =
            colon ? value_among(&right, arena_slice(arena, fact, (size_t)length + 2)) : NULL;
        if (before)
            words_format(arena, &phrases, "%.*s is %.80s, not %.80s", length, fact, colon + 2,
                         before);
        else
            words_format(arena, &phrases, "only now \"%.200s\"", fact);
    }
    for (size_t i = 0; !wrong.count && i < right.count && i <= MOST_DIFFERENCES; i++)
        words_format(arena, &phrases, "no longer \"%.200s\"", right.items[i]);
    if (phrases.count > MOST_DIFFERENCES)
        phrases.items[MOST_DIFFERENCES] = "and more";
    return phrases.count ? words_joined(arena, &phrases) : "the hash differs";
}

static const char *cure_for_divergence(Checker *checker, Test test) {
    Arena *arena = checker->arena;
    const Words statics = split(arena, checker->plain->statics, "\n");
    const char *names = statics.count ? statics.items[0] : NULL;
    for (size_t i = 1; i < LESSER(statics.count, MOST_DIFFERENCES); i++)
        names = arena_format(arena, "%s and %s", names, statics.items[i]);
    if (test == TEST_ORDER)
        return "a plugin's set-up looks at another that it does not name, so add that one to "
               "`needs` or `optional` in its manifest";
    if (names)
        return arena_format(arena,
                            "%s changed in play, and no undo, save or swap carries a static: keep "
                            "that state in a part (on TW_GAME, if it is nobody's)",
                            names);
    if (test == TEST_SWAP || test == TEST_REMOVAL)
        return "tw_setup runs again at each change, so have it set every static afresh, and keep "
               "all other state in parts";
    return "a rule may depend only on the world, its arguments and its dice: look for state on the "
           "heap, an address or an id kept as a number, and memory that was never set";
}

static const char *const occasions[TEST_COUNT] = {
    [TEST_UNDO] = "when a command is undone and given again",
    [TEST_SAVE] = "after a save is loaded",
    [TEST_SWAP] = "after a swap",
    [TEST_REMOVAL] = "after a plugin is removed and comes back",
    [TEST_ORDER] = "in another load order",
    [TEST_VIEW] = "when the game is shown"};

static const char *cure_for_fault(const Verdict *verdict, Test test) {
    if (!*verdict->site)
        return "a plugin may have damaged the heap, so build it with -fsanitize=address";
    if (after_prefix(verdict->detail, "a hang") || after_prefix(verdict->detail, "endless"))
        return "make its loop end, or if it only needs longer raise --timeout";
    if (after_prefix(verdict->detail, "exit"))
        return "return tw_fail(tw, ...) instead";
    if (verdict->disturbed && test != TEST_VIEW)
        return "keep no pointer from one call to the next, and have tw_setup set every static";
    if (after_prefix(verdict->detail, "SIGSEGV"))
        return "test each pointer: tw_get and tw_edit give null for an object that is gone or "
               "lacks the part";
    return after_prefix(verdict->detail, "SIGFPE") ? "guard its divisions against zero"
                                                   : "find the place with a debugger, and mend it";
}

const char *diagnose(Checker *checker, const Verdict *verdict, Test test) {
    Arena *arena = checker->arena;
    const char *site = *verdict->site ? verdict->site : NULL;
    const char *occasion = occasions[test] ? occasions[test] : "on a second run";
    const char *when = verdict->disturbed ? arena_format(arena, "%s, ", occasion) : "";
    const char *detail = verdict->detail;
    const bool fault = verdict->trouble == FAULT;
    if (verdict->disturbed && checker->disturbed->on_seat_view &&
        (fault || verdict->trouble == FAILURE))
        return arena_format(
            arena,
            "when a preview or a bot plays on a seat's view, %s%s%s; hidden objects "
            "and secret parts are missing there, so have the rule do without them: "
            "tw_get gives null, and tw_named 0",
            fault ? (site ? site : "the host") : "", fault ? " ended in " : "", detail);
    switch (verdict->trouble) {
    case FAULT:
        return arena_format(arena, "%s%s ended in %s; %s", when,
                            site ? site : "the host, outside any plugin call,", detail,
                            cure_for_fault(verdict, test));
    case CHANCE:
        return arena_format(arena,
                            "%s calls %s(), which no undo, save or replay can repeat; make dice "
                            "with tw_make_dice, and use tw_roll",
                            site ? site : "a plugin", detail);
    case CLOCK:
        return arena_format(arena,
                            "%s reads the clock with %s(), which no undo, save or replay can "
                            "repeat; count turns in a part, or use tw_roll for chance",
                            site ? site : "a plugin", detail);
    case STRAY_WRITE:
        return arena_format(arena,
                            "%s was written through a pointer from tw_get%s%s, so no undo or save "
                            "has the change; take the pointer with tw_edit, in a callback that may "
                            "write",
                            detail, site ? ", taken by " : "", site ? site : "");
    case DIVERGENCE:
        return arena_format(arena, "%sthe game goes differently: %s; %s", when,
                            differences(checker), cure_for_divergence(checker, test));
    default:
        return arena_format(arena, "%s%s%s", when, detail,
                            strstr(detail, "may only read")
                                ? "; move the write to `use`, or another callback that may write"
                            : test == TEST_ORDER
                                ? "; name the plugin that must come first in `needs` or `optional`"
                                : "");
    }
}
