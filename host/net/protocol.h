/* Writing the messages of docs/multiplayer.md, a line of JSON each. What describes the game is
 * given a seat view and never the true world, so it cannot say more than the seat knows. */
#ifndef HOST_NET_PROTOCOL_H
#define HOST_NET_PROTOCOL_H

#include "base/json.h"
#include "commands/tracker.h"

enum { PROTOCOL = 1, VIEW_ID_LENGTH = 16 };

/* A client that sends this line before its hello gets packed views. A server of 1.0 takes it for a
 * comment. */
#define ASK_FOR_PACKED "#packed"
/* Likewise for the message `players`. */
#define ASK_FOR_PLAYERS "#players"
/* Before a `use`, this asks for the message `foresight`. */
#define ASK_FOR_PREVIEW "foresee "
/* Packed values are a legend, and for each value the letter from 'a' on of its place there. */
enum { LONGEST_LEGEND = 26, MOST_LETTERS = 4096 };

/* encode_changes.c */

void message_begin(Text *out, const char *type);
void message_end(Text *out);
void encode_geometry(Text *out, Geometry geometry);
void encode_value(Text *out, const char *key, const World *world, tw_type type, tw_value value);
/* The changes of the last command, as a seat saw it. */
void encode_record(Text *out, const char *key, const struct SeatView *seat_view);
/* The whole `view` message; if it is `packed`, as many as it takes. */
void encode_view(Text *out, int64_t number, const char *id, const World *world, bool packed);

/* encode_turn.c. Both run plugins' code. */

void encode_turn(Text *out, Match *match, Guest guest); /* the members of a `turn` after `number` */
/* The whole message that answers `foresee`. An illegal use has no marks. */
void encode_preview(Text *out, Match *match, const Guest *guest, const char *command);

#endif
