/* From SDL's key and text events to keys as [keys] spells them, in any keyboard layout. */
#ifndef HOST_VIEW_SDL_KEYS_H
#define HOST_VIEW_SDL_KEYS_H

#include "view/screen.h"

#include <SDL.h>

/* A press comes as a key event, and then as a text event if it types anything. Zeroed is ready. */
typedef struct Keyboard {
    SDL_KeyboardEvent press;                  /* the last, until its text has come */
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE]; /* what is left of a text event */
} Keyboard;

/* Each gives INPUT_NONE if there is no key to report. */
Input keyboard_press(Keyboard *keyboard, const SDL_KeyboardEvent *event);
Input keyboard_text(Keyboard *keyboard, const SDL_TextInputEvent *event);
/* The next character of a text that had several. */
Input keyboard_next(Keyboard *keyboard);

#endif
