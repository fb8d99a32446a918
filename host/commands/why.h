/* Explaining a value's last change. For this layer only. */
#ifndef HOST_COMMANDS_WHY_H
#define HOST_COMMANDS_WHY_H

#include "commands/console.h"

/* A part of the number that a listener heard: what was sent, or what another listener added. */
typedef struct Share {
    const Amendment *by; /* null for what was sent, and for the last share */
    tw_value amount;
    Words sources; /* the values that it follows, where those are known */
} Share;

typedef struct Account {
    const Record *record;
    const Change *change;   /* null if the record has none of the place */
    uint32_t step;          /* that made it */
    const Amendment *heard; /* by that step, if it is a listener of an event with a number */
    VEC(Share) shares;      /* for a number; the last is the change itself */
    bool partial;           /* there were too many values to try them all */
} Account;

/* why_account.c. Of the last change of a place in a record, or with `like` of the one that answers
 * to another account's. */
Account account_of(Arena *arena, const Record *record, const Place *place, const Account *like);
void account_print(Text *out, const World *world, const Place *place, const Account *account);

/* why_sources.c. Prints an account with its sources, unless the command now does otherwise. The
 * record is the open one, or `back` commands behind the last. */
bool account_print_traced(Text *out, const Console *console, const Place *place,
                          const Account *account, size_t back);

/* why.c. Where an object's kind gives it the value that it has, or null if it has another. */
const char *place_origin(Arena *arena, const World *world, const Place *place, tw_value value);

#endif
