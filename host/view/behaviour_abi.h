/* Running a behaviour for one frame, and the `view` table that it calls. */
#ifndef HOST_VIEW_BEHAVIOUR_ABI_H
#define HOST_VIEW_BEHAVIOUR_ABI_H

#include "content/behaviour.h"
#include "turn/engine.h"

typedef VEC(tw_pose) Poses;

/* What one frame of a behaviour gives, besides its pose. */
typedef struct BehaviourOutput {
    uint64_t seed, scattered;
    bool done, lingers;
    Arena *arena; /* for the lists, and the texts of what is drawn */
    Poses *drawn;
    NameList *sounds; /* on the heap */
} BehaviourOutput;

/* The numbers of the poses that it leaves are finite, and each within its range. */
tw_status behaviour_run(Engine *shown, const Behaviour *behaviour, tw_frame frame,
                        BehaviourOutput *output);

extern const tw_view_1 view_table;

#endif
