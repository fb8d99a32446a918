/* Building strings, and reading and writing their code points. */
#include "base/text.h"

#include <stdio.h>

enum { LEAST_ROOM = 56 };

void text_bytes(Text *text, const char *bytes, size_t length) {
    VEC_RESERVE(*text, GREATER(text->count + length + 1, (size_t)LEAST_ROOM));
    memcpy(text->items + text->count, bytes, length);
    text->count += length;
    text->items[text->count] = '\0';
}

void text_add(Text *text, const char *more) { text_bytes(text, more, strlen(more)); }

char *arena_take_text(Arena *arena, Text *text) {
    char *copy = arena_slice(arena, text->items, text->count);
    VEC_FREE(*text);
    return copy;
}

void text_vformat(Text *text, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    VEC_RESERVE(*text, GREATER(text->count + 1, (size_t)LEAST_ROOM));
    const size_t room = text->capacity - text->count;
    const size_t length = (size_t)vsnprintf(text->items + text->count, room, format, args);
    if (length >= room) {
        VEC_RESERVE(*text, text->count + length + 1);
        vsnprintf(text->items + text->count, length + 1, format, again);
    }
    va_end(again);
    text->count += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_vformat(text, format, args);
    va_end(args);
}

void text_code_point(Text *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    char bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(leads[length] | code);
    text_bytes(text, bytes, length);
}

size_t utf8_read(const char *bytes, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)bytes[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    if (lead < 0xc0 || lead >= 0xf8)
        return 0;
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code &= 0xffU >> (length + 1);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | ((uint8_t)bytes[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < least[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

bool is_utf8(const char *string) {
    uint32_t code;
    size_t length = 1;
    for (; *string && length; string += length)
        length = utf8_read(string, &code);
    return length;
}

uint32_t utf8_take(const char **string) {
    uint32_t code;
    size_t length = utf8_read(*string, &code);
    *string += GREATER(length, 1);
    return length ? code : 0xfffd;
}

void text_printable(Text *text, const char *string) {
    while (*string) {
        uint32_t code = utf8_take(&string);
        text_code_point(text, is_control(code) && code != '\n' && code != '\t' ? 0xfffd : code);
    }
}

void text_cut(Text *text, size_t length) {
    if (length < text->count) {
        text->count = length;
        text->items[length] = '\0';
    }
}

const char *text_string(const Text *text) { return text->items ? text->items : ""; }
