/* What a tactician knows of a fight, and what it makes of a move's outcome. */
#ifndef PLUGIN_TACTICIAN_FIGHT_H
#define PLUGIN_TACTICIAN_FIGHT_H

#include <turnwise/plugin.h>

typedef struct Fighter {
    tw_object object;
    tw_value hit_points, threat; /* before the move */
    int32_t worth;               /* of harm to it, in per cent; negative for an ally */
} Fighter;

typedef struct Fight {
    tw_object self;
    Fighter *fighters; /* the enemies, and then itself and its allies */
    size_t enemies, count;
} Fight;

/* Declares the part `prize`. */
void fight_declare(tw_ctx *tw);
/* Takes in the living within `range`; with the plugin `sight`, only enemies that an ally sees. */
Fight fight_of(tw_ctx *tw, tw_object self, int32_t range);
/* How much better things stand than they did, in hundredths of a hit point. */
tw_value fight_gain(tw_ctx *tw, const Fight *fight);
/* Its mean defence against the enemies, in per cent. */
tw_value fight_cover(tw_ctx *tw, const Fight *fight);

#endif
