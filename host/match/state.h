/* A game in progress, apart from the files and plugins that it runs on: what a save holds. */
#ifndef HOST_MATCH_STATE_H
#define HOST_MATCH_STATE_H

#include "content/content.h"
#include "match/history.h"

/* How a match began. */
typedef struct Setup {
    uint64_t seed;
    int32_t level;
    char *map_path, *map_text; /* null for no map */
    char *map_files;           /* the others that the map is made of; see map_read */
    tw_name map_format;        /* that loaded it; 0 in a state that was read from a save */
    bool map_given;            /* by the player, so it is used for every level */
    bool map_on_disk;          /* it was read from map_path, not from a save */
} Setup;

typedef struct State {
    Catalog *catalog;     /* when it has just been read from a save, it has no code */
    bool borrows_catalog; /* it is shared with other states, and is not freed with this one */
    Engine engine;
    History filed; /* lacks the engine's backlog, so it is reached only by state_history */
    Setup setup;
    struct State *brought; /* what the level was given at its start, or null; see campaign.h */
    Record opening;        /* the start's cues and messages, until they are shown; never saved */
    bool needs_snapshot;   /* it has changed outside any command, which its hash may not show */
} State;

/* Takes the catalog over. The world is empty. A state never moves, since its engine must not. */
State *state_new(Catalog *catalog, Heartbeat *heartbeat);
/* An empty state to be another's `brought`, on that one's catalog. Once its world has been written
 * to directly, state_seal_brought makes that final. */
State *state_new_brought(Catalog *catalog);
void state_seal_brought(State *brought);
void state_free(State *state);
/* The history, with every command committed so far. Ask again after the next one. */
History *state_history(const State *state);
/* Spawns the game, loads the map and starts the first turn, as its set-up says. */
bool state_start(State *state, Report *report);
void state_mark_held(const State *state);
/* Visits each waiting action, and each that undo or redo would take from or add to the queue. */
void state_each_action(const State *state, void (*visit)(void *data, Action *action), void *data);
/* The kind of a name in any catalog, or null. That of the game depends on the match's level. */
const Kind *state_kind(const State *state, const Catalog *catalog, tw_name name);

Setup setup_copy(const Setup *setup);
/* A whole number of 64 bits. One below 0 counts down from 2^64. */
bool seed_parse(const char *text, uint64_t *seed);

#endif
