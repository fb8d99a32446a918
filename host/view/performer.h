/* How the objects of a picture are posed: at rest, or by behaviours. */
#ifndef HOST_VIEW_PERFORMER_H
#define HOST_VIEW_PERFORMER_H

#include "content/look.h"
#include "view/behaviour_abi.h"

/* An object that has had a cue, for as long as that plays. It outlives the object. */
typedef struct Performer {
    tw_object object;
    tw_pose pose;
    tw_pose rest;  /* as of when it was last on the grid */
    tw_pose begun; /* what `pose` started from in this frame */
    int32_t level; /* below 0 if it never was */
    bool playing;
    bool across, down; /* a cue is taking it to its cell that way */
} Performer;

typedef VEC(Performer) Performers; /* in the order of their objects' handles */

tw_pose resting_pose(const World *world, tw_object object);
/* Null unless behaviours are posing it. */
Performer *performers_find(const Performers *performers, tw_object object);
/* Adds it, at rest, unless it is there. The others may move. */
Performer *performers_enlist(Performers *performers, const World *world, tw_object object);
/* The picture may change between a behaviour's frame and the drawing of it: what no behaviour has
 * touched follows. */
void performer_rebase(Performer *performer, const World *world);

#endif
