/* The state of one check, and its steps in the parent process. */
#ifndef HOST_CHECK_CHECKER_H
#define HOST_CHECK_CHECKER_H

#include "check/playtest.h"

typedef struct Checker {
    const CheckOptions *options;
    Findings *findings;
    Arena *arena;                   /* the findings' */
    Playtest playtest;              /* what all its playtests have in common */
    PlaytestLog *plain, *disturbed; /* of the last playtest of each sort */
    Words plugins;                  /* under test */
    size_t removals, orders;        /* so far: each script takes the next plugin, or load order */
    int32_t levels;
    bool is_campaign;
    bool playable;               /* a match has shown that a player can move */
    size_t commands;             /* of random play */
    uint32_t obeyed[TEST_COUNT]; /* directives */
} Checker;

typedef struct Verdict {
    Trouble trouble;
    bool disturbed; /* it took the directives to bring it about */
    uint32_t line;  /* at which it showed, from 1; 0 for the opening */
    const char *site, *detail;
} Verdict;

/* checker.c */
void checker_open(Checker *checker, const CheckOptions *options, Findings *findings); /* no mod */
void checker_close(Checker *checker);
/* Adds the mod to the playtest, with what it needs and the game of the last plain playtest lacks.
 * False, with a report, if it is no plugin for this host. */
bool checker_add_mod(Checker *checker, Report *report);

/* script.c: making a played match into the script of a test. */
Words script_disturbed(Checker *checker, const Words *played, Test test);
/* With one more line before, between and after its own. */
Words script_interleaved(Arena *arena, const Words *script, const char *line);
/* The test that a script's directives belong to, if they were obeyed. */
Test script_test(const Words *script, bool disturbed);

/* reproduce.c */
Verdict verdict_of(Checker *checker, const PlaytestLog *log);
/* Follows a script without its directives, and unless `plain` with them too, and compares. */
Verdict rerun_script(Checker *checker, Words script, bool plain, bool thorough);
/* Follows a script with directives, and compares it with the last playtest that had none. */
Verdict rerun_against_last(Checker *checker, Words script);
/* Follows a script that is thought to show what has been seen. A hang is not waited out again. */
Verdict rerun_to_confirm(Checker *checker, Words script, const Verdict *seen);
/* Takes out lines while the verdict stays of its sort, within a budget of playtests. */
Words shrink_script(Checker *checker, Words script, const Verdict *verdict);
void checker_progress(const Checker *checker, const char *doing, double fraction);

/* diagnosis.c. For a divergence, the last playtests must have been thorough and ended where it
 * showed. */
const char *diagnose(Checker *checker, const Verdict *verdict, Test test);

#endif
