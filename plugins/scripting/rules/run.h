/* Running a compiled rule. */
#ifndef RULES_RUN_H
#define RULES_RUN_H

#include "compiled.h"

/* One firing of one rule. */
typedef struct Run {
    tw_ctx *tw;
    tw_object self, actor, item, it;
    tw_name ability;
    tw_cell here; /* where `self` was at the start, so that it can be deleted and then replaced */
    const tw_target *targets;
    const char *line; /* being run, for errors */
    bool failed;
} Run;

/* evaluate.c. After a failure, values mean nothing. */
tw_value evaluate(Run *run, const Expr *expr);
tw_value evaluate_bits(Run *run, const Expr *expr); /* of an OP_FIELD or OP_ARGUMENT, as stored */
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
