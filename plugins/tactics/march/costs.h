/* What each terrain costs each mover: the sections `[movement TYPE]`, and the question
 * `terrain_cost` (terrain, cost), through which rules can have their say. */
#ifndef PLUGIN_MARCH_COSTS_H
#define PLUGIN_MARCH_COSTS_H

#include <turnwise/plugin.h>

enum { IMPASSABLE = 0, MOST_POINTS = 100 };

void costs_declare(tw_ctx *tw);
/* From 1 to MOST_POINTS + 1, or IMPASSABLE. */
int32_t cost_of_terrain(tw_ctx *tw, tw_object mover, tw_name terrain);

#endif
