/* The language in which a game is shown: finding its .po files in the `locale` folders of the host,
 * the game and the mods, and reading them again when they change. */
#ifndef HOST_OPEN_GAME_LANGUAGES_H
#define HOST_OPEN_GAME_LANGUAGES_H

#include "language/language.h"
#include "os/watch.h"

#define SOURCE_LANGUAGE "en"

enum { LONGEST_LANGUAGE_CODE = 31 };

struct OpenGame;

/* Zeroed is English, with no catalog. */
typedef struct Languages {
    char code[LONGEST_LANGUAGE_CODE + 1]; /* of the one in use; "" until one is chosen */
    Language *language;
    uint64_t digest; /* of the files that were last read */
    Watch watch;     /* it and the letters are open once there is a code */
    void *letters;
} Languages;

/* Shows the game in a language from now on. False, changing nothing, if that has no catalog. What
 * is wrong in a catalog comes as notices. */
bool game_set_language(struct OpenGame *game, const char *code, Report *report);
/* Reads the catalogs again if they have changed. With `now` it does not wait for the watch, as
 * after a change of mods. */
void game_poll_language(struct OpenGame *game, bool now);
bool game_has_catalog(const struct OpenGame *game, const char *code);
/* Reports what is wrong in any catalog of the game or its mods, and returns how many there are. */
size_t game_check_catalogs(const struct OpenGame *game, Report *report);
Words game_language_codes(const struct OpenGame *game, Arena *arena); /* to offer a player */
/* The first of the system's languages for which the game has a catalog of its own, or English. */
const char *game_system_language(const struct OpenGame *game, Arena *arena);
/* language_names.c. Such as "Deutsch"; for a language that it does not know, the code. */
const char *language_own_name(Arena *arena, const char *code);
void languages_close(Languages *languages);

#endif
