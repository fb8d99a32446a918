/* What one run of a command did to a seat view, in a form that can be compared with another run's.
 */
#ifndef HOST_MATCH_OUTCOME_H
#define HOST_MATCH_OUTCOME_H

#include "turn/record.h"

typedef struct Outcome {
    Changes net;
    Objects born;  /* by slot: the last object that came into it */
    size_t births; /* landmarks included */
} Outcome;

Outcome outcome_of(const Catalog *catalog, const Record *record);
void outcome_free(Outcome *outcome);
bool outcome_is_new(const Outcome *outcome, tw_object object);
/* New objects get other ids in each run, so they all count as one. */
uint64_t outcome_identity(const Outcome *outcome, tw_object object);
/* Of the fact that one of the net changes is about, and its new value. */
uint64_t outcome_digest(const Outcome *outcome, const Catalog *catalog, const Change *change);

#endif
