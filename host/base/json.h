/* The JSON writer. Each call appends one value to a Text, with the comma that it needs. `key` names
 * the value inside an object, and is null in an array or at the top. Integers keep all 64 bits. */
#ifndef HOST_BASE_JSON_H
#define HOST_BASE_JSON_H

#include "base/text.h"

void json_object(Text *out, const char *key);
void json_object_end(Text *out);
void json_array(Text *out, const char *key);
void json_array_end(Text *out);

/* A null `value` is JSON's null. A byte that is not UTF-8 becomes U+FFFD. */
void json_string(Text *out, const char *key, const char *value);
void json_strings(Text *out, const char *key, const Words *values);
void json_integer(Text *out, const char *key, int64_t value);
void json_bool(Text *out, const char *key, bool value);
/* A value that the format makes into JSON by itself: a fraction, or JSON written earlier. */
PRINTF(3, 4) void json_literal(Text *out, const char *key, const char *format, ...);

/* json_syntax.c, for JSON that the host passes on but did not write. Whether it is one value in
 * UTF-8, with no line break, nested at most 64 deep. */
bool is_json_line(const char *text);

#endif
