/* Lines for the player, kept until someone shows them. */
#ifndef HOST_BASE_NOTICES_H
#define HOST_BASE_NOTICES_H

#include "base/text.h"

typedef struct Notice {
    char *text;
    bool bad;  /* it tells of an error */
    bool once; /* it would not be made again if the match were reopened */
    /* With [game] debug off, a screen shows only these: `text` if it is `for_players`, or else
     * `plain_words`, which are static and may be null. */
    bool for_players;
    const char *plain_words;
} Notice;

typedef VEC(Notice) Notices;

PRINTF(3, 4) void notices_add(Notices *notices, bool bad, const char *format, ...);
/* Says that the last notice matters to players too: in these words, or with null in its own. */
static inline void notices_tell_players(Notices *notices, const char *plain_words) {
    notices->items[notices->count - 1].for_players = !plain_words;
    notices->items[notices->count - 1].plain_words = plain_words;
}
/* What a person who is playing is shown of it, or null. */
static inline const char *notice_words(const Notice *notice, bool debug) {
    return debug || notice->for_players ? notice->text : notice->plain_words;
}
/* Adds each line of a text, dropping the oldest to keep at most `most`. Returns how many. */
size_t notices_add_lines(Notices *notices, size_t most, bool bad, const char *lines);
/* Adds an error unless `told` has it already, or has 200 others; and adds it there too. */
void notices_add_once(Notices *notices, Notices *told, const char *error);
void notices_clear(Notices *notices);

#endif
