/* Behaviours that pose an object: `lunge`, `shake`, `flash`, `fade` and `frames`; and `sound`.
 * Those that draw figures of their own are in figures.c. */
#include "curves.h"

#include <math.h>

TW_PLUGIN("effects", "1.0.0", "");

typedef struct {
    tw_fixed reach;
} Lunge;

typedef struct {
    tw_fixed size;
} Shake;

typedef struct {
    uint32_t colour;
} Flash;

typedef struct {
    int32_t count, first;
} Frames;

typedef struct {
    tw_name name;
} Sound;

/* It is done when it strikes, so that the blow lands while it draws back. */
static tw_status lunge(tw_ctx *tw, const tw_frame *frame) {
    const tw_point way = way_of(tw, frame->cue);
    float out = 1 - fabsf(2 * frame->progress - 1);
    float reach =
        cells(((const Lunge *)frame->params)->reach) * out / fmaxf(hypotf(way.x, way.y), 1);
    frame->pose->x += way.x * reach;
    frame->pose->y += way.y * reach;
    tw_done_at(tw, frame, 0.5F);
    return TW_OK;
}

static tw_status shake(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->x += cells(((const Shake *)frame->params)->size) * (1 - frame->progress) *
                      sinf(3 * FULL_TURN * frame->time);
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static tw_status flash(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->tint = ((const Flash *)frame->params)->colour;
    frame->pose->glow = 1 - frame->progress;
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static tw_status fade(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->opacity = 1 - frame->progress;
    tw_done_at(tw, frame, 0.5F);
    return TW_OK;
}

static tw_status frames(tw_ctx *tw, const tw_frame *frame) {
    const Frames *params = frame->params;
    float last = (float)(params->count - 1); /* an easing may overshoot */
    frame->pose->frame = params->first + (int32_t)fminf(frame->progress * (last + 1), last);
    tw_done_at(tw, frame, 0);
    return TW_OK;
}

static tw_status sound(tw_ctx *tw, const tw_frame *frame) {
    tw_play_sound(tw, ((const Sound *)frame->params)->name);
    tw_done(tw);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_BEHAVIOUR(tw, .name = "lunge", .frame = lunge, .duration = 180,
                 .params = TW_SCHEMA(Lunge, TW_FIELD_AS(Lunge, reach, "fixed -4..4 = 0.45")));
    TW_BEHAVIOUR(tw, .name = "shake", .frame = shake, .duration = 240, .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Shake, TW_FIELD_AS(Shake, size, "fixed 0..4 = 0.12")));
    TW_BEHAVIOUR(tw, .name = "flash", .frame = flash, .duration = 220, .easing = "in",
                 .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Flash, TW_FIELD_AS(Flash, colour, "colour = #ffffff")));
    TW_BEHAVIOUR(tw, .name = "fade", .frame = fade, .duration = 320, .easing = "in",
                 .flags = TW_BESIDE);
    TW_BEHAVIOUR(tw, .name = "frames", .frame = frames, .duration = 130, .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Frames, TW_FIELD_AS(Frames, count, "int 1..256 = 2"),
                                     TW_FIELD_AS(Frames, first, "int 0..255")));
    TW_BEHAVIOUR(tw, .name = "sound", .frame = sound, .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Sound, TW_FIELD_AS(Sound, name, "name of sound")));
    figures_declare(tw);
}
