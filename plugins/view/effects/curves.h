/* What this plugin's two files share. */
#ifndef EFFECTS_CURVES_H
#define EFFECTS_CURVES_H

#include <turnwise/plugin.h>

static const float FULL_TURN = 6.2831853F;

static inline float cells(tw_fixed length) { return (float)length / TW_ONE; }

/* From 0 up to 1 at half way, and down again. */
static inline float arch(float time) { return 4 * time * (1 - time); }

/* From the cue's first cell to its second. */
static inline tw_point way_of(tw_ctx *tw, const tw_cue *cue) {
    const tw_point from = tw_position(tw_grid_shape(tw), cue->from);
    const tw_point to = tw_position(tw_grid_shape(tw), cue->to);
    return (tw_point){to.x - from.x, to.y - from.y};
}

void figures_declare(tw_ctx *tw);

#endif
