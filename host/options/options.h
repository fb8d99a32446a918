/* What the command line says, and the game that it asks for. */
#ifndef HOST_OPTIONS_OPTIONS_H
#define HOST_OPTIONS_OPTIONS_H

#include "base/json.h"
#include "ui/session.h"

/* A number that was not given is 0. */
typedef struct TournamentFlags {
    const char *sweep, *plot, *saves;
    int64_t first, last, step; /* of the sweep */
    int64_t shard, shards, workers, only, moves;
    bool csv;
} TournamentFlags;

typedef struct Options {
    Arena arena;
    Store store; /* opened by a subcommand that needs it, and closed by `main` */
    const char *subcommand;
    Words arguments; /* after the subcommand */
    Words given;     /* the names of the flags */
    Words mods, overrides;
    const char *map, *save, *game, *script, *listen, *token;
    int64_t level;      /* 0 if none was given */
    int64_t seat_count; /* likewise; it is among the overrides too */
    int64_t matches;    /* 0 if no number was given */
    uint64_t seed;
    const char *from; /* the bundled game that `new` copies */
    bool has_seed, json, terminal, window, unsupervised, dev, lua, no_user, help, version;
    const char *target; /* "linux" or "web"; null if none was given */
    const char *output; /* the folder that `export` writes */
    const char *language;
    Words forms; /* of names, for `extract` */
    bool pseudo;
    int32_t timeout_ms;
    Seating seating;
    const char *clock; /* as it was given */
    int32_t clock_ms;  /* 0 for none */
    Seating stand_in;  /* one bot, or nobody */
    TournamentFlags tournament;
} Options;

/* flags.c. Takes a flag's value as if from the command line. Returns what it should have been, or
 * null. */
const char *flag_set(Options *options, const char *name, const char *value);

/* game_options.c */

/* Finds a game by name, folder or file, and fills in what the options say. */
bool match_options(Options *options, const char *game, MatchOptions *match, Report *report);
/* The same for the game that --game gives, or else for a bundled one: a name that comes from a save
 * or a server must not lead anywhere else. */
bool match_options_bundled(Options *options, const char *name, MatchOptions *match, Report *report);
/* Opens the game of the first argument with no save, calls `body`, and closes it. Returns the exit
 * status. */
int with_match(Options *options, int (*body)(Options *options, Session *session), Report *report);

/* answer.c: printing in JSON or in words, as --json asks. */

/* Opens the object of an answer that is "ok", and returns `json` for its "value" to be added. */
Text *answer_begin(Text *json);
/* A path that was written, and in words what to do next. Returns EXIT_FINE, as does the next. */
int print_written(const Options *options, const char *path, const char *next);
/* `answer` is whole lines, or a JSON object that is still open. This frees it. In words, the
 * warnings go to standard error. */
int print_answer(const Session *session, Text *answer, const Words *warnings);

/* rerun.c: writing, for a shell, a command line that runs a game again as it is run now. */

const char *rerun_folder(Arena *arena, const char *name); /* for such scripts; null if none */
/* A flag and its value, or with "" for the flag an argument. A path is made absolute. */
void rerun_add(Text *line, const char *flag, const char *value);
void rerun_add_path(Text *line, const char *flag, const char *path);
/* `map` may be null. */
void rerun_add_start(Text *line, uint64_t seed, int32_t level, const char *map);
void rerun_add_content(Text *line, const Options *options, const Words *overrides);

#endif
