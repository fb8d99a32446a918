/* Each function returns the text after what it reads, or null if that is not there. */
#include "base/json.h"

enum { DEEPEST = 64 };

static const char *past_spaces(const char *at) { return at ? at + strspn(at, " \t") : NULL; }

static const char *past_digits(const char *at) {
    return is_digit(*at) ? at + strspn(at, "0123456789") : NULL;
}

static const char *past_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : past_digits(at);
    if (at && *at == '.')
        at = past_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = past_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static const char *past_string(const char *at) {
    if (*at++ != '"')
        return NULL;
    while (*at != '"') {
        uint32_t code;
        size_t length = (uint8_t)*at < ' ' ? 0 : utf8_read(at, &code);
        if (*at == '\\' && at[1] == 'u')
            length = strspn(at + 2, "0123456789abcdefABCDEF") >= 4 ? 6 : 0;
        else if (*at == '\\')
            length = at[1] && strchr("\"\\/bfnrt", at[1]) ? 2 : 0;
        if (!length)
            return NULL;
        at += length;
    }
    return at + 1;
}

static const char *past_value(const char *at, int depth);

static const char *past_members(const char *at, char close, int depth) {
    at = past_spaces(at);
    if (*at == close)
        return at + 1;
    for (;; at++) {
        if (close == '}') {
            at = past_spaces(past_string(past_spaces(at)));
            if (!at || *at++ != ':')
                return NULL;
        }
        at = past_spaces(past_value(at, depth));
        if (!at || *at != ',')
            return at && *at == close ? at + 1 : NULL;
    }
}

static const char *past_value(const char *at, int depth) {
    static const char *const words[] = {"true", "false", "null"};
    at = past_spaces(at);
    if (*at == '[' || *at == '{')
        return depth < DEEPEST ? past_members(at + 1, *at == '[' ? ']' : '}', depth + 1) : NULL;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (after_prefix(at, words[i]))
            return after_prefix(at, words[i]);
    return *at == '"' ? past_string(at) : past_number(at);
}

bool is_json_line(const char *text) {
    const char *end = past_spaces(past_value(text, 0));
    return end && !*end;
}
