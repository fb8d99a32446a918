/* From what a terminal sends for a key to that key as [keys] spells it. */
#include "view/terminal/terminal.h"

enum { MOST_PARAMETERS = 3, LAST_CODE_POINT = 0x10ffff, OTHER_KEY = 27 };

/* A terminal does not say which key typed a character. For a letter that is not Latin, this is the
 * US character of its key in the script's standard layout; otherwise 0. */
static uint32_t stand_in(uint32_t code) {
    static const struct {
        const char *letters, *keys;
    } layouts[] = {
        {"йцукенгшщзхъфывапролджэячсмитьбюёіїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'o"},
        {"ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁІЇЄЎ", "qwertyuiop{}asdfghjkl:\"zxcvbnm<>~s}\"o"},
        {"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
        {"ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ertyuiopasdfghjklzxcvbnm"},
        {"קראטוןםפשדגכעיחלךףזסבהנמצתץ", "ertyuiopasdfghjkl;zxcvbnm,."},
        {"ضصثقفغعهخحجدشسيبلاتنمكطئءؤرﻻىةوزظ", "qwertyuiop[]asdfghjkl;'zxcvbnm,./"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const char *letters = layouts[i].letters;
        for (const char *key = layouts[i].keys; *letters; key++)
            if (utf8_take(&letters) == code)
                return (unsigned char)*key;
    }
    return 0;
}

Input terminal_character(uint32_t code, unsigned modifiers) {
    switch (code) {
    case '\n':
    case '\r': return input_named("return", modifiers);
    case '\t': return input_named("tab", modifiers);
    case '\b':
    case 0x7f: return input_named("backspace", modifiers);
    case 0x1b: return input_named("escape", modifiers);
    case 0: return input_typed(' ', 0, modifiers | WITH_CTRL);
    default: break;
    }
    if (code < ' ')
        return input_typed(code + '@', 0, modifiers | WITH_CTRL);
    bool character = code <= LAST_CODE_POINT && (code < 0xd800 || code > 0xdfff);
    return character ? input_typed(code, stand_in(code), modifiers) : (Input){0};
}

/* The parameter is 1 more than a sum of Shift 1, Alt 2, Ctrl 4 and Super 8. */
static unsigned modifiers_of(uint32_t parameter) {
    uint32_t bits = parameter ? parameter - 1 : 0;
    return (bits & 4 ? WITH_CTRL : 0U) | (bits & 2 ? WITH_ALT : 0U) | (bits & 8 ? WITH_SUPER : 0U);
}

/* A sequence that ends in `~`. */
static Input numbered_key(uint32_t number, unsigned modifiers) {
    static const char *const names[] = {[1] = "home", "insert", "delete", "end",        "pageup",
                                        "pagedown",   "home",   "end",    [11] = "f1",  "f2",
                                        "f3",         "f4",     "f5",     [17] = "f6",  "f7",
                                        "f8",         "f9",     "f10",    [23] = "f11", "f12"};
    return number < COUNT_OF(names) && names[number] ? input_named(names[number], modifiers)
                                                     : (Input){0};
}

static Input lettered_key(char letter, unsigned modifiers) {
    static const char *const names[] = {
        ['A'] = "up",     "down",       "right", "left", ['F'] = "end", ['H'] = "home",
        ['M'] = "return", ['P'] = "f1", "f2",    "f3",   "f4",          ['Z'] = "tab"};
    size_t index = (unsigned char)letter;
    if (letter == 'E')
        return input_keypad('5', 0, modifiers);
    return index < COUNT_OF(names) && names[index] ? input_named(names[index], modifiers)
                                                   : (Input){0};
}

/* In application mode the keypad sends `j` to `y` for `*` to `9`. */
static Input keypad_key(char letter, unsigned modifiers) {
    char label = (char)(letter - 'j' + '*');
    return is_digit(label) || label == '.' ? input_keypad(label, (uint32_t)label, modifiers)
                                           : input_typed((uint32_t)label, 0, modifiers);
}

Input terminal_sequence(const char *sequence, unsigned modifiers) {
    uint32_t parameters[MOST_PARAMETERS] = {0};
    size_t last = 0;
    bool single_shift = *sequence == 'O';
    if (!single_shift && *sequence != '[')
        return (Input){0};
    const char *at = sequence + 1;
    for (; is_digit(*at) || *at == ';'; at++) {
        last += *at == ';';
        if (last == MOST_PARAMETERS || parameters[last] > LAST_CODE_POINT)
            return (Input){0};
        if (*at != ';')
            parameters[last] = 10 * parameters[last] + (uint32_t)(*at - '0');
    }
    if (!*at || at[1])
        return (Input){0};
    modifiers |= modifiers_of(parameters[single_shift ? last : 1]);
    if (single_shift && *at >= 'j' && *at <= 'y')
        return keypad_key(*at, modifiers);
    if (*at == 'u' && parameters[0])
        return terminal_character(parameters[0], modifiers);
    if (*at == '~' && parameters[0] == OTHER_KEY && parameters[2])
        return terminal_character(parameters[2], modifiers);
    return *at == '~' ? numbered_key(parameters[0], modifiers) : lettered_key(*at, modifiers);
}
