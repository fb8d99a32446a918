/* Reading a section's keys, with its patches applied. Each function reports its own errors. */
#ifndef RULES_KEYS_H
#define RULES_KEYS_H

#include "compiled.h"

void keys_check(tw_ctx *tw, const tw_section *section, const char *const *known, size_t count);
/* The last value given. Its text is null if there is none, or if it is empty or `none`. */
Line key_value(tw_ctx *tw, const tw_section *section, const char *key);
/* What `=`, `+=` and `-=` leave of a list. An item is a line, or with `commas` a word. */
Lines key_list(tw_ctx *tw, const tw_section *section, const char *key, bool commas);
/* Fails the load unless the key is there. `example` is a value for it. */
bool key_require(tw_ctx *tw, const tw_section *section, const char *key, const char *example);
int32_t line_integer(tw_ctx *tw, Line line, int32_t low, int32_t high, int32_t otherwise);
bool line_bool(tw_ctx *tw, Line line);

#endif
