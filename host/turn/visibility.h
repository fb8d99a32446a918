/* The plugins that say what a seat sees, and asking them. */
#ifndef HOST_TURN_VISIBILITY_H
#define HOST_TURN_VISIBILITY_H

#include "turn/engine.h"

typedef struct Visibility {
    Decl decl;
    tw_status (*look)(tw_ctx *tw, const tw_gaze *gaze);
    tw_status (*shows)(tw_ctx *tw, const tw_gaze *gaze);
    NameList follows; /* once it is linked: stored parts, with implementers for an interface */
    bool follows_all;
    const Filter *landmarks; /* null takes nothing */
    void *user;
} Visibility;

void visibilities_link(Catalog *catalog);
/* Those that are declared, and those that have been lost. */
NameList visibilities_of_match(const Catalog *catalog, Arena *arena);
/* Adds the cells and objects that every plugin reveals. */
void visibility_look(Engine *engine, VisibleSet *visible_set);
/* Whether every plugin lets a seat see an object, or if `part` is given that part of it. */
bool visibility_shows(Engine *engine, tw_name seat, tw_object object, tw_name part);
/* Brings a seat's memory of a cell up to date, and returns whether that changed it. Short of
 * TW_IN_SIGHT, only the terrain is seen. */
bool visibility_remember(Engine *engine, tw_name seat, tw_cell cell, tw_fog fog);
/* Notes that something has come into a seat's sight. */
void visibility_count_reveal(Engine *engine, tw_name seat);

/* The seat whose view a world is, or a picture of; 0 for the true world. */
tw_name world_viewer(const World *world);
/* For drawing fog. In the true world every cell is in sight. */
tw_fog world_fog(const World *world, tw_cell cell);

#endif
