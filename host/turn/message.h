/* A message in a record: its wording and its values, for whoever shows it to put in their own
 * language, and its text in English. */
#ifndef HOST_TURN_MESSAGE_H
#define HOST_TURN_MESSAGE_H

#include "language/language.h"

#include <turnwise/types.h>

typedef struct Message {
    tw_name key;
    tw_name audience; /* a seat, or none for everyone */
    char *text;       /* in one block with the wording and the values, each ended by a zero */
    uint32_t size;    /* of that block */
    bool as_written;  /* it starts with a text argument, such as notation, so gets no capital */
} Message;

/* Gives a message its block. There is a value for each of the wording's placeholders in turn. */
void message_word(Message *message, const char *wording, const Words *values);
Message message_copy(Message message);
const char *message_wording(const Message *message);
Words message_values(const Message *message, Arena *arena);
const char *message_in(const Language *language, Arena *arena, const Message *message);

#endif
