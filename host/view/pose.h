/* Where and how each object is drawn: at rest, or by behaviours. */
#ifndef HOST_VIEW_POSE_H
#define HOST_VIEW_POSE_H

#include "content/art.h"
#include "view/behaviour_abi.h"

/* An object that behaviours are posing. The entry lasts until they end, even if the object dies. */
typedef struct PosedObject {
    tw_object object;
    tw_pose pose;
    tw_pose rest;  /* as of when it was last on the grid */
    tw_pose begun; /* what `pose` started from in this frame */
    tw_name size;  /* as of then too */
    int32_t level; /* below 0 if it never was */
    bool playing;
    bool across, down; /* a cue is moving it to another cell along that axis */
} PosedObject;

typedef VEC(PosedObject) PosedObjects; /* in the order of their objects' handles */

tw_point board_point(const World *world, tw_cell cell);
/* From the top left cell of a footprint to its middle. */
tw_point footprint_middle(const World *world, tw_name size);
tw_pose resting_pose(const World *world, tw_object object);
/* Null unless behaviours are posing it. */
PosedObject *posed_find(const PosedObjects *posed_objects, tw_object object);
/* Adds it, at rest, unless it is there. Pointers to other entries become invalid. */
PosedObject *posed_add(PosedObjects *posed_objects, const World *world, tw_object object);
/* Brings the parts of the pose that no behaviour has set up to date with the world, which may have
 * changed since the behaviours ran. */
void posed_update(PosedObject *posed, const World *world);

#endif
