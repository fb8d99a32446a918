/* The behaviour `slide`: glides from one cell to another, easing out. */
#include <turnwise/plugin.h>

TW_PLUGIN("slide", "1.0.0", "");

typedef struct {
    int32_t duration; /* in milliseconds */
} Params;

static tw_status slide(tw_ctx *tw, const tw_frame *frame) {
    const tw_cue *cue = frame->cue;
    float duration = (float)((const Params *)frame->params)->duration;
    if (frame->elapsed >= duration || cue->from.level != cue->to.level) {
        tw_done(tw);
        return TW_OK;
    }
    float left = 1 - frame->elapsed / duration;
    frame->pose->x = (float)cue->to.x + (float)(cue->from.x - cue->to.x) * left * left;
    frame->pose->y = (float)cue->to.y + (float)(cue->from.y - cue->to.y) * left * left;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_BEHAVIOUR(tw, .name = "slide", .frame = slide,
                 .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, duration, "int 0..4000 = 130")));
}
