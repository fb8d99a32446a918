#include "mods/summary.h"

#include "os/file.h"
#include "turn/ability.h"
#include "turn/event.h"

static void add_group(Summary *summary, const char *label, const Words *items) {
    if (items->count)
        VEC_PUSH_IN(summary->arena, summary->groups, (SummaryGroup){label, *items});
}

static bool is_of(const Decl *decl, const Build *build) {
    return decl->plugin && plugin_build(decl->plugin) == build;
}

/* A loader cannot tell whether a script will roll, and so gives each a stream of its name. */
static bool is_scripts_own_dice(const Decl *decl, const Build *build) {
    const char *stream = after_prefix(decl->name, "dice-");
    return build->script && stream && same(stream, build->manifest.name);
}

void summarise_declarations(Summary *summary, const Build *build) {
    Arena *arena = summary->arena;
    const Catalog *catalog = summary->catalog;
    static const tw_space spaces[] = {TW_SPACE_PART,      TW_SPACE_ABILITY,   TW_SPACE_ACTION,
                                      TW_SPACE_PROCESSOR, TW_SPACE_PHASE,     TW_SPACE_EVENT,
                                      TW_SPACE_MESSAGE,   TW_SPACE_BEHAVIOUR, TW_SPACE_TABLE,
                                      SPACE_TURN_ORDER,   SPACE_MAP_FORMAT,   SPACE_SECTION,
                                      SPACE_PANEL,        SPACE_COMMAND,      SPACE_VISIBILITY,
                                      SPACE_MASK,         SPACE_SAMPLER,      SPACE_BOT};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        Words names = {0};
        EACH_DECL (const Decl, decl, catalog, spaces[i])
            if (is_of(decl, build) && !is_scripts_own_dice(decl, build))
                VEC_PUSH_IN(arena, names, decl->name);
        add_group(summary, space_name(catalog, spaces[i]), &names);
    }
    Words heard = {0};
    EACH (each, catalog_rules(catalog)->listeners)
        if (is_of(&(*each)->decl, build))
            words_add_new(arena, &heard, (*each)->event ? (*each)->event : (*each)->changed);
    add_group(summary, "listens to", &heard);
    Words wrapped = {0};
    EACH (wrap, catalog_rules(catalog)->wraps)
        if (is_of(&(*wrap)->decl, build))
            words_add_new(arena, &wrapped, (*wrap)->decl.name);
    add_group(summary, "wraps", &wrapped);
}

/* A line, with the earlier one that it overrides and the later one that overrides it. */
static const char *line_text(const Summary *summary, const Setting *setting, size_t index) {
    Arena *arena = summary->arena;
    const SettingLine *lines = setting->lines.items;
    const IniEntry *entry = lines[index].entry;
    const char *text =
        arena_format(arena, "%s %s %s", setting->name, ini_op_text(entry->op), entry->value);
    if (index && entry->op == INI_SET)
        text = arena_format(arena, "%s; overrides %s", text,
                            origin_text(arena, lines[index - 1].entry->origin));
    for (size_t later = index + 1; later < setting->lines.count; later++)
        if (lines[later].entry->op == INI_SET)
            return arena_format(arena, "%s; overridden by %s", text,
                                origin_text(arena, lines[later].entry->origin));
    return text;
}

static bool is_defined_by(const Summary *summary, const Section *section, const WatchedFile *mod) {
    return section->defined && *section->name &&
           setting_mod(summary->reloader, section->origin) == mod;
}

/* Whether a key is in a section of the mod's own, and no other file sets it. */
static bool is_private_to(const Summary *summary, const Setting *setting, const WatchedFile *mod) {
    EACH (line, setting->lines)
        if (line->section == setting->section &&
            setting_mod(summary->reloader, line->entry->origin) != mod)
            return false;
    return setting->section && is_defined_by(summary, setting->section, mod);
}

void summarise_content(Summary *summary, const WatchedFile *mod) {
    Arena *arena = summary->arena;
    Words defined = {0};
    Words set = {0};
    EACH_DECL (const SectionType, type, summary->catalog, SPACE_SECTION)
        EACH (section, type->sections)
            if (mod && is_defined_by(summary, *section, mod))
                words_format(arena, &defined, "[%s %s]", type->decl.name, (*section)->name);
    EACH (setting, summary->settings) {
        if (!mod || is_private_to(summary, setting, mod))
            continue;
        for (size_t i = 0; i < setting->lines.count; i++) {
            const SettingLine *line = &setting->lines.items[i];
            if (line->section == setting->section &&
                setting_mod(summary->reloader, line->entry->origin) == mod)
                VEC_PUSH_IN(arena, set, line_text(summary, setting, i));
        }
    }
    add_group(summary, "defines", &defined);
    add_group(summary, "sets", &set);
}

void summarise_replacements(Summary *summary, const Build *build) {
    const Catalog *catalog = summary->catalog;
    Arena *arena = summary->arena;
    Words replaced = {0};
    const char *bundled =
        arena_format(arena, "%s/%s" PLUGIN_SUFFIX, summary->reloader->options.bundled_plugins,
                     build->manifest.name);
    if (setting_mod(summary->reloader, (Origin){build->file, 0}) && file_exists(bundled) &&
        !same(bundled, build->file))
        VEC_PUSH_IN(arena, replaced, bundled);
    /* Any number of plugins may name the same cue. */
    EACH (each, catalog->replacements)
        if (each->space != SPACE_CUE && is_of(each->winner, build))
            words_format(arena, &replaced, "%s %s of %s", space_name(catalog, each->space),
                         each->loser->name,
                         each->loser->plugin ? each->loser->plugin->decl.name
                                             : origin_text(arena, each->loser->origin));
    add_group(summary, "replaces", &replaced);
}
