/* The subcommands, one file each. They return the exit status, and `main` prints the report. */
#ifndef HOST_CLI_SUBCOMMANDS_H
#define HOST_CLI_SUBCOMMANDS_H

#include "options/options.h"

int cli_play(Options *options, Report *report);
int cli_run(Options *options, Report *report);
int cli_replay(Options *options, Report *report);
int cli_arena(Options *options, Report *report);
int cli_mods(Options *options, Report *report);
int cli_config(Options *options, Report *report);
int cli_extract(Options *options, Report *report);
int cli_check(Options *options, Report *report);
int cli_new(Options *options, Report *report);
int cli_build(Options *options, Report *report);
int cli_export(Options *options, Report *report);
int cli_perft(Options *options, Report *report);
int cli_serve(Options *options, Report *report);
int cli_join(Options *options, Report *report);

#endif
