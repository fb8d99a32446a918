/* A small game under the real plugin `sight`, and a spectator that notes all that it is told. */
#ifndef TESTS_SUPPORT_FOG_GAME_H
#define TESTS_SUPPORT_FOG_GAME_H

#include "../../plugins/maps/sight/sight.h"
#include "support/rig.h"

/* The map becomes level 1, where the hero starts. Its glyphs:
 *   # wall   . floor   @ hero   B a scout of the seat `blue`   + door   ! potion
 *   r rat, which walks and bites   g ghost, an invisible rat that rolls dice and never bites
 *   o ogre, which stands still   h a potion's hoard, which is invisible and solid
 * `variant` sets only what no seat can see: the order of spawning, and what monsters carry, think
 * and roll. */
Match *fog_open(const char *map, uint64_t variant, const char *ini);
const sight_table *fog_sight(Match *match);
/* Runs C as a command of its own, whatever `[game] debug` says. */
void fog_edit(Match *match, CommandBody body, void *data);
void fog_setup(tw_ctx *tw);
const char *fog_ini(const char *more); /* valid until the next call */

typedef struct Witness {
    Match *match;
    World picture;
    Text heard; /* every change, cue and message, byte for byte */
    int resets;
} Witness;

void witness_open(Witness *witness, Match *match);
void witness_close(Witness *witness);

#endif
