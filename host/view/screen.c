#include "view/screen.h"

static void spell_character(char spelling[static KEY_SIZE], unsigned modifiers, uint32_t code) {
    CLEANUP(vec_free) Text text = {0};
    text_code_point(&text, code);
    const char *name = key_name_of(code);
    key_spell(spelling, modifiers, name ? name : lower_case(text.items));
}

Input input_named(const char *name, unsigned modifiers) {
    Input input = {.sort = INPUT_KEY};
    key_spell(input.key, modifiers, name);
    return input;
}

Input input_typed(uint32_t code, uint32_t stand_in, unsigned modifiers) {
    Input input = {.sort = INPUT_KEY, .code = modifiers ? 0 : code};
    spell_character(input.key, modifiers, code);
    if (stand_in)
        spell_character(input.stand_in, modifiers, stand_in);
    return input;
}

Input input_keypad(char label, uint32_t code, unsigned modifiers) {
    /* [keys] has no name for the middle key, so only a binding of its digit gives it a use. */
    static const char *const names[] = {"insert", "end",   "down", "pagedown", "left",
                                        "middle", "right", "home", "up",       "pageup"};
    const char *name = is_digit(label) ? names[label - '0'] : "delete";
    if (!code && label != '5')
        return input_named(name, modifiers);
    Input input = input_typed(code ? code : '5', 0, modifiers);
    key_spell(input.stand_in, modifiers, name);
    input.keypad = true;
    return input;
}

Input input_mouse(InputSort sort, const char *button, int x, int y) {
    Input input = {sort, .x = x, .y = y};
    key_spell(input.key, 0, button);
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
