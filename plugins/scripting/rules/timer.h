/* [timer NAME]: a part that counts rounds down in NAME.left, and an event sent when it runs out. */
#ifndef RULES_TIMER_H
#define RULES_TIMER_H

#include "compiled.h"

/* The processors of `upkeep` between which the rules `on = round` run. */
#define TIMERS_COUNT_DOWN "timers"
#define TIMERS_RUN_OUT "timers_run_out"

void timers_set_up(tw_ctx *tw, Book *book);
const Timer *timer_find(const Book *book, tw_name name); /* or null */
/* Gives a living object the part if it lacks it. The timer keeps the present actor, if any. */
void timer_add(tw_ctx *tw, tw_object object, tw_part timer);
/* Starts it afresh on a living object. False if `turns` is out of range. */
bool timer_start(tw_ctx *tw, tw_object object, tw_part timer, tw_value turns);
/* Notes the timers that the `who` of a rule in a phase asks for. */
void timers_find_in_rule(tw_ctx *tw, const Book *book, Rule *rule);
/* Sets the cause to that of the first of those that runs on the object. False if the rule must
 * wait, because their first round is the next. */
bool timers_enter_rule(tw_ctx *tw, const Rule *rule, tw_object object);
/* Whether the game has rounds. If not, fails the load. */
bool rounds_require(tw_ctx *tw);

#endif
