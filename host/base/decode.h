/* Turning a file's bytes into text. */
#ifndef HOST_BASE_DECODE_H
#define HOST_BASE_DECODE_H

#include "base/report.h"

/* What to do with bytes that are not UTF-8: refuse them, or show a replacement character. */
typedef enum Decoding { DECODE_STRICT, DECODE_LENIENT } Decoding;

/* Appends UTF-8 or UTF-16 bytes as UTF-8 with no byte order mark and every line ended by "\n". */
bool text_decode(Text *text, const char *bytes, size_t size, Decoding decoding, const char *file,
                 Report *report);

#endif
