/* A game opened from its files: a match, with the reloader and the save that are attached to it. */
#ifndef HOST_OPEN_GAME_GAME_H
#define HOST_OPEN_GAME_GAME_H

#include "match/match.h"
#include "mods/reload/reloader.h"
#include "open_game/languages.h"
#include "open_game/settings.h"
#include "save/save.h"

typedef struct MatchOptions {
    const char *game;    /* its name, which a save remembers */
    const char *game_id; /* `[game] id`, or null; a save remembers it too */
    ReloaderOptions reloader;
    const char *map;          /* null for the game's own */
    const char *language;     /* its code, or null for English */
    PlayerSettings *settings; /* may be null, unless the game is played on a screen */
    int32_t level;
    uint64_t seed;
    const char *save; /* null to keep none */
    SaveAccess access;
    bool autosave; /* the save is this game's, whatever name it remembers */
    bool resumed;  /* after a fault: how the save differs is no news to the player */
    bool lossless; /* refuse plugins that would drop a field in use, or a revision */
    bool served;   /* see Match */
    bool replica;  /* the state is a copy of what a server sends: it starts empty, with no save */

    /* A last test of the game as it is opened, before any save is made or changed; or null. */
    CatalogTest accepts;
    /* Whether a person at this machine has a seat. Null if the match has no use of a profile. */
    bool (*keeps_profile)(void *seating, const Catalog *catalog);
    void *accepts_data; /* for both */

    /* For a supervisor: what is running, and a call before any code of a new catalog runs. */
    Heartbeat *heartbeat;
    void (*publish)(void *data, const Catalog *catalog, bool replaces);
    void (*save_moved)(void *data, const char *path); /* the save goes on in another file */
    void *publish_data;                               /* for both */
} MatchOptions;

typedef struct OpenGame {
    Match match;
    MatchOptions options;
    Pool pool;
    Reloader reloader;
    Languages languages;
    Arena arena;              /* for the overrides that come from the save */
    Words unused_overrides;   /* those of them that the game cannot take as it is now */
    uint64_t dormant_noticed; /* a digest of what the last notice named as dormant */
    Save *save;
    bool continued;           /* the state came from the save */
    bool unsaved;             /* the save has yet to get the last swap */
    bool save_next;           /* and the next game_poll is to see to it */
    double save_retry_at;     /* when to try again to give a displaced save a new file; else 0 */
    uint64_t stalled_at;      /* the hash at which the next level failed to start; else 0 */
    uint64_t profile_written; /* a digest of the values that the profile has last been given */
    bool profile_failed;      /* the last use of its file did, and a notice has said so */
} OpenGame;

/* game.c. An OpenGame must not move. After a failure, it still needs closing. */

void game_init(OpenGame *game, const MatchOptions *options, const Store *store);
/* Loads the game, and continues the save or starts anew. */
bool game_open(OpenGame *game, Report *report);
void game_close(OpenGame *game);

/* levels.c */

/* Starts a new match, at a level. On failure the game goes on as it was. */
bool game_restart(OpenGame *game, int32_t level, uint64_t seed, Report *report);
/* Whether rules have set campaign.go, and game_go_on has yet to see to it. */
bool game_is_leaving_level(const OpenGame *game);
/* If so, starts the next level and returns true, or else gives a notice. Whoever shows the match
 * calls it between commands, once the last one has been shown. */
bool game_go_on(OpenGame *game);
/* The map that the player gave, or else this copy of the game's for the level; or null. */
const char *game_map_path(const OpenGame *game, const Catalog *catalog, int32_t level,
                          Arena *arena);

/* game_profile.c. Both do nothing unless the game `keeps_profile`, and tell a failure as a notice.
 */

void game_read_profile(OpenGame *game, Engine *brought);
void game_write_profile(OpenGame *game); /* if the match's values have changed */
/* What tells an exported game from others wherever it is put: its id, or its name and title. */
const char *game_lasting_id(const MatchOptions *game, Arena *arena);
/* Finds or makes the folder of the game's autosaves and profile. Null if there can be none. */
const char *game_data_folder(const MatchOptions *game, Arena *arena);

/* swap.c: changes of content. */

/* Swaps in whatever has changed on disk. While a command is in progress, it waits for the next
 * call. */
void game_reload(OpenGame *game, Refresh refresh);
/* As game_reload, if anything has happened in the watched folders. With `wait`, a writer may finish
 * first, and the swap is over on return. Without, the game goes on as it was during the probe. */
void game_poll(OpenGame *game, bool wait);

/* save_upkeep.c: keeping the save, if there is one, in step with the match. */

Saver game_saver(OpenGame *game);
bool game_snapshot(OpenGame *game, State *state, SnapshotReason reason, Report *report);
/* As match_catch_up, with a notice in place of a report. */
void game_save_swap(OpenGame *game);
/* Syncs the save when play pauses, and moves the match to another file if this one was renamed,
 * deleted or replaced. game_poll calls it. */
void game_tend_save(OpenGame *game);
/* Before closing: takes back any command in progress, and brings the save up to date. */
void game_finish_save(OpenGame *game);

#endif
