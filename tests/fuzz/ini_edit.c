/* The target that changes an entry of an INI file, as the settings do. */
#include "base/ini_edit.h"
#include "base/decode.h"
#include "fuzz.h"

static bool is_edited(const IniBlock *block, const IniEntry *entry) {
    return block->header.count == 1 && same(block->header.items[0], "keys") &&
           same(entry->key, "f");
}

/* The values of the key that is edited, or else all the other entries. */
static const char *entries_of(Arena *arena, const char *text, bool edited) {
    const IniBlocks blocks = ini_read(arena, text, strlen(text), "fuzz.ini", NULL);
    Text all = {0};
    EACH (block, blocks)
        EACH (entry, block->entries)
            if (is_edited(block, entry) == edited)
                text_format(&all, "%s=%s\n", entry->key, entry->value);
    return arena_take_text(arena, &all);
}

bool fuzz_ini_edit(Bytes input, Arena *arena) {
    static const IniEntry change = {.key = "f", .value = "say \"a ; b\""};
    CLEANUP(vec_free) Text text = {0};
    if (input.size > MOST_KEYS || !text_decode(&text, input.bytes, input.size, "fuzz.ini", NULL))
        return false;
    const char *old = text_string(&text);
    const char *changed = ini_with_change(arena, old, "keys", &change);
    PROMISE(same(entries_of(arena, changed, true), "f=say \"a ; b\"\n"), "the new value");
    PROMISE(same(entries_of(arena, changed, false), entries_of(arena, old, false)), "the others");
    CLEANUP(report_free) Report errors = {0};
    ini_read(arena, changed, strlen(changed), "fuzz.ini", &errors);
    return !errors.count;
}
