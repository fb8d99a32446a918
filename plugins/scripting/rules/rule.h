/* [rule NAME]: on an occasion, if the conditions hold, do the effects. */
#ifndef RULES_RULE_H
#define RULES_RULE_H

#include "compiled.h"

void rules_set_up(tw_ctx *tw, Book *book);

#endif
