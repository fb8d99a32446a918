/* What this plugin's two files share. */
#ifndef EFFECTS_CURVES_H
#define EFFECTS_CURVES_H

#include <turnwise/plugin.h>

static const float FULL_TURN = 6.2831853F;

static inline float cells(tw_fixed length) { return (float)length / TW_ONE; }

/* From 0 up to 1 at half way, and down again. */
static inline float arch(float time) { return 4 * time * (1 - time); }

void figures_declare(tw_ctx *tw);

#endif
