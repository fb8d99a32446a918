/* Checking JSON that the host passes on but did not write. */
#ifndef HOST_BASE_JSON_SYNTAX_H
#define HOST_BASE_JSON_SYNTAX_H

#include <stdbool.h>

/* Whether it is one JSON value in UTF-8, with no line break, nested at most 64 deep. */
bool is_json_line(const char *text);

#endif
