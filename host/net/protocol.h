/* The server's side of the protocol in docs/network.md: a seat's view as JSON. Everything here is
 * given the view and never the true world, so it cannot say more than the seat knows. */
#ifndef HOST_NET_PROTOCOL_H
#define HOST_NET_PROTOCOL_H

#include "match/match.h"

enum { PROTOCOL = 1, LONGEST_COMMAND = 4096, VIEW_ID_LENGTH = 16 };

/* encode_changes.c. A name may be none, which is null. */

void encode_name(Text *out, const Catalog *catalog, tw_name name);
void encode_value(Text *out, const Catalog *catalog, tw_type type, tw_value value);
/* These two add a list of changes: a record's, or those that build the world from nothing. */
void encode_record(Text *out, const Catalog *catalog, const Record *record);
void encode_world(Text *out, const World *world);

/* encode_turn.c: adds the members of a `turn` that follow its number. Runs plugins' checks. */
void encode_turn(Text *out, Match *match, Guest guest);

#endif
