/* Updating what each seat sees and remembers after every action, in a world that has fog. What a
 * seat remembers is state that rules read, so this is part of running an action, whoever is
 * watching. The visibility layer builds seat views from it. */
#ifndef HOST_TURN_VISION_H
#define HOST_TURN_VISION_H

#include "turn/engine.h"

typedef struct Visibility {
    Decl decl;
    tw_status (*look)(tw_ctx *tw, const tw_gaze *gaze);
    tw_status (*shows)(tw_ctx *tw, const tw_gaze *gaze);
    NameList follows; /* once it is linked: stored parts, with implementers for an interface */
    bool follows_all;
    const Filter *landmarks; /* null takes nothing */
    tw_name hides;           /* the part that hides an object on a cell in sight, or none */
    void *user;
} Visibility;

/* Whether every plugin lets a seat see an object, or if `part` is given that part of it. */
bool visibility_shows(Engine *engine, tw_name seat, tw_object object, tw_name part);
/* Brings a seat's memory of a cell up to date, and returns whether that changed it. Short of
 * TW_IN_SIGHT, only the terrain is seen. */
bool visibility_remember(Engine *engine, tw_name seat, tw_cell cell, tw_fog fog);
/* Notes that something has come into a seat's sight. */
void visibility_count_reveal(Engine *engine, tw_name seat);

/* Before an action. The first of a transaction scans everything, so that nothing carries over. */
void vision_prepare(Engine *engine);
/* After an action, whose writes are the journal's from `from` on. */
void vision_follow(Engine *engine, size_t from);
/* Between actions. It writes nothing. The seat must be one of the catalog's. */
NEVER_NULL const VisibleSet *vision_visible_set(Engine *engine, tw_name seat);

#endif
