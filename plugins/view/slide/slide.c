/* The behaviours that take an object from one cell to another: `slide` glides, with a hop if it is
 * given one, and `instant` stays until its duration is over and is then simply there. */
#include <turnwise/plugin.h>

TW_PLUGIN("slide", "1.0.0", "");

typedef struct {
    tw_fixed hop; /* in cells */
} Params;

static tw_status place(tw_ctx *tw, const tw_frame *frame, float progress, float height) {
    const tw_cue *cue = frame->cue;
    const tw_point from = tw_position(tw_grid_shape(tw), cue->from);
    const tw_point to = tw_position(tw_grid_shape(tw), cue->to);
    frame->pose->x = from.x + (to.x - from.x) * progress;
    frame->pose->y = from.y + (to.y - from.y) * progress;
    frame->pose->height = height;
    if (frame->time >= 1 || cue->from.level != cue->to.level)
        tw_done(tw);
    return TW_OK;
}

static tw_status slide(tw_ctx *tw, const tw_frame *frame) {
    float hop = (float)((const Params *)frame->params)->hop / TW_ONE;
    return place(tw, frame, frame->progress, 4 * hop * frame->time * (1 - frame->time));
}

static tw_status instant(tw_ctx *tw, const tw_frame *frame) { return place(tw, frame, 0, 0); }

void tw_setup(tw_ctx *tw) {
    TW_BEHAVIOUR(tw, .name = "slide", .frame = slide, .duration = 130, .easing = "out",
                 .flags = TW_BESIDE,
                 .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, hop, "fixed 0..4")));
    TW_BEHAVIOUR(tw, .name = "instant", .frame = instant, .flags = TW_BESIDE);
}
