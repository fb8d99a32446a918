/* The behaviours that are running, and the poses that they give objects. */
#ifndef HOST_VIEW_ANIMATION_H
#define HOST_VIEW_ANIMATION_H

#include "mods/reload/reloader.h"
#include "view/pose.h"

/* How long after its duration a behaviour may go on. */
enum { BEHAVIOUR_TIMEOUT_MS = 5000 };

/* A row with its layout, which must outlive the catalog that declared it. */
typedef struct KeptRow {
    Schema layout;
    uint8_t *row;
} KeptRow;

static inline void kept_row_set(Arena *arena, KeptRow *kept, const Schema *layout,
                                const void *row) {
    *kept = (KeptRow){schema_copy(arena, layout), arena_copy(arena, row, layout->size)};
}

typedef struct Animation {
    tw_cue cue;
    tw_name behaviour;
    uint64_t serial; /* of the cue: those that it started together share it */
    double began;    /* below 0 while it waits for the object's earlier cue of the same name */
    bool beside, done;
    bool moves_object; /* its cue moves the object itself to another cell */
    Arena arena;
    KeptRow params, state;
} Animation;

/* Zeroed is empty. */
typedef struct Animations {
    VEC(Animation) running;
    size_t ran; /* how many of them have had this frame */
    PosedObjects posed_objects;
    uint64_t serial;
    Arena arena;         /* of `drawn` and `levels` */
    Poses drawn;         /* the extra figures that behaviours drew in this frame */
    VEC(int32_t) levels; /* of the cue of each of those; below 0 for any level */
    NameList sounds;     /* to be started; for the back end to clear */
    Notices failures;    /* for the player to be told, and cleared */
} Animations;

/* Whether any visual binds a cue. */
bool animations_react(const World *world, const Cue *cue);
/* Starts what the object's visual, and that of the causing ability, bind to the cue. */
void animations_start(Animations *animations, Engine *shown, const Cue *cue, double now);
/* animation_frame.c. A frame is animations_run, then animations_run_new after any starts, then
 * animations_pose. */
void animations_run(Animations *animations, Engine *shown, double now);
void animations_run_new(Animations *animations, Engine *shown, double now);
void animations_pose(Animations *animations, const World *world);

void animations_end(Animations *animations);
void animations_free(Animations *animations);
void animations_mark_held(const Animations *animations, Pool *pool);

/* Whether an animation is not yet done: any; one of this object; one that must play alone. */
bool animations_hold(const Animations *animations);
bool animations_hold_object(const Animations *animations, tw_object object);
bool animations_block(const Animations *animations);
/* Whether a cue may start beside those that are not done. */
bool animations_admit(const Animations *animations, const World *world, const Cue *cue);

#endif
