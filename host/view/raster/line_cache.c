#include "view/raster/line_cache.h"

#include "base/hash.h"

const char *line_cleaned(CleanLine *clean, Slice text) {
    size_t used = 0;
    while (used < LESSER(text.length, LONGEST_LINE)) {
        uint32_t code;
        const size_t length = utf8_read(text.bytes + used, &code);
        if (!length || is_control(code))
            memset(clean->text + used, length ? ' ' : '?', GREATER(length, 1));
        else
            memcpy(clean->text + used, text.bytes + used, length);
        used += GREATER(length, 1);
    }
    clean->text[used] = '\0';
    return clean->text;
}

static FirstLine measured(LineCache *cache, Font font, Slice text, int room, bool by_words) {
    const int asked[] = {(int)font.face, font.size, room, by_words};
    const uint64_t digest =
        hash_pair(hash_bytes(text.bytes, text.length), hash_bytes(asked, sizeof asked), 0);
    struct CachedLine *line = &cache->lines[digest % CACHED_LINES];
    if (line->digest != digest) {
        CleanLine clean;
        line->digest = digest;
        line->answer = cache->device->first_line(cache->device, font, line_cleaned(&clean, text),
                                                 room, by_words);
    }
    return line->answer;
}

int lines_text_width(LineCache *cache, Font font, const char *text) {
    return measured(cache, font, (Slice){text, strlen(text)}, UNLIMITED_ROOM, false).width;
}

size_t lines_first_length(LineCache *cache, Font font, const char *text, int room, bool by_words) {
    const Slice line = {text, strcspn(text, "\n")};
    FirstLine first = measured(cache, font, line, UNLIMITED_ROOM, false);
    if (first.width > room)
        first = measured(cache, font, line, GREATER(room, 1), by_words);
    /* A line that a separator of Unicode's ends may be empty, and the text must still move on. */
    if (!first.length && line.length)
        return GREATER(utf8_read(text, &(uint32_t){0}), 1);
    return first.length -
           (first.length > 1 && first.length < line.length && text[first.length - 1] == ' ');
}
