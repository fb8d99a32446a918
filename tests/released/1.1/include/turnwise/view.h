/* What the player sees and hears: messages and cues, which rules emit, and the behaviour processors
 * that animate cues. Nothing here can change the world. */
#ifndef TURNWISE_VIEW_H
#define TURNWISE_VIEW_H

#include "core.h"
#include "schema.h"

enum {
    TW_BESIDE = 1 << 5,  /* a cue or behaviour plays beside others; a widget joins their row */
    TW_PER_CELL = 1 << 6 /* a behaviour's duration is for each cell that the cue crosses */
};

typedef struct tw_cue {
    uint32_t size;
    uint32_t flags;   /* TW_BESIDE */
    tw_object object; /* may be 0: then only the visual of the causing ability plays it */
    tw_cell from, to; /* if neither is given, both are the object's cell */
    tw_behaviour behaviour;
    int32_t amount; /* a number to show, such as the damage done */
} tw_cue;

/* How a figure is drawn. Each frame starts from the object's resting pose, and its behaviours amend
 * that in turn. One that no longer exists rests with an opacity of 0. */
typedef struct tw_pose {
    uint32_t size;
    uint32_t colour; /* 0xRRGGBB, of a glyph, a shape, a text or a particle */
    float x, y;      /* in cells, as tw_position gives them */
    float scale;
    float opacity;
    float angle;    /* in degrees, clockwise */
    float glow;     /* from 0 to 1: how far it is washed with `tint` */
    uint32_t tint;  /* 0xRRGGBB */
    tw_name visual; /* with none, tw_draw draws the text, or else a square of `scale` cells */
    int32_t frame;  /* of the visual's sprite, from 0 */
    uint32_t reserved;
    const char *text; /* for tw_draw, which copies it */
    /* Since ABI 1.1. */
    float height; /* above the board, in cells: up the screen, however the board is seen */
    /* Unless all 0, a figure that is drawn pointing right is turned to point this way. */
    float way_x, way_y, way_height;
} tw_pose;

/* What a behaviour receives, once a frame. The world that it can read is the view's picture. */
typedef struct tw_frame {
    uint32_t size;
    float elapsed; /* milliseconds since it began */
    void *user;
    const tw_cue *cue;
    const void *params;
    tw_pose *pose;
    void *state;    /* this cue's own, writable; null if the behaviour declares none */
    float time;     /* from 0 to 1 over its `duration` */
    float progress; /* the same, bent by its `easing`; it may overshoot */
} tw_frame;

typedef struct tw_behaviour_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_BESIDE, TW_PER_CELL */
    const char *name;
    /* Set in `[behaviour NAME]` and in a visual's bindings, as are `duration`, `delay`, `easing`
     * and `beside`, which the host adds. */
    tw_schema params;
    tw_schema state; /* kept from frame to frame of one cue, and by field name across a swap */
    tw_status (*frame)(tw_ctx *tw, const tw_frame *frame);
    void *user;
    const char *easing; /* linear (if null), in, out, in_out, back or bounce */
    int32_t duration;   /* in milliseconds */
    uint32_t reserved;
} tw_behaviour_desc;

typedef struct tw_view_1 {
    tw_message (*declare_message)(tw_ctx *tw, const char *key, const char *wording);
    void (*say)(tw_ctx *tw, tw_name audience, tw_message message, const tw_arg *args, size_t count);
    tw_behaviour (*declare_behaviour)(tw_ctx *tw, const tw_behaviour_desc *desc);
    tw_behaviour (*behaviour_named)(tw_ctx *tw, const char *name);
    void (*cue)(tw_ctx *tw, const tw_cue *cue);
    void (*done)(tw_ctx *tw, bool linger);
    void (*draw)(tw_ctx *tw, const tw_pose *pose);
    void (*play_sound)(tw_ctx *tw, tw_name sound);
    float (*scatter)(tw_ctx *tw);
} tw_view_1;

/* [setup] Declares a message by its default wording, which `[text] KEY = ...` replaces. The braces
 * declare its arguments, integers unless typed: "{victim: object} takes {amount} damage". */
static inline tw_message tw_declare_message(tw_ctx *tw, const char *key, const char *wording) {
    return tw->view->declare_message(tw, key, wording);
}

/* [write] Tells one seat, or with 0 everyone: TW_SAY(tw, 0, hurt, {"victim", o}, {"amount", 3}). */
static inline void tw_say(tw_ctx *tw, tw_name audience, tw_message message, const tw_arg *args,
                          size_t count) {
    tw->view->say(tw, audience, message, args, count);
}
#define TW_SAY(tw, audience, message, ...) tw_say(tw, audience, message, TW_ARGS(__VA_ARGS__))

/* [setup] Declares an animation from the members of a tw_behaviour_desc, and returns its id:
 * TW_BEHAVIOUR(tw, .name = "slide", .frame = slide, .duration = 130) */
#define TW_BEHAVIOUR(tw, ...)                                                                      \
    (tw)->view->declare_behaviour(tw, TW_DESC(tw_behaviour_desc, __VA_ARGS__))

/* [setup] A name to cue, which visuals bind as `on.NAME`. No plugin need provide a behaviour of
 * that name: a game plays the same without. */
static inline tw_behaviour tw_behaviour_named(tw_ctx *tw, const char *name) {
    return tw->view->behaviour_named(tw, name);
}

/* [write] Asks the view to animate what is being done, if a visual binds the name:
 * TW_CUE(tw, .behaviour = slide, .object = rat, .from = a, .to = b). */
#define TW_CUE(tw, ...) (tw)->view->cue(tw, TW_DESC(tw_cue, __VA_ARGS__))

/* In a behaviour: raises its done trigger, on which playback waits, and makes this frame its last.
 */
static inline void tw_done(tw_ctx *tw) { tw->view->done(tw, false); }

/* In a behaviour: raises its done trigger once `frame->time` has reached `time`, and goes on to the
 * end of its duration while playback moves on. A lunge is done at 0.5, when its blow lands. */
static inline void tw_done_at(tw_ctx *tw, const tw_frame *frame, float time) {
    if (frame->time >= time)
        tw->view->done(tw, frame->time < 1);
}

/* In a behaviour: draws one more figure in this frame, over all objects. */
static inline void tw_draw(tw_ctx *tw, const tw_pose *pose) {
    if (!pose) {
        tw->view->draw(tw, pose); /* which names the mistake */
        return;
    }
    tw_pose own = *pose; /* it may be a copy of a later host's, whose size is more than this */
    own.size = sizeof own;
    tw->view->draw(tw, &own);
}

/* In a behaviour: starts a `[sound NAME]`. */
static inline void tw_play_sound(tw_ctx *tw, tw_name sound) { tw->view->play_sound(tw, sound); }

/* In a behaviour: the cue's next random number, from 0 to 1. Every frame of a cue gets the same
 * sequence, so a particle needs no state. */
static inline float tw_scatter(tw_ctx *tw) { return tw->view->scatter(tw); }

#endif
