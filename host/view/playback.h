/* Playing records onto the view's own copy of the world, waiting for behaviours on the way.
 * It knows no back end, and the time is whatever its caller says. */
#ifndef HOST_VIEW_PLAYBACK_H
#define HOST_VIEW_PLAYBACK_H

#include "match/match.h"
#include "view/animation.h"

enum { LOG_LINES = 200, MOST_OPENING_CUES = 4096 };

/* The way that an object last went or turned. */
typedef struct Heading {
    tw_direction direction;
    /* Its last move, and the last that was not parallel to that. However the board is seen, the
     * last that went sideways on the screen is one of the two. */
    tw_point last, earlier;
    tw_object object; /* whose it is: a slot is used again */
} Heading;

typedef struct Playback {
    Match *match;
    Engine shown; /* the game as far as it has been played back */

    /* What is yet to be played, from `next` on. A NOTE_STEP starts an action. */
    Changes entries;
    size_t next;
    VEC(Cue) cues;
    VEC(char *) messages;

    Animations animations;
    VEC(Heading) headings; /* by slot */
    Notices log;           /* messages and notices, oldest first */
    size_t fresh;          /* how many of its last lines the last command added */
    NameList interrupted;  /* seats whose objects were cued `interrupt`; for the player to clear */
    bool dirty;            /* something to be seen has changed; for the back end to clear */
} Playback;

/* Becomes the match's spectator. A Playback must not move. */
void playback_open(Playback *playback, Match *match);
void playback_close(Playback *playback);
/* Plays the cues and messages of the match's start, if they are still due. */
void playback_play_opening(Playback *playback);
void playback_advance(Playback *playback, double now);
/* Ends every animation, and brings the shown world up to the game. */
void playback_skip(Playback *playback);
/* Whether the shown world is behind the game. Animations may linger after it has caught up. */
bool playback_busy(const Playback *playback);
void playback_log(Playback *playback, const char *lines, bool bad);
tw_pose playback_pose(const Playback *playback, tw_object object);
/* The size that it is drawn at, which an object that is fading away keeps. */
tw_name playback_size(const Playback *playback, tw_object object);
Heading playback_heading(const Playback *playback, tw_object object);

#endif
