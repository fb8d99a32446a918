/* Behaviours that change an object's size where it stands: `pop_in` grows from nothing, `pop_out`
 * shrinks to nothing, and `throb` swells and comes back. */
#include <turnwise/plugin.h>

TW_PLUGIN("pop", "1.0.0", "");

static tw_status resize(tw_ctx *tw, const tw_frame *frame, float scale) {
    frame->pose->scale *= scale;
    tw_done_at(tw, frame, 1);
    return TW_OK;
}

static tw_status pop_in(tw_ctx *tw, const tw_frame *frame) {
    return resize(tw, frame, frame->progress);
}

static tw_status pop_out(tw_ctx *tw, const tw_frame *frame) {
    frame->pose->opacity = 1 - frame->time * frame->time;
    return resize(tw, frame, (1 - frame->progress) * (1 + 2 * frame->progress));
}

static tw_status throb(tw_ctx *tw, const tw_frame *frame) {
    return resize(tw, frame, 1 + frame->progress * (1 - frame->progress));
}

void tw_setup(tw_ctx *tw) {
    TW_BEHAVIOUR(tw, .name = "pop_in", .frame = pop_in, .duration = 200, .easing = "out",
                 .flags = TW_BESIDE);
    TW_BEHAVIOUR(tw, .name = "pop_out", .frame = pop_out, .duration = 200, .flags = TW_BESIDE);
    TW_BEHAVIOUR(tw, .name = "throb", .frame = throb, .duration = 200, .flags = TW_BESIDE);
}
