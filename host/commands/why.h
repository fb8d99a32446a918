/* Explaining a value's last change. Private to this folder. */
#ifndef HOST_COMMANDS_WHY_H
#define HOST_COMMANDS_WHY_H

#include "commands/handlers.h"

/* One term of the sum that a listener heard: what was sent, or what another listener added. */
typedef struct Addend {
    const Amendment *by; /* null for what was sent, and for the last addend */
    tw_value amount;
    Words sources; /* the values that it depends on, where those are known */
} Addend;

typedef struct Explanation {
    const Record *record;
    const Change *change;   /* null if the record did not change the value */
    uint32_t step;          /* that made it */
    const Amendment *heard; /* the event's number, if that step was a listener's */
    VEC(Addend) addends;    /* for a number; the last is the change itself */
    bool partial;           /* there were too many values to try them all */
} Explanation;

/* why_explanation.c */

/* Explains the last change of a value in a record. With `like`, the explanation of another run of
 * the same command, it takes the change that the same step made. */
Explanation explanation_of(Arena *arena, const Record *record, const FieldRef *ref,
                           const Explanation *like);
void explanation_print(Text *out, const World *world, const FieldRef *ref,
                       const Explanation *explanation);
/* The INI line or plugin from which an object's kind has this value, or null if it has another. */
const char *field_ref_origin(Arena *arena, const World *world, const FieldRef *ref, tw_value value);

/* why_sources.c. Prints an explanation with its sources, unless the command now does otherwise. The
 * record is the open one, or `back` commands behind the last. */
bool explanation_print_traced(Text *out, const CommandCall *call, const FieldRef *ref,
                              const Explanation *explanation, size_t back);

#endif
