/* [timer NAME]: a part that counts rounds down in NAME.left, and an event sent when it runs out. */
#ifndef RULES_TIMER_H
#define RULES_TIMER_H

#include "compiled.h"

void timers_set_up(tw_ctx *tw, Book *book);
const Timer *timer_find(const Book *book, tw_name name); /* or null */
/* Starts it afresh on a living object. False if `turns` is out of range. */
bool timer_start(tw_ctx *tw, tw_object object, tw_part timer, tw_value turns);
/* Whether the game has rounds. If not, fails the load. */
bool rounds_require(tw_ctx *tw);

#endif
