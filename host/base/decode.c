#include "base/decode.h"

#include <iconv.h>

/* Copies UTF-8 to `text`, without byte order marks and with "\n" for every line end, which it
 * counts. Returns where it stopped: at a zero byte, or at a number that is past Unicode's last,
 * which glibc's iconv lets through. */
static const char *add_lines(Text *text, const char *at, int32_t *line) {
    for (uint32_t code;;) {
        const size_t plain = strcspn(at, "\r\n\xef\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd");
        text_bytes(text, at, plain);
        at += plain;
        const size_t length = *at ? utf8_read(at, &code) : 0;
        if (!length)
            return at;
        if (code == '\r' || code == '\n') {
            text_add(text, "\n");
            ++*line;
        } else if (code != 0xfeff) {
            text_bytes(text, at, length);
        }
        at += length + (code == '\r' && at[1] == '\n');
    }
}

bool text_decode(Text *text, const char *bytes, size_t size, const char *file, Report *report) {
    const bool marked =
        size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    const char *encoding = marked ? "UTF-16" : "UTF-8";
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1 && errno == ENOMEM)
        out_of_memory();
    if ((intptr_t)converter == -1)
        return report_add(report, (Origin){file, 0},
                          "cannot be decoded from %s: iconv says '%s'; save the file as UTF-8",
                          encoding, strerror(errno));
    size_t room = marked ? size / 2 * 3 : size;
    char *decoded = mem_zeroed(room + 1, 1), *end = decoded;
    if (size)
        iconv(converter, (char **)&bytes, &size, &end, &room); /* `size` is then what it refused */
    iconv_close(converter);
    *end = '\0';

    const size_t start = text->count;
    VEC_RESERVE(*text, start + (size_t)(end - decoded) + sizeof "\n");
    Origin origin = {file, 1};
    const char *stop = add_lines(text, decoded, &origin.line);
    const bool zero = stop < end && !*stop, whole = stop == end && !size;
    free(decoded);
    if (zero)
        return report_add(report, origin,
                          "holds a zero byte, so it is not text, or is UTF-16 with no byte order "
                          "mark; save the file as UTF-8");
    if (!whole)
        return report_add(report, origin, "is not %s; save the file as UTF-8", encoding);
    if (text->count > start && text->items[text->count - 1] != '\n')
        text_add(text, "\n");
    return true;
}
