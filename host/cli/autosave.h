/* The save that `play` keeps for each game when it is given none. */
#ifndef HOST_CLI_AUTOSAVE_H
#define HOST_CLI_AUTOSAVE_H

#include "cli/supervisor.h"

const char *autosave_path(Host *host); /* null if there is no folder for it */
/* Leaves the match open if there is something in it to go on with. */
bool autosave_continue(Host *host, const char *path, Report *damage);
/* Opens a new game, with the last one set aside; or with a notice and no autosave. */
bool autosave_start(Host *host, const char *path, Report *report);

#endif
