/* turnwise mods */
#include "cli/subcommands.h"
#include "mods/load/script.h"
#include "mods/summary.h"

typedef struct Listing {
    Text text, json;
    Summary summary;
} Listing;

/* Moves the summary's groups into the listing. */
static void add_groups(Listing *listing) {
    EACH (group, listing->summary.groups) {
        const bool line_each = same(group->label, "sets");
        for (size_t i = 0; i < (line_each ? group->items.count : 1); i++)
            text_format(&listing->text, "    %-11s %s\n", group->label,
                        line_each ? group->items.items[i]
                                  : words_joined(listing->summary.arena, &group->items));
        json_strings(&listing->json, group->label, &group->items);
    }
    listing->summary.groups.count = 0;
}

static void add_plugin(Listing *listing, const Build *build) {
    Summary *summary = &listing->summary;
    const bool sandboxed = script_is_sandboxed(build, &summary->reloader->builds);
    text_format(&listing->text, "%s %s (%s)%s\n", build->manifest.name, build->manifest.version,
                build->file, sandboxed ? " sandboxed" : "");
    json_object(&listing->json, NULL);
    json_string(&listing->json, "name", build->manifest.name);
    json_string(&listing->json, "version", build->manifest.version);
    json_string(&listing->json, "file", build->file);
    json_bool(&listing->json, "sandboxed", sandboxed);
    json_object(&listing->json, "declares");
    summarise_declarations(summary, build);
    add_groups(listing);
    json_object_end(&listing->json);
    summarise_replacements(summary, build);
    summarise_content(summary, setting_mod(summary->reloader, (Origin){build->file, 0}));
    add_groups(listing);
    json_object_end(&listing->json);
}

/* In the order of their layers. */
static void add_ini_mods(Listing *listing, const Catalog *catalog) {
    json_array(&listing->json, "files");
    EACH (layer, catalog_content(catalog)->mod_layers) {
        const WatchedFile *source =
            setting_mod(listing->summary.reloader, (Origin){layer->file, 0});
        if (source->accepted->build)
            continue;
        const Manifest *manifest = source->accepted->manifest;
        json_object(&listing->json, NULL);
        json_string(&listing->json, "file", source->path);
        if (manifest) {
            text_format(&listing->text, "%s %s%s(%s)\n", layer->mod, manifest->version,
                        *manifest->version ? " " : "", source->path);
            json_string(&listing->json, "name", layer->mod);
            json_string(&listing->json, "version", manifest->version);
        } else {
            text_format(&listing->text, "%s\n", source->path);
        }
        summarise_content(&listing->summary, source);
        add_groups(listing);
        json_object_end(&listing->json);
    }
    json_array_end(&listing->json);
}

static int list_mods(Options *options, Session *session) {
    Reloader *reloader = &session->game->reloader;
    Catalog *catalog = session->match->state->catalog;
    Arena *arena = &options->arena;
    Listing listing = {.summary = {.arena = arena,
                                   .reloader = reloader,
                                   .catalog = catalog,
                                   .settings = settings_list(catalog, arena)}};
    json_object(answer_begin(&listing.json), "value");
    json_array(&listing.json, "plugins");
    EACH (build, reloader->builds)
        add_plugin(&listing, *build);
    json_array_end(&listing.json);
    add_ini_mods(&listing, catalog);
    json_array(&listing.json, "refused");
    EACH (source, reloader->files) {
        if (!(*source)->refusal)
            continue;
        const bool names_it = watched_is_named_by(*source, (*source)->refusal);
        text_format(&listing.text, "refused %s%s%s\n", names_it ? "" : (*source)->path,
                    names_it ? "" : ": ", (*source)->refusal);
        json_object(&listing.json, NULL);
        json_string(&listing.json, "file", (*source)->path);
        json_string(&listing.json, "reason", (*source)->refusal);
        json_object_end(&listing.json);
    }
    json_array_end(&listing.json);
    Words warnings = {0};
    EACH (notice, *reloader->notices)
        if (!notice->bad) /* the refusals are listed already */
            VEC_PUSH_IN(arena, warnings, notice->text);
    EACH (setting, listing.summary.settings)
        setting_warnings(reloader, setting, arena, &warnings);
    Words off = {0};
    EACH (source, reloader->files)
        if ((*source)->off)
            VEC_PUSH_IN(arena, off, (*source)->path);
    EACH (path, off)
        text_format(&listing.text, "off %s\n", *path);
    json_strings(&listing.json, "off", &off);
    json_object_end(&listing.json);
    print_answer(session, session->json ? &listing.json : &listing.text, &warnings);
    notices_clear(reloader->notices);
    VEC_FREE(listing.text);
    VEC_FREE(listing.json);
    return EXIT_FINE;
}

int cli_mods(Options *options, Report *report) { return with_match(options, list_mods, report); }
