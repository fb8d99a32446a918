/* [machine NAME]: a part that holds one of a list of states in NAME.state. */
#ifndef RULES_MACHINE_H
#define RULES_MACHINE_H

#include "compiled.h"

void machines_set_up(tw_ctx *tw, Book *book);
const Machine *machine_find(const Book *book, tw_name name);          /* or null */
tw_name machine_state(tw_ctx *tw, tw_object object, tw_part machine); /* 0 if it has none */
/* Yields the transition, if the object has the machine and is in another state. */
tw_status machine_go(tw_ctx *tw, tw_object object, tw_part machine, tw_name state);

#endif
