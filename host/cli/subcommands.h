/* The subcommands, one file each. They return the exit status. */
#ifndef HOST_CLI_SUBCOMMANDS_H
#define HOST_CLI_SUBCOMMANDS_H

#include "options/options.h"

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
