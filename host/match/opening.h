/* The cues and messages of a match's start. No view is there when they are given, so they are kept
 * until one is ready to play them. They are in no save. */
#ifndef HOST_MATCH_OPENING_H
#define HOST_MATCH_OPENING_H

#include "match/match.h"

/* Calls `show` with what the watching seat may see of it. It does so once, and not at all if a
 * command has been given since. */
void opening_show(Match *match, void (*show)(void *data, const Record *record), void *data);

#endif
