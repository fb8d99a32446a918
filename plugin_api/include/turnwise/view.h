/* What the player sees: messages and cues, which rules emit, and the behaviour processors that
 * animate cues. Nothing here can change the world. */
#ifndef TURNWISE_VIEW_H
#define TURNWISE_VIEW_H

#include "core.h"
#include "schema.h"

/* For a cue's flags: play beside the cues around it, unless one is for the same object. */
enum { TW_BESIDE = 1 };

typedef struct tw_cue {
    uint32_t size;
    uint32_t flags; /* TW_BESIDE */
    tw_object object;
    tw_cell from, to;
    tw_behaviour behaviour;
    int32_t amount; /* a number to show, such as the damage done */
} tw_cue;

/* How a visual object is drawn. Each frame starts from its resting pose. */
typedef struct tw_pose {
    uint32_t size;
    uint32_t colour; /* 0xRRGGBB */
    float x, y;      /* in cells */
    float scale;
    float opacity;
} tw_pose;

/* What a behaviour receives, once a frame. The world that it can read is the view's picture. */
typedef struct tw_frame {
    uint32_t size;
    float elapsed; /* milliseconds since the cue began */
    void *user;
    const tw_cue *cue;
    const void *params;
    tw_pose *pose;
    void *state; /* this cue's own, writable; null if the behaviour declares none */
} tw_frame;

typedef struct tw_behaviour_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    tw_schema params; /* set in `[behaviour NAME]`, and for one visual as `NAME.key` */
    tw_schema state;  /* kept from frame to frame of one cue, and by field name across a swap */
    tw_status (*frame)(tw_ctx *tw, const tw_frame *frame);
    void *user;
} tw_behaviour_desc;

typedef struct tw_view_1 {
    tw_message (*declare_message)(tw_ctx *tw, const char *key, const char *wording);
    void (*say)(tw_ctx *tw, tw_name audience, tw_message message, const tw_arg *args, size_t count);
    tw_behaviour (*declare_behaviour)(tw_ctx *tw, const tw_behaviour_desc *desc);
    void (*cue)(tw_ctx *tw, const tw_cue *cue);
    void (*done)(tw_ctx *tw);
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

/* [setup] TW_BEHAVIOUR(tw, .name = "slide", .frame = slide) */
#define TW_BEHAVIOUR(tw, ...)                                                                      \
    (tw)->view->declare_behaviour(tw, TW_DESC(tw_behaviour_desc, __VA_ARGS__))

/* [any] A behaviour to cue. No plugin need provide it: a game plays the same without. */
static inline tw_behaviour tw_behaviour_named(tw_ctx *tw, const char *name) {
    return (tw_behaviour){tw_intern(tw, name)};
}

/* [write] Asks the view to animate what was just done, if the object's visual has the behaviour:
 * TW_CUE(tw, .behaviour = slide, .object = rat, .from = a, .to = b). */
#define TW_CUE(tw, ...) (tw)->view->cue(tw, TW_DESC(tw_cue, __VA_ARGS__))

/* In a behaviour: raises its done trigger, on which playback waits. */
static inline void tw_done(tw_ctx *tw) { tw->view->done(tw); }

#endif
