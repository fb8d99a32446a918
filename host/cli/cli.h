/* The command line, and what the subcommands share. */
#ifndef HOST_CLI_CLI_H
#define HOST_CLI_CLI_H

#include "open_game/game.h"
#include "ui/session.h"

/* A number that was not given is 0. */
typedef struct ArenaFlags {
    const char *sweep, *plot, *saves;
    int64_t first, last, step; /* of the sweep */
    int64_t shard, shards, workers, only, moves;
    bool csv;
} ArenaFlags;

typedef struct Options {
    Arena arena;
    const char *subcommand;
    Words arguments; /* after it */
    Words given;     /* the names of the flags */
    Words mods, overrides;
    const char *map, *save, *game, *script, *listen, *token;
    int64_t level;   /* 0 if none was given */
    int64_t matches; /* 0 if no number was given */
    uint64_t seed;
    bool has_seed, json, terminal, window, unsupervised, dev, no_user, help, version;
    int32_t timeout_ms;
    Seating seating;
    ArenaFlags tournament;
} Options;

typedef struct Subcommand {
    const char *name, *arguments, *summary;
    size_t fewest, most;
    const char *flags; /* their names, with spaces between */
    int (*run)(Options *options);
} Subcommand;

typedef enum FlagType { FLAG_SWITCH, FLAG_TEXT, FLAG_LIST, FLAG_COUNT, FLAG_PARSED } FlagType;

typedef struct Flag {
    const char *name, *value, *summary; /* `value` is what help calls it; null for a switch */
    FlagType type;
    size_t offset; /* of its member of Options */
    int64_t most;  /* of a count, which is at least 1 */
    /* Returns what the text should have been, or null. It may change and keep the text. */
    const char *(*parse)(Options *options, char *text);
} Flag;

typedef VEC(const Flag) Flags;

/* The tables of options.c and flags.c, from which help, the man page and completion are made. */
typedef struct Usage {
    VEC(const Subcommand) subcommands;
    Flags flags;
} Usage;

/* usage.c */
void print_help(const Usage *usage, Arena *arena, FILE *to);
void print_man_page(const Usage *usage, Arena *arena);
/* Prints what the last word could be, a line each; a last line ":files" adds the file names. */
void print_completions(const Usage *usage, Arena *arena, int count, char **words);

/* options.c. Returns -1 to go on with `*subcommand`, or else the exit status. */
int options_read(Options *options, int count, char **words, int (**subcommand)(Options *options));

/* flags.c */
extern const Flags all_flags;
/* Fills the options from the words of `main`. False once it has printed an error. */
bool flags_read(Options *options, int count, char **words);

/* game_paths.c */

typedef enum OwnFolder {
    OWN_GAMES,
    OWN_PLUGINS,
    OWN_TEMPLATES,
    OWN_HEADERS,
    OWN_PLUGIN_HEADERS
} OwnFolder;

/* What comes with the program, wherever that was built, installed or unpacked. */
const char *own_folder(Arena *arena, OwnFolder which);
Words header_folders(Arena *arena); /* that a plugin is compiled with */
/* A key of [game] as the game's own file has it, whatever a mod or a --set says; or null. */
const char *game_own_setting(Arena *arena, const char *game_file, const char *key);
/* Finds a game by name, folder or file, and fills in what the options say. */
bool match_options(Options *options, const char *game, MatchOptions *match, Report *report);
/* The same, but only among the bundled games: a name out of a file must not lead anywhere else. */
bool match_options_bundled(Options *options, const char *game, MatchOptions *match, Report *report);
/* Opens a game with no save, calls `body`, and closes it. Returns the exit status. */
int with_match(Options *options, const char *game, int (*body)(Options *options, Session *session));

/* Answers with a path that was written: in JSON, or else in words, with what to do next. */
int tell_written(const Options *options, const char *path, const char *next);

/* One file each. They return the exit status. */
int cli_play(Options *options);
int cli_run(Options *options);
int cli_replay(Options *options);
int cli_arena(Options *options);
int cli_mods(Options *options);
int cli_config(Options *options);
int cli_check(Options *options);
int cli_new(Options *options);
int cli_build(Options *options);
int cli_perft(Options *options);
int cli_serve(Options *options);
int cli_join(Options *options);

#endif
