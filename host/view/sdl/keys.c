#include "view/sdl/keys.h"

enum { FIRST_NON_LATIN = 0x370 };

/* What the key in that place types on a US keyboard, or 0. */
static uint32_t us_character(SDL_Scancode place, bool shifted) {
    /* In the order of the scan codes, from A. The spaces stand for keys such as Return. */
    static const char *const keys[] = {"abcdefghijklmnopqrstuvwxyz1234567890     -=[]\\\\;'`,./",
                                       "abcdefghijklmnopqrstuvwxyz!@#$%^&*()     _+{}||:\"~<>?"};
    if (place < SDL_SCANCODE_A || place > SDL_SCANCODE_SLASH)
        return 0;
    uint32_t code = (unsigned char)keys[shifted][place - SDL_SCANCODE_A];
    return code == ' ' ? 0 : code;
}

static bool is_us_shifted(const SDL_Keysym *key) {
    return key->mod & KMOD_SHIFT && (uint32_t)key->sym == us_character(key->scancode, false);
}

static bool is_ascii_letter(uint32_t code) { return (code | 0x20) >= 'a' && (code | 0x20) <= 'z'; }

/* SDL reports AltGr as the right Alt key. Only AltGr changes what a key types. */
static bool is_altgr(const SDL_Keysym *key, uint32_t code) {
    uint32_t plain = is_us_shifted(key) ? us_character(key->scancode, true) : (uint32_t)key->sym;
    return key->mod & (KMOD_RALT | KMOD_MODE) &&
           (is_ascii_letter(code) ? code | 0x20 : code) != plain;
}

static unsigned modifiers_of(unsigned mod) {
    return (mod & KMOD_CTRL ? WITH_CTRL : 0U) | (mod & KMOD_ALT ? WITH_ALT : 0U) |
           (mod & KMOD_GUI ? WITH_SUPER : 0U);
}

static bool layout_lacks(uint32_t letter) {
    return SDL_GetScancodeFromKey((SDL_Keycode)letter) == SDL_SCANCODE_UNKNOWN;
}

/* The US character that a key stands in for, because the layout has no plain key for it; or 0. */
static uint32_t stand_in(const SDL_Keysym *key, uint32_t code) {
    bool shifted = key->mod & KMOD_SHIFT;
    uint32_t us = us_character(key->scancode, shifted);
    if (!us || us == code || is_ascii_letter(code))
        return 0;
    if (code >= FIRST_NON_LATIN || (us >= '0' && us <= '9'))
        return us;
    return layout_lacks(is_ascii_letter(us) ? us : 'a') ? us : 0;
}

static Input character_input(const SDL_KeyboardEvent *press, uint32_t code) {
    const SDL_Keysym *key = &press->keysym;
    bool altgr = is_altgr(key, code);
    unsigned modifiers = modifiers_of(altgr ? key->mod & ~(unsigned)KMOD_RALT : key->mod);
    Input input = input_typed(code, altgr ? 0 : stand_in(key, code), modifiers);
    input.repeated = press->repeat;
    return input;
}

static bool text_follows(void) {
    SDL_Event next;
    return SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
           next.type == SDL_TEXTINPUT;
}

/* The character of a key that has typed none, as with Ctrl; or 0. */
static uint32_t character_of(const SDL_Keysym *key) {
    if (key->scancode >= SDL_SCANCODE_KP_DIVIDE && key->scancode <= SDL_SCANCODE_KP_PLUS)
        return (unsigned char)"/*-+"[key->scancode - SDL_SCANCODE_KP_DIVIDE];
    if (is_us_shifted(key))
        return us_character(key->scancode, true);
    return key->sym >= ' ' && key->sym != SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK)
               ? (uint32_t)key->sym
               : 0;
}

/* '1' to '9', '0' or '.'; or 0 for any other key. */
static char keypad_label(SDL_Scancode place) {
    if (place < SDL_SCANCODE_KP_1 || place > SDL_SCANCODE_KP_PERIOD)
        return 0;
    return "1234567890."[place - SDL_SCANCODE_KP_1];
}

Input keyboard_press(Keyboard *keyboard, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    unsigned modifiers = modifiers_of(key->mod);
    char name[KEY_SIZE];
    Input input = {0};
    keyboard->press = *event;
    if (text_follows())
        return input;
    SDL_strlcpy(name, SDL_GetKeyName(key->sym == SDLK_KP_ENTER ? SDLK_RETURN : key->sym),
                sizeof name);
    if (keypad_label(key->scancode))
        input = input_keypad(keypad_label(key->scancode), 0, modifiers);
    else if (character_of(key))
        input = modifiers ? character_input(event, character_of(key)) : input;
    else if (key_is_named(lower_case(name)))
        input = input_named(name, modifiers);
    input.repeated = event->repeat;
    return input;
}

Input keyboard_text(Keyboard *keyboard, const SDL_TextInputEvent *event) {
    memcpy(keyboard->typed, event->text, sizeof keyboard->typed);
    return keyboard_next(keyboard);
}

Input keyboard_next(Keyboard *keyboard) {
    uint32_t code = 0;
    size_t length = utf8_read(keyboard->typed, &code);
    if (!length || !code) {
        *keyboard->typed = '\0';
        return (Input){0};
    }
    memmove(keyboard->typed, keyboard->typed + length, sizeof keyboard->typed - length);
    const SDL_KeyboardEvent press = keyboard->press;
    keyboard->press = (SDL_KeyboardEvent){0};
    char label = keypad_label(press.keysym.scancode);
    Input input = label ? input_keypad(label, code, modifiers_of(press.keysym.mod))
                        : character_input(&press, code);
    input.repeated = press.repeat;
    return input;
}
