/* Turning a file's bytes into text. */
#ifndef HOST_BASE_DECODE_H
#define HOST_BASE_DECODE_H

#include "base/report.h"

/* Takes UTF-8, or UTF-16 with a byte order mark, and appends it as UTF-8 with no mark and every
 * line ended by "\n". Anything else is reported at its line of `file`. */
bool text_decode(Text *text, const char *bytes, size_t size, const char *file, Report *report);

#endif
