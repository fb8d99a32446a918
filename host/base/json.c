#include "base/json.h"

#include <inttypes.h>

static void add_quoted(Text *out, const char *string) {
    text_add(out, "\"");
    while (*string) {
        uint32_t code = utf8_take(&string);
        if (code == '"' || code == '\\')
            text_format(out, "\\%c", (char)code);
        else if (code == '\n')
            text_add(out, "\\n");
        else if (is_control(code))
            text_format(out, "\\u%04x", code);
        else
            text_code_point(out, code);
    }
    text_add(out, "\"");
}

/* A line break ends a whole value, so one Text can hold a line of JSON after another. */
static void begin_value(Text *out, const char *key) {
    if (out->count && !strchr("{[\n", out->items[out->count - 1]))
        text_add(out, ",");
    if (key) {
        add_quoted(out, key);
        text_add(out, ":");
    }
}

void json_literal(Text *out, const char *key, const char *format, ...) {
    va_list args;
    va_start(args, format);
    begin_value(out, key);
    text_vformat(out, format, args);
    va_end(args);
}

void json_object(Text *out, const char *key) { json_literal(out, key, "{"); }

void json_object_end(Text *out) { text_add(out, "}"); }

void json_array(Text *out, const char *key) { json_literal(out, key, "["); }

void json_array_end(Text *out) { text_add(out, "]"); }

void json_string(Text *out, const char *key, const char *value) {
    begin_value(out, key);
    if (value)
        add_quoted(out, value);
    else
        text_add(out, "null");
}

void json_strings(Text *out, const char *key, const Words *values) {
    json_array(out, key);
    EACH (value, *values)
        json_string(out, NULL, *value);
    json_array_end(out);
}

void json_integer(Text *out, const char *key, int64_t value) {
    json_literal(out, key, "%" PRId64, value);
}

void json_bool(Text *out, const char *key, bool value) {
    json_literal(out, key, value ? "true" : "false");
}
