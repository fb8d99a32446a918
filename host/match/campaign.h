/* Going from level to level: which one is next, and what is carried there.
 * What a level was given is a State of its own, `brought`, on the match's catalog. It is never
 * played. Its game has only the carried parts, and its grid only one cell, on which stands all that
 * is to be put on the map. */
#ifndef HOST_MATCH_CAMPAIGN_H
#define HOST_MATCH_CAMPAIGN_H

#include "match/state.h"

/* campaign.c */

/* Null unless the game is a campaign. */
const CampaignState *campaign_state(const Engine *engine);
/* Whether the match has been a campaign, and content no longer says what it keeps. */
bool campaign_lies_dormant(const Engine *engine);
/* The level that `level next` asks for, which may not exist; 0 if rules say that none follows. */
int64_t campaign_next_level(const Engine *engine);
/* Whether play has opened the way there: the level is won, or rules have said where to go. */
bool campaign_may_go_on(const Engine *engine);

/* carry.c */

typedef enum LevelStart {
    START_NEW_MATCH, /* nothing is carried */
    START_AGAIN,     /* with what the present level was given */
    START_ONWARD     /* with what the game keeps of the present world */
} LevelStart;

/* What a level is to be given, on this catalog, which for the last two is that of `from`. Null if
 * the game carries nothing, not even a profile. */
State *carry_out(const State *from, Catalog *catalog, LevelStart how);
/* Within the start's transaction, once the game is spawned: copies in all that was brought, as yet
 * off the map and without names. Returns the copies, by the slots of the originals. */
Objects carry_in(World *world, const World *brought);
/* Once the map is loaded: names and places the copies, and sends each `carried_in`. */
void carry_place(Engine *engine, const World *brought, const Objects *copies);

#endif
