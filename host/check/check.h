/* Testing a game, or a mod in a game, by playing it. Plugins run only in child processes. */
#ifndef HOST_CHECK_CHECK_H
#define HOST_CHECK_CHECK_H

#include "open_game/game.h"

/* In the comment that says how to follow a script which `check` left. */
#define RERUN_FLAG " --script THIS_FILE"

enum { LONGEST_SCRIPT = 4096 }; /* in lines */

typedef enum Test {
    TEST_MANIFEST,
    TEST_NEEDS,
    TEST_CATALOGS,
    TEST_PLAY,
    TEST_AGAIN,
    TEST_UNDO,
    TEST_SAVE,
    TEST_SWAP,
    TEST_REMOVAL,
    TEST_ORDER,
    TEST_VIEW,
    TEST_COUNT
} Test;

typedef enum Standing { UNFINISHED, PASSED, FAILED, SKIPPED } Standing;

typedef struct CheckScript {
    const char *path;
    Words lines;          /* those that count */
    VEC(int32_t) numbers; /* of each in the file */
    /* A person wrote it, so no line may be refused. One that `check` left has edits that may make
     * no sense, and moves that mending the flaw may bar. */
    bool strict;
} CheckScript;

typedef struct CheckOptions {
    MatchOptions game;
    const char *mod; /* its file; null to test the game itself */
    bool one_level;  /* the game's options give it; else the matches go through the levels */
    int32_t matches;
    int32_t timeout_ms;
    const CheckScript *script; /* to follow in place of random play; may be null */
    /* Is told what is being done, and how far along that is, from 0 to 1. May be null. */
    void (*progress)(const char *doing, double fraction);
} CheckOptions;

/* Zeroed is empty. All its text is in its arena. */
typedef struct Findings {
    Arena arena;
    const char *plugin; /* the mod's name, once its manifest has been read */
    struct {
        Standing standing;
        const char *detail; /* may be null */
    } tests[TEST_COUNT];
    Words notes, never_ran;

    /* Of the first failure, which ends the check. */
    const char *failure;
    bool scripted; /* the rest say how to bring it about */
    bool plain;    /* `turnwise run` would show it too */
    Words script;
    uint64_t seed;
    int32_t level;
} Findings;

extern const char *const test_names[TEST_COUNT];

/* False, with a report, if nothing could be tested, as when the game itself does not load. */
bool check_run(const CheckOptions *options, Findings *findings, Report *report);
/* Whether the game, without the mod, loads a plugin of the mod's name. */
bool check_game_has_mod(const CheckOptions *options);
/* False if a line is bad. */
bool check_read_script(Arena *arena, const char *path, CheckScript *script, Report *report);

#endif
