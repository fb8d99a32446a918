#include "visibility/hiding_parts.h"

#include "turn/vision.h"
#include "visibility/mask.h"

static bool kind_has_hiding_part(const Catalog *catalog, const Kind *kind) {
    EACH_DECL (const Visibility, visibility, catalog, SPACE_VISIBILITY)
        if (kind_row(kind, visibility->hides))
            return true;
    EACH (each, kind->parts)
        if (each->part->hides_object)
            return true;
    return false;
}

static bool is_in_word(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_';
}

/* As a whole word, in any case. */
static bool mentions(const char *text, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = text; at && *at; at++)
        if ((at == text || !is_in_word(at[-1])) && !strncasecmp(at, word, length) &&
            !is_in_word(at[length]))
            return true;
    return false;
}

/* Scripts and maps look a part up only when they give it, so their text is all there is to go by.
 * `hider` is the visibility or the mask, or null for a mask that has gone. */
static bool is_named(const Catalog *catalog, tw_name part, const Decl *hider, const char *map_text,
                     const char *map_files) {
    const Rules *rules = catalog_rules(catalog);
    const char *name = catalog_text(catalog, part);
    EACH (use, rules->part_uses)
        if (use->part == part && (!hider || use->plugin != hider->plugin))
            return true;
    EACH (text, rules->script_texts)
        if (mentions(*text, name))
            return true;
    return mentions(map_text, name) || mentions(map_files, name);
}

static bool any_object_may_hide(const Catalog *catalog, const char *map_text,
                                const char *map_files) {
    EACH_DECL (const Visibility, visibility, catalog, SPACE_VISIBILITY)
        if (visibility->hides &&
            is_named(catalog, visibility->hides, &visibility->decl, map_text, map_files))
            return true;
    EACH_DECL (const Part, part, catalog, TW_SPACE_PART)
        if (part->hides_object &&
            is_named(catalog, part->decl.id, catalog_get(catalog, SPACE_MASK, part->decl.id),
                     map_text, map_files))
            return true;
    return false;
}

Hiders hiders_find(const Catalog *catalog, const char *map_text, const char *map_files) {
    Hiders hiders = {.any_kind = any_object_may_hide(catalog, map_text, map_files)};
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND)
        if (kind_has_hiding_part(catalog, kind))
            VEC_PUSH(hiders.kinds, kind);
    return hiders;
}
