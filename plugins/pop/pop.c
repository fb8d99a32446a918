/* Behaviours that change an object's size where it stands: `pop_in` grows from nothing, `pop_out`
 * shrinks to nothing, and `throb` swells and comes back. */
#include <turnwise/plugin.h>

TW_PLUGIN("pop", "1.0.0", "");

typedef struct {
    int32_t duration; /* in milliseconds */
} Params;

/* From 0 to 1, at which it raises the done trigger. */
static float progress(tw_ctx *tw, const tw_frame *frame) {
    float duration = (float)((const Params *)frame->params)->duration;
    if (frame->elapsed < duration)
        return frame->elapsed / duration;
    tw_done(tw);
    return 1;
}

static tw_status pop_in(tw_ctx *tw, const tw_frame *frame) {
    float left = 1 - progress(tw, frame);
    frame->pose->scale = 1 - left * left;
    return TW_OK;
}

static tw_status pop_out(tw_ctx *tw, const tw_frame *frame) {
    float done = progress(tw, frame);
    frame->pose->scale = (1 - done) * (1 + 2 * done);
    frame->pose->opacity = 1 - done * done;
    return TW_OK;
}

static tw_status throb(tw_ctx *tw, const tw_frame *frame) {
    float done = progress(tw, frame);
    frame->pose->scale = 1 + done * (1 - done);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    const tw_schema params = TW_SCHEMA(Params, TW_FIELD_AS(Params, duration, "int 0..4000 = 200"));
    TW_BEHAVIOUR(tw, .name = "pop_in", .frame = pop_in, .params = params);
    TW_BEHAVIOUR(tw, .name = "pop_out", .frame = pop_out, .params = params);
    TW_BEHAVIOUR(tw, .name = "throb", .frame = throb, .params = params);
}
