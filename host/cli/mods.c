/* turnwise mods */
#include "cli/cli.h"
#include "cli/json_list.h"
#include "mods/provenance.h"
#include "os/file.h"
#include "turn/ability.h"
#include "turn/event.h"

typedef struct Listing {
    Text text, json;
    Arena *arena;
    const Reloader *reloader;
    Settings settings;
} Listing;

static void add_group(Listing *listing, const char *label, const Words *names) {
    if (!names->count)
        return;
    text_format(&listing->text, "    %-11s", label);
    EACH (name, *names)
        text_format(&listing->text, " %s%s", *name,
                    name + 1 == names->items + names->count ? "\n" : ",");
    text_json_list(&listing->json, label, names);
}

static bool is_of(const Decl *decl, const Build *build) {
    return decl->plugin && plugin_build(decl->plugin) == build;
}

static void add_declarations(Listing *listing, Arena *arena, const Catalog *catalog,
                             const Build *build) {
    static const tw_space spaces[] = {TW_SPACE_PART,      TW_SPACE_ABILITY,   TW_SPACE_ACTION,
                                      TW_SPACE_PROCESSOR, TW_SPACE_PHASE,     TW_SPACE_EVENT,
                                      TW_SPACE_MESSAGE,   TW_SPACE_BEHAVIOUR, TW_SPACE_TABLE,
                                      SPACE_TURN_ORDER,   SPACE_MAP_FORMAT,   SPACE_SECTION,
                                      SPACE_PANEL,        SPACE_COMMAND,      SPACE_VISIBILITY,
                                      SPACE_MASK,         SPACE_BOT};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        Words names = {0};
        EACH_DECL (const Decl, decl, catalog, spaces[i])
            if (is_of(decl, build))
                VEC_PUSH_IN(arena, names, decl->name);
        add_group(listing, space_name(spaces[i]), &names);
    }
    Words heard = {0};
    EACH (each, catalog->rules->listeners) {
        const char *subject = (*each)->event ? (*each)->event : (*each)->changed;
        if (is_of(&(*each)->decl, build) && !words_have(&heard, subject))
            VEC_PUSH_IN(arena, heard, subject);
    }
    add_group(listing, "listens to", &heard);
    Words wrapped = {0};
    EACH (wrap, catalog->rules->wraps)
        if (is_of(&(*wrap)->decl, build) && !words_have(&wrapped, (*wrap)->decl.name))
            VEC_PUSH_IN(arena, wrapped, (*wrap)->decl.name);
    add_group(listing, "wraps", &wrapped);
}

/* What a line does to those before it, and what becomes of it. */
static const char *line_story(const Listing *listing, const Setting *setting, size_t index) {
    Arena *arena = listing->arena;
    const SettingLine *lines = setting->lines.items;
    const IniEntry *entry = lines[index].entry;
    const char *story =
        arena_format(arena, "%s %s %s", setting->name, ini_op_text(entry->op), entry->value);
    if (index && entry->op == INI_SET)
        story = arena_format(arena, "%s; overrides %s", story,
                             origin_text(arena, lines[index - 1].entry->origin));
    for (size_t later = index + 1; later < setting->lines.count; later++)
        if (lines[later].entry->op == INI_SET)
            return arena_format(arena, "%s; overridden by %s", story,
                                origin_text(arena, lines[later].entry->origin));
    return story;
}

static bool is_defined_by(const Listing *listing, const Section *section, const Source *mod) {
    return section->defined && *section->name &&
           setting_mod(listing->reloader, section->origin) == mod;
}

/* Whether a key is in a section of the mod's own, and nobody else has had a say in it. */
static bool is_private_to(const Listing *listing, const Setting *setting, const Source *mod) {
    EACH (line, setting->lines)
        if (line->section == setting->section &&
            setting_mod(listing->reloader, line->entry->origin) != mod)
            return false;
    return setting->section && is_defined_by(listing, setting->section, mod);
}

/* The sections that a mod defines, and the keys that it sets in those of others. */
static void add_content(Listing *listing, const Catalog *catalog, const Source *mod) {
    Arena *arena = listing->arena;
    Words defined = {0};
    Words set = {0};
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION)
        EACH (section, type->sections)
            if (mod && is_defined_by(listing, *section, mod))
                VEC_PUSH_IN(arena, defined,
                            arena_format(arena, "[%s %s]", type->decl.name, (*section)->name));
    EACH (setting, listing->settings) {
        if (!mod || is_private_to(listing, setting, mod))
            continue;
        for (size_t i = 0; i < setting->lines.count; i++) {
            const SettingLine *line = &setting->lines.items[i];
            if (line->section == setting->section &&
                setting_mod(listing->reloader, line->entry->origin) == mod)
                VEC_PUSH_IN(arena, set, line_story(listing, setting, i));
        }
    }
    add_group(listing, "defines", &defined);
    EACH (story, set)
        text_format(&listing->text, "    %-11s %s\n", "sets", *story);
    if (set.count)
        text_json_list(&listing->json, "sets", &set);
}

/* The declarations that it takes over from other plugins, or the whole of a bundled one. */
static void add_replacements(Listing *listing, const Catalog *catalog, const Build *build) {
    Arena *arena = listing->arena;
    Words replaced = {0};
    const char *bundled = arena_format(
        arena, "%s/%s.so", listing->reloader->options.bundled_plugins, build->manifest.name);
    if (setting_mod(listing->reloader, (Origin){build->file, 0}) && file_exists(bundled) &&
        !same(bundled, build->file))
        VEC_PUSH_IN(arena, replaced, bundled);
    /* Any number of plugins may name the same cue. */
    EACH (each, catalog->replacements)
        if (each->space != SPACE_CUE && is_of(each->winner, build))
            VEC_PUSH_IN(
                arena, replaced,
                arena_format(arena, "%s %s of %s", space_name(each->space), each->loser->name,
                             each->loser->plugin ? each->loser->plugin->decl.name
                                                 : origin_text(arena, each->loser->origin)));
    add_group(listing, "replaces", &replaced);
}

/* In the order of their layers. */
static void add_ini_mods(Listing *listing, const Catalog *catalog) {
    text_add(&listing->json, "],\"files\":[");
    EACH (layer, catalog->content->mod_layers) {
        const Source *source = setting_mod(listing->reloader, (Origin){layer->file, 0});
        if (source->accepted->build)
            continue;
        const Manifest *manifest = source->accepted->manifest;
        text_add(&listing->json, ends_with(text_string(&listing->json), "[") ? "{" : ",{");
        text_json_member(&listing->json, "file", source->path);
        if (manifest) {
            text_format(&listing->text, "%s %s%s(%s)\n", layer->mod, manifest->version,
                        *manifest->version ? " " : "", source->path);
            text_json_member(&listing->json, "name", layer->mod);
            text_json_member(&listing->json, "version", manifest->version);
        } else {
            text_format(&listing->text, "%s\n", source->path);
        }
        add_content(listing, catalog, source);
        text_add(&listing->json, "}");
    }
}

static int list_mods(Options *options, Session *session) {
    Reloader *reloader = &session->game->reloader;
    Catalog *catalog = session->match->state->catalog;
    Listing listing = {.arena = &options->arena,
                       .reloader = reloader,
                       .settings = settings_list(catalog, &options->arena)};
    text_add(&listing.json, "{\"ok\":true,\"value\":{\"plugins\":[");
    EACH (each, reloader->builds) {
        const Build *build = *each;
        text_format(&listing.text, "%s %s (%s)\n", build->manifest.name, build->manifest.version,
                    build->file);
        text_add(&listing.json, each == reloader->builds.items ? "{" : ",{");
        text_json_member(&listing.json, "name", build->manifest.name);
        text_json_member(&listing.json, "version", build->manifest.version);
        text_json_member(&listing.json, "file", build->file);
        text_add(&listing.json, ",\"declares\":{");
        add_declarations(&listing, &options->arena, catalog, build);
        text_add(&listing.json, "}");
        add_replacements(&listing, catalog, build);
        add_content(&listing, catalog, setting_mod(reloader, (Origin){build->file, 0}));
        text_add(&listing.json, "}");
    }
    add_ini_mods(&listing, catalog);
    text_add(&listing.json, "],\"refused\":[");
    EACH (source, reloader->sources) {
        if (!(*source)->refusal)
            continue;
        const bool names_it = source_is_named_by(*source, (*source)->refusal);
        text_format(&listing.text, "refused %s%s%s\n", names_it ? "" : (*source)->path,
                    names_it ? "" : ": ", (*source)->refusal);
        text_add(&listing.json, ends_with(text_string(&listing.json), "[") ? "{" : ",{");
        text_json_member(&listing.json, "file", (*source)->path);
        text_json_member(&listing.json, "reason", (*source)->refusal);
        text_add(&listing.json, "}");
    }
    Words warnings = {0};
    EACH (notice, *reloader->notices)
        if (!notice->bad) /* the refusals are listed already */
            VEC_PUSH_IN(listing.arena, warnings, notice->text);
    EACH (setting, listing.settings)
        setting_warnings(reloader, setting, listing.arena, &warnings);
    Words off = {0};
    EACH (source, reloader->sources)
        if ((*source)->off)
            VEC_PUSH_IN(listing.arena, off, (*source)->path);
    EACH (path, off)
        text_format(&listing.text, "off %s\n", *path);
    text_add(&listing.json, "]");
    text_json_list(&listing.json, "off", &off);
    text_add(&listing.json, "}");
    text_json_list(&listing.json, "warnings", &warnings);
    text_add(&listing.json, "}\n");
    const Text *chosen = session->json ? &listing.json : &listing.text;
    print_line(session->out, "%.*s", (int)GREATER(chosen->count, 1) - 1, text_string(chosen));
    fflush(session->out);
    for (size_t i = 0; !session->json && i < warnings.count; i++)
        print_line(stderr, "%s", warnings.items[i]);
    notices_clear(reloader->notices);
    VEC_FREE(listing.text);
    VEC_FREE(listing.json);
    return EXIT_FINE;
}

int cli_mods(Options *options) {
    return with_match(options, options->arguments.items[0], list_mods);
}
