/* A section's keys: single values, and lists under `=`, `+=` and `-=`. */
#include "keys.h"

#include "words.h"

#include <strings.h>

enum { MOST_ITEMS = 4096 };

void keys_check(tw_ctx *tw, const tw_section *section, const char *const *known, size_t count) {
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const char *key = tw_section_entry(tw, i)->key;
        if (word_index(key, known, count) == count)
            tw_fail(tw, "this section has no key '%s'; %s", key,
                    count ? spelling_hint(tw, key, known, count) : "it takes none");
    }
}

static bool is_nothing(const char *text) { return !*text || strcasecmp(text, "none") == 0; }

Line key_value(tw_ctx *tw, const tw_section *section, const char *key) {
    Line line = {0};
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (!same(entry->key, key))
            continue;
        if (!same(entry->op, "="))
            tw_fail(tw, "'%s' is no list; give its whole value with '='", key);
        const char *text = keep_slice(tw, entry->value, strlen(entry->value));
        line = (Line){is_nothing(text) ? NULL : text, i};
    }
    return line;
}

static bool same_but_for_spaces(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t");
        b += strspn(b, " \t");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Marks the items that match, and says whether there were any. */
static bool strike(Lines *lines, bool *struck, const char *text) {
    bool found = false;
    for (size_t i = 0; i < lines->count; i++) {
        if (same_but_for_spaces(lines->items[i].text, text))
            found = struck[i] = true;
    }
    return found;
}

Lines key_list(tw_ctx *tw, const tw_section *section, const char *key, bool commas) {
    size_t most = section->entry_count;
    for (uint32_t i = 0; commas && i < section->entry_count; i++)
        most += strlen(tw_section_entry(tw, i)->value);
    Lines lines = {tw_keep(tw, (most + 1) * sizeof(Line)), 0};
    /* What was removed stays until the end, so that two mods can both remove it. */
    bool *struck = tw_scratch(tw, most + 1);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (!same(entry->key, key))
            continue;
        if (same(entry->op, "="))
            memset(struck, true, lines.count);
        for (const char *at = entry->value; *at; at += *at == ',') {
            size_t length = commas ? strcspn(at, ",") : strlen(at);
            const char *text = (commas ? keep_lower : keep_slice)(tw, at, length);
            at += length;
            if (is_nothing(text))
                continue;
            if (lines.count == MOST_ITEMS && !same(entry->op, "-=")) {
                tw_fail(tw, "'%s' is over the limit of %d items; give fewer", key, MOST_ITEMS);
                return (Lines){lines.items, 0};
            }
            if (!same(entry->op, "-="))
                lines.items[lines.count++] = (Line){text, i};
            else if (!strike(&lines, struck, text))
                tw_fail(tw, "'%s' has no '%.80s' to remove; spell it as it was given", key, text);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < lines.count; i++)
        if (!struck[i])
            lines.items[kept++] = lines.items[i];
    lines.count = kept;
    return lines;
}

bool key_require(tw_ctx *tw, const tw_section *section, const char *key, const char *example) {
    for (uint32_t i = section->entry_count; i-- > 0;)
        if (same(tw_section_entry(tw, i)->key, key))
            return true;
    tw_fail(tw, "'%s' has no '%s'; add a line such as '%s = %s'", section->name, key, key, example);
    return false;
}

int32_t line_integer(tw_ctx *tw, Line line, int32_t low, int32_t high, int32_t otherwise) {
    if (!line.text)
        return otherwise;
    char type[32];
    snprintf(type, sizeof type, "int %d..%d", low, high);
    tw_value number = tw_section_value(tw, line.entry, type);
    return number >= low && number <= high ? (int32_t)number : otherwise;
}

bool line_bool(tw_ctx *tw, Line line) {
    return line.text && tw_section_value(tw, line.entry, "bool");
}
