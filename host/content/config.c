#include "content/config.h"

#include "content/content.h"

enum { MOST_SECTIONS = 10000 }; /* of one type */

/* An entry that a file has given in a section that takes no name. */
typedef struct Given {
    const SectionType *type;
    const IniEntry *entry;
} Given;

typedef VEC(Given) Givens;

static void index_section(Catalog *catalog, SectionType *type, const char *name, Section *section) {
    tw_name id = names_intern(&catalog->pool->names, name);
    VEC_REACH_IN(&catalog->arena, type->by_name, id);
    type->by_name.items[id] = section;
}

static Section *add_section(Catalog *catalog, SectionType *type, const char *name, Origin origin) {
    Section *section = ARENA_NEW(&catalog->arena, Section);
    *section = (Section){
        .name = name, .origin = origin, .defaults = ARENA_NEW(&catalog->arena, KeyDefaults)};
    VEC_PUSH_IN(&catalog->arena, type->sections, section);
    index_section(catalog, type, name, section);
    return section;
}

bool mod_counts_for(const ModLayers *layers, const char *name, Origin origin) {
    bool loaded = false;
    EACH (layer, *layers) {
        if (!layer->mod || !same(layer->mod, name))
            continue;
        if (origin.file && same(layer->file, origin.file))
            return false;
        loaded = true;
    }
    return loaded;
}

/* `with = a, b` makes a block count only while those plugins and mods are loaded. */
static bool applies(Catalog *catalog, const IniBlock *block) {
    Words names = section_words(&catalog->arena, &(Section){.entries = block->entries}, "with");
    EACH (name, names)
        if (!catalog_find(catalog, SPACE_PLUGIN, *name) &&
            !mod_counts_for(&catalog_content(catalog)->mod_layers, *name, block->origin))
            return false;
    return true;
}

/* For a hint: the type that a header probably meant to patch, if a word is wrong or missing. */
static const SectionType *type_meant(const Catalog *catalog, const IniBlock *block) {
    const char *name = block->header.items[block->header.count - 1];
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION)
        if (section_find(catalog, type, name) &&
            (block->header.count == 3
                 ? same(type->decl.name, block->header.items[1])
                 : block->header.count == 1 || same(block->header.items[0], "patch")))
            return type;
    return NULL;
}

/* Only for a hint: the sections of the bundled plugins, which cannot speak while not loaded. */
static const struct {
    const char *plugin, *sections;
} bundled[] = {
    {"cards", " pack spot "},
    {"chess", " chess "},
    {"cooldown", " cooldown "},
    {"defence", " defence "},
    {"depths", " depth spawns "},
    {"entrance", " entrance "},
    {"hearts", " hearts "},
    {"hud", " hud readout "},
    {"life", " life "},
    {"march", " movement "},
    {"mcts", " mcts "},
    {"movingai", " movingai "},
    {"rules", " machine rule timer trigger "},
    {"screens", " option screen speaker "},
    {"sight", " secret "},
    {"textmap", " legend "},
    {"tiled", " tiled "},
};

/* Reports a block that is for a bundled plugin which is not loaded. */
static bool lacks_plugin(Catalog *catalog, const IniBlock *block, bool patch) {
    const char *word = block->header.count ? block->header.items[patch] : NULL;
    if (!word || catalog_find(catalog, SPACE_SECTION, word))
        return false;
    for (size_t i = 0; i < COUNT_OF(bundled); i++) {
        if (is_among(word, bundled[i].sections) &&
            !catalog_find(catalog, SPACE_PLUGIN, bundled[i].plugin)) {
            catalog_error(catalog, "no section is called '%s'; add '%s' to [game] plugins", word,
                          bundled[i].plugin);
            return true;
        }
    }
    return false;
}

/* Reports a header whose type and name have no space between them: [level2] or [kind_rat]. */
static bool lacks_space(Catalog *catalog, const char *word, bool patch) {
    if (catalog_find(catalog, SPACE_SECTION, word))
        return false;
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION) {
        const char *rest = type->single ? NULL : after_prefix(word, type->decl.name);
        const char *name = rest ? rest + strspn(rest, "_-.:") : "";
        if (*name && (name != rest || is_digit(*name))) {
            catalog_error(catalog, "no section is called '%s'; did you mean [%s%s %s]?", word,
                          patch ? "patch " : "", type->decl.name, name);
            return true;
        }
    }
    return false;
}

static SectionType *block_type(Catalog *catalog, const IniBlock *block, bool patch) {
    size_t count = block->header.count - patch;
    if (!count) {
        if (block->entries.count)
            catalog_error(catalog, "'%s' is in no section; put a [section] line above it",
                          block->entries.items[0].key);
        return NULL;
    }
    const char *word = block->header.items[patch];
    const SectionType *meant =
        catalog_find(catalog, SPACE_SECTION, word) ? NULL : type_meant(catalog, block);
    if (meant) {
        catalog_error(catalog, "no section is called '%s'; did you mean [patch %s %s]?", word,
                      meant->decl.name, block->header.items[block->header.count - 1]);
        return NULL;
    }
    if (count == 1 && lacks_space(catalog, word, patch))
        return NULL;
    SectionType *type = catalog_require(catalog, SPACE_SECTION, word);
    if (type && count != (type->single ? 1U : 2U)) {
        catalog_error(catalog,
                      type->single ? "[%s] takes no name; remove it"
                                   : "write [%s NAME], with one name",
                      type->decl.name);
        return NULL;
    }
    return type;
}

/* Where a definition's entries go: before its patches, whichever layers those are in. But if it
 * only tunes something and is not a mod's, it overrides earlier tiers, and goes at the start of its
 * own. */
static size_t definition_place(const SectionType *type, const Section *section,
                               const IniBlock *block) {
    const bool only_tunes =
        type->tunes && !section_last(&(Section){.entries = block->entries}, "extends");
    return only_tunes && section->tier != TIER_MODS ? section->tier_start : 0;
}

static void insert_entries(Catalog *catalog, Section *section, size_t place, const IniBlock *block,
                           bool patch) {
    IniEntries later = {0};
    for (size_t i = place; i < section->entries.count; i++)
        VEC_PUSH_IN(&catalog->arena, later, section->entries.items[i]);
    section->entries.count = place;
    EACH (entry, block->entries)
        if (!same(entry->key, "with") && !(patch && same(entry->key, "optional")))
            VEC_PUSH_IN(&catalog->arena, section->entries, *entry);
    VEC_APPEND_IN(&catalog->arena, section->entries, later);
}

bool is_manifest_section(const IniBlock *block) {
    return block->header.count == 1 && same(block->header.items[0], "mod");
}

/* False past a limit or with a plugin missing, when further errors would only follow from that. */
static bool add_block(Catalog *catalog, const IniBlock *block, Tier tier) {
    bool patch = block->header.count > 1 && same(block->header.items[0], "patch");
    catalog->origin = block->origin;
    if (is_manifest_section(block)) { /* it was read earlier, when the mods to load were chosen */
        if (tier == TIER_GAME || tier == TIER_USER)
            catalog_error(
                catalog,
                "only a mod has a [mod] section; remove it, or move the file to a mods folder");
        return true;
    }
    if (!applies(catalog, block))
        return true;
    if (lacks_plugin(catalog, block, patch))
        return false;
    SectionType *type = block_type(catalog, block, patch);
    if (!type)
        return true;
    const char *name = type->single ? "" : block->header.items[patch + 1];
    Section *section = section_find(catalog, type, name);
    if (!section && type->sections.count == MOST_SECTIONS)
        return catalog_error(catalog, "this is over the limit of %d [%s] sections; use fewer",
                             MOST_SECTIONS, type->decl.name);
    const bool defines = !patch && !type->single;
    if (!section) {
        section = add_section(catalog, type, name, block->origin);
    } else if (defines && !section->defined) {
        /* Sections are read in the order of their definitions, not of their first patches. */
        VEC_KEEP(other, type->sections, *other != section);
        VEC_PUSH_IN(&catalog->arena, type->sections, section);
    }
    if (defines && section->defined) {
        catalog_error(catalog, "[%s %s] is already defined at %s; write [patch %s %s] to amend it",
                      type->decl.name, name, origin_text(&catalog->arena, section->origin),
                      type->decl.name, name);
        return true;
    }
    if (section->entries.count + block->entries.count > MOST_KEYS)
        return catalog_error(
            catalog, "with its patches, this section is over the limit of %d keys; use fewer",
            MOST_KEYS);
    const Section own = {.entries = block->entries};
    bool required = !patch || !section_value(catalog, &own, "optional", "bool", false);
    if (!section->defined && (!patch || (required && !section->required_by.count)))
        section->origin = block->origin;
    section->defined |= !patch;
    if (required)
        VEC_PUSH_IN(&catalog->arena, section->required_by, block->origin);
    section->tier_start = tier == section->tier ? section->tier_start : section->entries.count;
    section->tier = tier;
    insert_entries(catalog, section,
                   defines ? definition_place(type, section, block) : section->entries.count, block,
                   patch);
    return true;
}

/* A section that takes no name may be opened again, but a file still gives each key once. Only a
 * patch, and a block that counts `with` some plugin, are meant to override. */
static void check_repeats(Catalog *catalog, const IniBlock *block, Givens *givens) {
    const SectionType *type = block->header.count == 1
                                  ? catalog_find(catalog, SPACE_SECTION, block->header.items[0])
                                  : NULL;
    if (!type || !type->single || section_last(&(Section){.entries = block->entries}, "with"))
        return;
    const Givens before = *givens;
    EACH (entry, block->entries) {
        if (entry->op != INI_SET)
            continue;
        EACH (earlier, before)
            if (earlier->type == type && same(earlier->entry->key, entry->key))
                ini_report_repeat(catalog->report, entry, earlier->entry);
        VEC_PUSH_IN(&catalog->arena, *givens, (Given){type, entry});
    }
}

bool config_add(Catalog *catalog, const IniBlocks *blocks, Tier tier) {
    Givens givens = {0};
    EACH (block, *blocks) {
        if (!add_block(catalog, block, tier))
            return false;
        check_repeats(catalog, block, &givens);
    }
    return true;
}

static void report_unpatched(Catalog *catalog, const SectionType *type, const Section *patch) {
    Nearest nearest = {.wrong = patch->name};
    EACH (other, type->sections)
        if ((*other)->defined)
            nearest_offer(&nearest, (*other)->name);
    const char *cure =
        nearest_hint(&nearest, &catalog->arena, "define it, or add 'optional = yes'");
    EACH (origin, patch->required_by) {
        catalog->origin = *origin;
        catalog_error(catalog, "there is no [%s %s] to patch; %s", type->decl.name, patch->name,
                      cure);
    }
}

void config_finish(Catalog *catalog) {
    EACH_DECL (SectionType, type, catalog, SPACE_SECTION) {
        if (type->single && !type->sections.count)
            add_section(catalog, type, "", type->decl.origin);
        if (type->single || type->tunes)
            continue;
        EACH (section, type->sections) {
            if ((*section)->defined)
                continue;
            if ((*section)->required_by.count)
                report_unpatched(catalog, type, *section);
            index_section(catalog, type, (*section)->name, NULL);
        }
        VEC_KEEP(section, type->sections, (*section)->defined);
    }
}

bool config_override(Arena *arena, const Catalog *catalog, const char *text, IniBlocks *blocks,
                     Report *report) {
    IniBlock block = {.origin = {arena_format(arena, "--set %s", text), 0}};
    if (!is_utf8(text))
        return report_add(report, block.origin, "is not UTF-8; give it in UTF-8");
    size_t length = strcspn(text, "=");
    const char *key = lower_case(trimmed(arena, text, length));
    VEC_PUSH_IN(arena, block.header, "patch");
    for (bool more = true; more;) {
        size_t word = strcspn(key, ". ");
        if (!text[length] || !word || !key[word] || !key[word + 1])
            return report_add(
                report, block.origin,
                "write SECTION.KEY=VALUE, such as game.budget=500 or kind.goblin.life.hp=3");
        VEC_PUSH_IN(arena, block.header, arena_slice(arena, key, word));
        const SectionType *type =
            catalog ? catalog_find(catalog, SPACE_SECTION, block.header.items[1]) : NULL;
        more = block.header.count == 2 && type && !type->single;
        key += word + 1;
    }
    const char *value = trimmed(arena, text + length + 1, strlen(text + length + 1));
    VEC_PUSH_IN(arena, block.entries, ini_entry(arena, key, value, block.origin));
    VEC_PUSH_IN(arena, *blocks, block);
    return true;
}

bool is_game_section(const IniBlock *block) {
    const size_t patch = block->header.count == 2 && same(block->header.items[0], "patch");
    return block->header.count == patch + 1 && same(block->header.items[patch], "game");
}
