/* From what a terminal sends for a key to that key as [keys] spells it. */
#ifndef HOST_VIEW_TERMINAL_KEYS_H
#define HOST_VIEW_TERMINAL_KEYS_H

#include "view/screen.h"

/* A character, or a control code such as that of Ctrl+A. INPUT_NONE if it is no key. */
Input terminal_character(uint32_t code, unsigned modifiers);
/* What follows ESC in one of xterm's key sequences, such as "[1;5D" for Ctrl+Left or "Ov" for the
 * keypad's 6. INPUT_NONE if it is no key. */
Input terminal_sequence(const char *sequence, unsigned modifiers);

#endif
