/* Random streams: each number is a fixed function of the seed, the stream's name and a counter. */
#ifndef HOST_WORLD_DICE_H
#define HOST_WORLD_DICE_H

#include "world/world.h"

/* From `low` to `high` inclusive. The counter is the stream's part, on the game. */
int32_t dice_roll(World *world, Column *stream, uint64_t seed, int32_t low, int32_t high);
bool change_is_roll(const Catalog *catalog, const Change *change);

#endif
