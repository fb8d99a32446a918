/* The names of keys, and of a mouse's and a controller's buttons, as [keys] spells them. */
#ifndef HOST_CONTENT_KEY_BINDINGS_H
#define HOST_CONTENT_KEY_BINDINGS_H

#include "base/text.h"

enum { KEY_SIZE = sizeof "ctrl+alt+super+rightbracket" };

typedef enum KeyModifier { WITH_CTRL = 1, WITH_ALT = 2, WITH_SUPER = 4 } KeyModifier;

/* A character that cannot be an INI key has a name, as the keys that type nothing do. */
const char *key_name_of(uint32_t code); /* or null */
bool key_is_named(const char *name);
bool key_is_mouse(const char *name);
bool key_is_pad(const char *name); /* a controller's button, or a way of one of its sticks */
/* Writes a key's one spelling with these modifiers held, such as "ctrl+alt+z". */
void key_spell(char spelling[static KEY_SIZE], unsigned modifiers, const char *key);
/* That spelling of a key as it is written in [keys], or null if there is no such key. */
const char *key_spelling(Arena *arena, const char *key);
/* The commands that a key's binding offers, of which the first that makes sense is given. */
Words key_commands(Arena *arena, const char *key, const char *binding);

#endif
