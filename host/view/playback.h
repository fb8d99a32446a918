/* Playing records onto the view's own picture of the world, waiting for behaviours on the way.
 * It knows no back end, and the time is whatever its caller says. */
#ifndef HOST_VIEW_PLAYBACK_H
#define HOST_VIEW_PLAYBACK_H

#include "match/match.h"

enum { BEHAVIOUR_TIMEOUT_MS = 5000, LOG_LINES = 64 };

/* One action's share of a record. */
typedef struct Beat {
    Changes changes;
    VEC(tw_cue) cues;
    Text said;
} Beat;

typedef struct Animation {
    tw_cue cue;
    double began; /* below 0 while it waits for an earlier one of the same object */
    bool solo;
    tw_pose pose;
    Arena arena; /* of the next two, which must outlive the catalog that declared them */
    Schema layout;
    uint8_t *state;
} Animation;

typedef struct Playback {
    Match *match;
    Engine picture;
    VEC(Beat) beats;
    size_t played;
    VEC(Animation) animations;
    Notices log; /* messages and notices, oldest first */
    bool dirty;  /* something to be seen has changed; for the back end to clear */
} Playback;

/* Becomes the match's spectator. A Playback must not move. */
void playback_open(Playback *playback, Match *match);
void playback_close(Playback *playback);
void playback_advance(Playback *playback, double now);
bool playback_busy(const Playback *playback);
void playback_log(Playback *playback, const char *lines, bool bad);
/* How to draw an object of the picture that stands on the grid. */
tw_pose playback_pose(const Playback *playback, tw_object object, const Visual *visual);

#endif
