#include "base/ini_edit.h"

/* In quotes, unless nothing in it could be taken for a quote or a comment. */
static void add_line(Text *text, const IniEntry *entry) {
    const char *quote = strpbrk(entry->value, "\"';#\n") ? "\"" : "";
    text_format(text, "%s =%s%s", entry->key, *entry->value ? " " : "", quote);
    for (const char *at = entry->value; *at; at++)
        text_format(text, "%s%c", *quote && strchr("\"\\\n", *at) ? "\\" : "",
                    *at == '\n' ? 'n' : *at);
    text_format(text, "%s\n", quote);
}

/* Puts the comment at the end of an entry's line, if it has one, on a line of its own. */
static void add_comment_of(Text *text, const char *line, const IniEntry *entry) {
    const char *after_key = strchr(line, '=');
    const char *value = strstr(after_key, entry->value); /* null if it has escapes */
    const char *comment = value ? strpbrk(value + strlen(entry->value), ";#") : NULL;
    if (comment)
        text_format(text, "%s\n", comment);
}

const char *ini_with_change(Arena *arena, const char *old, const char *section,
                            const IniEntry *change) {
    const IniBlocks blocks = ini_read(arena, old, strlen(old), "", NULL);
    IniEntries replaced = {0};
    int32_t place = 0;
    EACH (block, blocks) {
        if (block->header.count != 1 || !same(block->header.items[0], section))
            continue;
        place = block->origin.line;
        EACH (entry, block->entries) {
            place = entry->origin.line;
            if (!change->key || same(entry->key, change->key))
                VEC_PUSH_IN(arena, replaced, *entry);
        }
    }
    place = replaced.count ? replaced.items[replaced.count - 1].origin.line : place;
    Text text = {0};
    size_t next = 0;
    for (int32_t number = 1; *old; number++) {
        const char *line = arena_slice(arena, old, strcspn(old, "\n"));
        old += strlen(line) + (old[strlen(line)] == '\n');
        if (next < replaced.count && replaced.items[next].origin.line == number)
            add_comment_of(&text, line, &replaced.items[next++]);
        else
            text_format(&text, "%s\n", line);
        if (number == place && change->value)
            add_line(&text, change);
    }
    if (!place && change->value) {
        text_format(&text, "%s[%s]\n", text.count ? "\n" : "", section);
        add_line(&text, change);
    }
    return arena_take_text(arena, &text);
}
