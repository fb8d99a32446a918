/* The host's refusals in a player's words. A script gets the exact reason, which names ids, cells
 * and filters. A screen shows one of these messages instead, and `[text]` can reword each. */
#ifndef HOST_TURN_REFUSAL_H
#define HOST_TURN_REFUSAL_H

#include "turn/ability.h"

typedef enum Refusal {
    REFUSED_GAME_OVER,
    REFUSED_CHOOSE_FIRST,
    REFUSED_NOT_YOUR_MOVE,
    REFUSED_NO_ACTOR,
    REFUSED_NOT_YOURS,
    REFUSED_MUST_WAIT,
    REFUSED_UNABLE,
    REFUSED_NO_TARGET, /* from here on, an ability's own `refusal` is said in their place */
    REFUSED_NOT_NOW,
    REFUSED_OFF_MAP,
    REFUSED_TOO_FAR,
    REFUSED_TOO_NEAR,
    REFUSED_OCCUPIED,
    REFUSED_NOTHING_THERE,
    REFUSED_NOT_ENEMY,
    REFUSED_NOT_ALLY,
    REFUSED_NOT_CARRIED,
    REFUSED_ITSELF,
    REFUSED_WRONG_TARGET,
    REFUSAL_COUNT
} Refusal;

void refusals_declare(Catalog *catalog);
/* Only the use's ability, which may be null, and its actor are read. `target` may be 0. */
const char *refusal_text(const World *world, Arena *arena, Refusal refusal, const Use *use,
                         tw_object target);
/* Adds the exact reason for the engine's last refusal or failure, and sets the report's flags. */
void refusal_report(const Engine *engine, Report *report);
/* Why a seat's use was refused. Null if the exact reason will do, which it does if that is a
 * plugin's and is not `technical`. */
const char *refusal_of_use(Engine *engine, Arena *arena, tw_name seat, Use use, bool technical);
/* Why an ability that an actor has cannot be used on anything. */
const char *refusal_of_ability(Engine *engine, Arena *arena, Use use);

#endif
