/* Running a compiled rule. */
#ifndef RULES_RUN_H
#define RULES_RUN_H

#include "compiled.h"

/* One firing of one rule. Most firings end at a condition that needs neither the cause nor `here`,
 * so those are asked of the host when first wanted, and at the latest before anything can change
 * them. */
typedef struct Run {
    tw_ctx *tw;
    tw_object self, actor, item, it;
    tw_name ability;
    tw_cell here; /* where `self` was at the start, so that it can be deleted and then replaced */
    const tw_target *targets;
    const char *line; /* being run, for errors */
    bool knows_cause, knows_here, failed;
} Run;

/* Fills in `actor` and `ability`, and `item` unless the rule has its own. */
static inline const Run *run_with_cause(Run *run) {
    if (!run->knows_cause) {
        const tw_cause cause = tw_get_cause(run->tw);
        run->actor = cause.actor;
        run->item = run->item ? run->item : cause.item;
        run->ability = cause.ability;
        run->knows_cause = true;
    }
    return run;
}

static inline const Run *run_with_here(Run *run) {
    if (!run->knows_here)
        run->here = tw_where(run->tw, run->self);
    run->knows_here = true;
    return run;
}

/* evaluate.c. After a failure, values mean nothing. */
static inline tw_value evaluate(Run *run, const Expr *expr) { return expr->evaluate(run, expr); }

/* Chooses a node's function, by its `op`, `type` and `wide`. */
void expr_bind(Expr *expr);
tw_value evaluate_bits(Run *run, const Expr *expr); /* of a uint64 field or argument, as stored */
tw_objects evaluate_near(Run *run, const Expr *near);
tw_value run_fail(Run *run, const char *cause, const char *cure);
tw_value run_overflow(Run *run);
tw_value run_zero_divisor(Run *run);

/* perform.c: the callbacks, each with its Rule as `user`. */
tw_status rule_hear(tw_ctx *tw, const tw_heard *heard);
tw_status rule_process(tw_ctx *tw, const tw_process *process);
tw_status rule_check(tw_ctx *tw, const tw_use *use);
tw_status rule_use(tw_ctx *tw, const tw_use *use);

#endif
