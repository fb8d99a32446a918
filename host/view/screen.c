#include "view/screen.h"

#include <stdio.h>

Input input_typed(uint32_t code) {
    Input input = {.sort = INPUT_KEY, .code = code};
    Text text = {0};
    text_code_point(&text, code);
    const char *name = key_name_of(code);
    snprintf(input.key, sizeof input.key, "%s", name ? name : lower_case(text.items));
    VEC_FREE(text);
    return input;
}

uint32_t colour_mix(uint32_t from, uint32_t to, float share) {
    if (share >= 1 || !(share > 0) || from == TW_NO_COLOUR)
        return share >= 1 ? to : from;
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (uint32_t)((float)(from >> shift & 0xff) * (1 - share) +
                            (float)(to >> shift & 0xff) * share)
                 << shift;
    return mixed;
}
