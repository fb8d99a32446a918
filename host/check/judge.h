/* Deciding whether a script shows a fault, making it short, and saying what to change. */
#ifndef HOST_CHECK_JUDGE_H
#define HOST_CHECK_JUDGE_H

#include "check/trial.h"

typedef struct Judge {
    const CheckOptions *options;
    Findings *findings;
    Trial trial;                /* what all its trials have in common */
    Logbook *plain, *disturbed; /* of the last trial of each sort */
} Judge;

typedef struct Verdict {
    Trouble trouble;
    bool disturbed; /* it took the directives to bring it about */
    uint32_t line;  /* at which it showed, from 1; 0 for the opening */
    const char *site, *detail;
} Verdict;

/* judge.c */
Verdict verdict_of(Judge *judge, const Logbook *log);
/* Follows a script without its directives, and unless `plain` with them too, and compares. */
Verdict judge_script(Judge *judge, Words script, bool plain, bool thorough);
/* Follows a script with directives, and compares it with the last plain trial, which had none. */
Verdict judge_against_last(Judge *judge, Words script);
/* Follows a script that is thought to show what has been seen. A hang is not waited out again. */
Verdict judge_confirm(Judge *judge, Words script, const Verdict *seen);
/* Takes out lines while the verdict stays of its sort, within a budget of trials. */
Words judge_shrink(Judge *judge, Words script, const Verdict *verdict);
void judge_progress(const Judge *judge, const char *doing, double fraction);

/* diagnosis.c. For a divergence, the last trials must have been thorough and ended where it showed.
 */
const char *diagnose(Judge *judge, const Verdict *verdict, Test test);

#endif
