/* The command `path X,Y X,Y`: the shortest path over the terrain, whatever stands on it. */
#ifndef PLUGIN_PATHS_COMMAND_H
#define PLUGIN_PATHS_COMMAND_H

#include <turnwise/plugin.h>

void declare_path_command(tw_ctx *tw);

#endif
