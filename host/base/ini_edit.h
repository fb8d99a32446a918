/* Changing one entry in the text of an INI file, and keeping all else that a person wrote there. */
#ifndef HOST_BASE_INI_EDIT_H
#define HOST_BASE_INI_EDIT_H

#include "base/ini_syntax.h"

/* `old` is as text_decode gives it. The new line takes the place of the key's lines, or else
 * follows the section's last entry. A null value only removes the key, and with a null key all of
 * them. */
const char *ini_with_change(Arena *arena, const char *old, const char *section,
                            const IniEntry *change);

#endif
