/* A catalog for the web, which has no gettext: for each entry its plural rule, form, source, plural
 * source and wordings, and then an empty string. Each ends with a NUL; an empty one is null. */
#include "os/po_file.h"

static void add_string(Text *bytes, const char *string) {
    text_bytes(bytes, string ? string : "", string ? strlen(string) + 1 : 1);
}

Text po_pack(const PoFile *po, Arena *arena) {
    Text bytes = {0};
    EACH (entry, po->entries) {
        const Translation *each = &entry->translation;
        if (!each->wordings.count)
            continue;
        add_string(&bytes, each->plural_rule);
        add_string(&bytes, each->form);
        add_string(&bytes, each->source);
        add_string(&bytes, each->plural_source);
        EACH (wording, each->wordings)
            add_string(&bytes, *wording);
        add_string(&bytes, NULL);
    }
    const size_t size = bytes.count;
    char *packed = arena_slice(arena, text_string(&bytes), size);
    VEC_FREE(bytes);
    return (Text){packed, size, 0};
}

/* Null for an empty one, and past the end. */
static const char *take_string(const Text *bytes, size_t *at) {
    const char *string = *at < bytes->count ? bytes->items + *at : "";
    *at += strlen(string) + 1;
    return *string ? string : NULL;
}

bool po_unpack(const Text *bytes, Arena *arena, PoFile *po) {
    *po = (PoFile){0};
    size_t at = 0;
    while (at < bytes->count) {
        Translation each = {.plural_rule = take_string(bytes, &at)};
        each.form = take_string(bytes, &at);
        each.source = take_string(bytes, &at);
        each.plural_source = take_string(bytes, &at);
        for (const char *wording; (wording = take_string(bytes, &at));)
            VEC_PUSH_IN(arena, each.wordings, wording);
        if (!each.plural_rule || !each.source)
            return false;
        VEC_PUSH_IN(arena, po->entries, (PoEntry){.translation = each});
    }
    return at == bytes->count;
}
