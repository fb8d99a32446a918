/* The command line, and what the subcommands share. */
#ifndef HOST_CLI_CLI_H
#define HOST_CLI_CLI_H

#include "seats/session.h"

enum { EXIT_FINE = 0, EXIT_REFUSED = 1, EXIT_UNUSABLE = 2 };

typedef struct Options {
    Arena arena;
    Words arguments; /* after the subcommand */
    Words mods, overrides;
    const char *map, *save, *game;
    int64_t level; /* 0 if none was given */
    uint64_t seed;
    bool has_seed, json, terminal, window, unsupervised;
    int32_t timeout_ms;
} Options;

/* options.c. Returns -1 to go on with `*subcommand`, or else the exit status. */
int options_read(Options *options, int count, char **words, int (**subcommand)(Options *options));
PRINTF(1, 2) int usage_error(const char *format, ...);
/* Prints a report on standard error, frees it, and returns `status`. */
int fail_with(Report *report, int status);

/* game_paths.c. Finds a game by name, folder or file, and fills in what the options say. */
bool match_options(Options *options, const char *game, MatchOptions *match, Report *report);
/* The same, but only among the bundled games: a name out of a file must not lead anywhere else. */
bool match_options_bundled(Options *options, const char *game, MatchOptions *match, Report *report);
/* Moves standard output out of plugins' way, and returns a stream to it. */
FILE *claim_output(void);
/* Opens a game with no save, calls `body`, and closes it. Returns the exit status. */
int with_match(Options *options, const char *game, int (*body)(Options *options, Session *session));

/* One file each. They return the exit status. */
int cli_play(Options *options);
int cli_run(Options *options);
int cli_replay(Options *options);
int cli_mods(Options *options);
int cli_new(Options *options);
int cli_perft(Options *options);

#endif
