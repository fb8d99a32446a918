/* Moves in a game's own notation. The game only writes them: a text is read by writing each legal
 * move and comparing. */
#ifndef HOST_TURN_NOTATION_H
#define HOST_TURN_NOTATION_H

#include "turn/seat.h"

enum { LONGEST_NOTATION = 200 }; /* in bytes */

/* Whether any ability has a notation. */
bool notation_is_declared(const Catalog *catalog);
/* Writes a legal move. One that the game does not write is its command without the first word.
 * If the game's callback fails, so has the engine. */
void notation_print(Text *out, Engine *engine, const Move *move);
/* The same, but a move that the game does not write is its whole command. */
void notation_print_or_command(Text *out, Engine *engine, const Move *move);

#endif
