/* Matching Lua's patterns, with each step charged to the budget. Lua's own matcher cannot be
 * stopped, and a short pattern can keep it busy for years. */
#ifndef LUA_PATTERN_H
#define LUA_PATTERN_H

#include "script.h"

enum { MOST_CAPTURES = 32 };

typedef struct Capture {
    const char *start;
    const char *end; /* null while it is open */
    bool is_position;
} Capture;

typedef struct Matcher {
    lua_State *L;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    bool anchored; /* it matches only where the search starts */

    const char *start, *end; /* of the last match */
    int depth, capture_count;
    Capture captures[MOST_CAPTURES];
} Matcher;

/* For the text and the pattern that are the first two arguments. */
void matcher_init(Matcher *matcher, lua_State *L, bool may_anchor);
/* Finds the next match from a place, other than one that ends where the last did. */
bool matcher_search(Matcher *matcher, const char *from);
/* Pushes a capture, from 0. If the pattern has none, the first is the whole match. */
void matcher_push(const Matcher *matcher, int index);

#endif
