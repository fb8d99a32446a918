/* The secrets that let a client play a seat or watch it. They are kept in a file beside the save,
 * and not in it, so that a save can be passed on. */
#ifndef HOST_NET_TOKENS_H
#define HOST_NET_TOKENS_H

#include "match/match.h"

enum { TOKEN_LENGTH = 32 };

typedef struct Token {
    Guest guest;
    char text[TOKEN_LENGTH + 1];
} Token;

typedef VEC(Token) Tokens;

/* Writes up to TOKEN_LENGTH hex digits from the system's random source, and a zero byte. */
bool random_hex(char *text, size_t length, Report *report);
/* Gives each seat a token to play and one to watch: those of the file if `keep`, or else new.
 * The file also gets the `flags`, each as "--NAME VALUE", for a restart to go on with. They are not
 * kept in the save, since they name plugins to load. */
bool tokens_open(Tokens *tokens, const Catalog *catalog, const char *path, bool keep,
                 const Words *flags, Report *report);
/* The value of one of those, or null. */
const char *tokens_flag(Arena *arena, const char *path, const char *name);
/* Null if it is none of them. The time that this takes does not depend on how near it comes. */
const Token *tokens_find(const Tokens *tokens, const char *text);

#endif
