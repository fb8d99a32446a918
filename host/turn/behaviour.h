/* Behaviour processors: declaring them, and running one for a frame. */
#ifndef HOST_TURN_BEHAVIOUR_H
#define HOST_TURN_BEHAVIOUR_H

#include "turn/engine.h"

typedef struct Behaviour {
    Decl decl;
    Schema params; /* the plugin's, then those of Timing; its initial values are the configured */
    Schema state;
    bool per_cell;
    tw_status (*frame)(tw_ctx *tw, const tw_frame *frame);
    void *user;
} Behaviour;

/* The keys that every behaviour has. */
typedef struct Timing {
    float duration, delay;
    float (*ease)(float time);
    bool beside;
} Timing;

typedef VEC(tw_pose) Poses;

/* What one frame of a behaviour gives, besides its pose. */
typedef struct Performance {
    uint64_t seed, scattered;
    bool done, lingers;
    Arena *arena; /* for the lists, and the texts of what is drawn */
    Poses *drawn;
    NameList *sounds; /* on the heap */
} Performance;

void easings_declare(Catalog *catalog);
Timing behaviour_timing(const Catalog *catalog, const Behaviour *behaviour, const void *params);
/* The numbers of the poses that it leaves are finite, and each within its range. */
tw_status behaviour_run(Engine *picture, const Behaviour *behaviour, tw_frame frame,
                        Performance *performance);

/* For the view's ABI table. */
tw_behaviour behaviour_declare(tw_ctx *tw, const tw_behaviour_desc *given);
void behaviour_done(tw_ctx *tw, bool linger);
void behaviour_draw(tw_ctx *tw, const tw_pose *given);
void behaviour_play_sound(tw_ctx *tw, tw_name sound);
float behaviour_scatter(tw_ctx *tw);

#endif
