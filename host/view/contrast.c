#include "view/contrast.h"

#include "view/screen.h"

#include <math.h>

enum { BLACK = 0x000000, WHITE = 0xffffff, MOST_STEPS = 20 };

static const float least_contrast = 4;

static float luminance(uint32_t colour) {
    static const float weights[] = {0.0722F, 0.7152F, 0.2126F}; /* blue, green, red */
    float sum = 0;
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        sum += weights[i] * powf((float)(colour >> 8 * i & 0xff) / 255, 2.2F);
    return sum;
}

/* WCAG's ratio, from 1 to 21. */
static float contrast(uint32_t a, uint32_t b) {
    const float ratio = (luminance(a) + 0.05F) / (luminance(b) + 0.05F);
    return GREATER(ratio, 1 / ratio);
}

static uint32_t opposite_of(uint32_t colour) {
    return contrast(colour, BLACK) > contrast(colour, WHITE) ? BLACK : WHITE;
}

uint32_t focus_fill(const Theme *theme) {
    uint32_t fill = theme->edge;
    for (int step = 1; step <= MOST_STEPS && contrast(fill, theme->ink) < least_contrast; step++)
        fill = colour_mix(theme->edge, opposite_of(theme->ink), (float)step / MOST_STEPS);
    return fill;
}

uint32_t readable_on(uint32_t fill, uint32_t ink) {
    return contrast(fill, ink) < least_contrast ? opposite_of(fill) : ink;
}
