#include "base/notices.h"

enum { MOST_TOLD = 200 };

void notices_add(Notices *notices, bool bad, const char *format, ...) {
    Text text = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&text, format, args);
    va_end(args);
    VEC_PUSH(*notices, (Notice){.text = text.items, .bad = bad});
}

size_t notices_add_lines(Notices *notices, size_t most, bool bad, const char *lines) {
    size_t added = 0;
    for (size_t length; *lines; lines += length + (lines[length] != '\0'), added++) {
        length = strcspn(lines, "\n");
        if (notices->count == most) {
            free(notices->items[0].text);
            memmove(notices->items, notices->items + 1, --notices->count * sizeof *notices->items);
        }
        notices_add(notices, bad, "%.*s", (int)length, lines);
    }
    return added;
}

void notices_add_once(Notices *notices, Notices *told, const char *error) {
    EACH (earlier, *told)
        if (same(earlier->text, error) || told->count == MOST_TOLD)
            return;
    notices_add(told, true, "%s", error);
    notices_add(notices, true, "%s", error);
}

void notices_clear(Notices *notices) {
    EACH (notice, *notices)
        free(notice->text);
    VEC_FREE(*notices);
}
