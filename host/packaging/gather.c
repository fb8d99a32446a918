/* Finding what a game reads, by loading it. Nothing else is shipped, so nothing private is. */
#include "mods/find/own_folders.h"
#include "mods/load/own_libraries.h"
#include "mods/template.h"
#include "open_game/art_files.h"
#include "os/po_file.h"
#include "packaging/destination.h"
#include "packaging/shipment.h"

static ShippedFile *add(Shipment *s, const char *source) {
    VEC_PUSH_IN(s->arena, s->files, (ShippedFile){.source = arena_string(s->arena, source)});
    return &s->files.items[s->files.count - 1];
}

static Text as_bytes(const char *text) { return (Text){(char *)text, text ? strlen(text) : 0, 0}; }

static const char *own_plugins(const Shipment *s) {
    return path_join(s->arena, s->folder, "plugins");
}

static void add_for_web(Shipment *s, const Build *build, const Mods *sources) {
    const char *name = build->manifest.name;
    EACH (mod, *sources) {
        if (!mod->code.count || !same(mod->name, name))
            continue;
        const char *output = compile_into_store(s->store, mod, true, s->arena, s->report);
        add(s, arena_format(s->arena, "%s/%s.wasm", own_plugins(s), name))->bytes =
            file_contents(s->arena, output, NULL);
        return;
    }
    report_add(s->report, (Origin){build->file, 0},
               "cannot run on the web; put its C beside it, as %s.c or in %s/", name, name);
}

static void add_native(Shipment *s, const Version *version) {
    const Build *build = version->build;
    add(s, arena_format(s->arena, "%s/%s.so", own_plugins(s), build->manifest.name))->bytes =
        file_contents(s->arena, build->file, s->report);
    const EmbeddedFiles libraries = own_libraries_in(&version->bytes, s->arena);
    EACH (library, libraries)
        add(s, arena_format(s->arena, "%s/lib/%s", own_plugins(s), path_name(library->name)))
            ->bytes = (Text){arena_copy(s->arena, library->bytes, library->size), library->size, 0};
}

/* Adds the game's INI files and plugins. `code` gets the bytes of the plugins. */
static void add_loaded(Shipment *s, const Reloader *reloader, const Mods *sources, Text *code) {
    EACH (each, reloader->files) {
        const Version *version = (*each)->accepted;
        if (!version ||
            same(path_folder(s->arena, (*each)->path), reloader->options.bundled_plugins))
            continue;
        const Build *build = version->build;
        if (build)
            text_bytes(code, version->bytes.items, version->bytes.count);
        if (!build)
            add(s, (*each)->path)->names_paths = true;
        else if (build->script)
            EACH (file, build->script->files)
                add(s, *file)->names_paths = true;
        else if (s->for_web)
            add_for_web(s, build, sources);
        else
            add_native(s, version);
    }
}

static void add_art(Shipment *s, const Catalog *catalog) {
    const Words paths = art_files(catalog, s->arena, s->report);
    EACH (path, paths)
        add(s, *path);
    const Theme *theme = &catalog_content(catalog)->theme;
    const char *const lists[] = {theme->font, theme->title_font};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const Words families = split(s->arena, lists[i], ",");
        if (families.count) /* the others only stand in for the first */
            words_add_new(s->arena, &s->font_families, families.items[0]);
    }
}

/* A map's paths are in its hash, so they cannot be replaced. */
static bool is_relative(Shipment *s, const char *map, const char *name) {
    return *name != '/' || report_add(s->report, (Origin){map, 0},
                                      "names %s by an absolute path, which players will not have; "
                                      "give the path from the map's folder",
                                      name);
}

/* Adds the map of the level in play. If its format does not list its images, `code` gets it. */
static void add_map(Shipment *s, OpenGame *game, Text *code) {
    const Setup *setup = &game->match.state->setup;
    Engine *engine = match_engine(&game->match);
    const char *map = setup->map_path, *folder = path_folder(s->arena, map);
    MapFiles files = {0};
    if (!map_list_files(engine, setup->map_format,
                        (tw_map){.number = 1, .path = map, .text = setup->map_text},
                        setup->map_files, s->arena, &files))
        report_add(s->report, (Origin){map, 0}, "%s", text_string(&engine->reason));
    EACH (text, files.texts) {
        if (text->name && !is_relative(s, map, text->name))
            continue;
        ShippedFile *file = add(s, text->name ? path_join(s->arena, folder, text->name) : map);
        file->bytes = as_bytes(s->for_web ? text->for_web : NULL);
        file->from_game = true;
    }
    const Loader *loader = &game->match.loader;
    EACH (image, files.images) {
        const char *path = **image && is_relative(s, map, *image)
                               ? loader->find_image(loader->data, *image, s->arena, s->report)
                               : NULL;
        if (path && file_require(path, (Origin){map, 0}, s->report))
            add(s, path);
    }
    if (!files.knows_images)
        text_add(code, setup->map_text);
}

/* Starts one level for each map that the game has, and those with none, which may lack one. */
static void add_maps(Shipment *s, OpenGame *game, Text *code) {
    VEC(int32_t) levels = {0};
    int32_t last = 1;
    VEC_PUSH_IN(s->arena, levels, 1);
    EACH (level, catalog_content(game->match.state->catalog)->levels)
        last = GREATER(last, level->number);
    EACH (level, catalog_content(game->match.state->catalog)->levels) {
        VEC_PUSH_IN(s->arena, levels, level->number);
        if (level->number < last) /* the next may have no section, and so the game's map */
            VEC_PUSH_IN(s->arena, levels, level->number + 1);
    }
    Words seen = {0};
    EACH (level, levels) {
        const char *map = game_map_path(game, game->match.state->catalog, *level, s->arena);
        if (map && !words_add_new(s->arena, &seen, map))
            continue;
        if ((*level == 1 || game_restart(game, *level, 0, s->report)) && map)
            add_map(s, game, code);
    }
}

/* Code may put together the name of any image, so a suffix in it brings all that have the suffix.
 */
static void add_images_of_code(Shipment *s, const Text *code) {
    static const char *const suffixes[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"};
    for (size_t i = 0; code->count && i < COUNT_OF(suffixes); i++) {
        if (!memmem(code->items, code->count, suffixes[i], strlen(suffixes[i])))
            continue;
        const Words names = folder_walk(s->arena, s->folder, is_authors_folder);
        EACH (name, names)
            if (ends_with(*name, suffixes[i]) && *path_name(*name) != '.')
                add(s, path_join(s->arena, s->folder, *name));
    }
}

/* The lines that say where each word is in the source would name the author's folders. */
static Text without_places(Shipment *s, const char *path) {
    CLEANUP(vec_free) Text text = {0};
    Text kept = {0};
    file_read_text(path, &text, s->report);
    for (const char *line = text_string(&text); *line; line += strcspn(line, "\n") + 1)
        if (!after_prefix(line, "#:"))
            text_bytes(&kept, line, strcspn(line, "\n") + 1);
    return as_bytes(arena_take_text(s->arena, &kept));
}

static void add_catalogs(Shipment *s, const char *home, bool bundled) {
    const Words paths = folder_list(s->arena, path_join(s->arena, home, "locale"), ".po");
    EACH (path, paths) {
        PoFile po;
        if (!po_read(*path, s->arena, &po, s->report))
            continue;
        ShippedFile *file = add(s, *path);
        file->bytes = s->for_web ? po_pack(&po, s->arena) : without_places(s, *path);
        file->place = bundled ? path_join(s->arena, "games/locale", path_name(*path)) : NULL;
    }
}

/* All of them, since a mod may need any. */
static void add_bundled_plugins(Shipment *s) {
    const char *folder = s->for_web ? path_join(s->arena, own_folder(s->arena, OWN_WEB), "plugins")
                                    : own_folder(s->arena, OWN_PLUGINS);
    const Words paths = folder_list(s->arena, folder, s->for_web ? ".wasm" : ".so");
    EACH (path, paths)
        add(s, *path)->place = path_join(s->arena, "plugins", path_name(*path));
}

static void add_game(Shipment *s, OpenGame *game, const Mods *sources) {
    const Catalog *catalog = game->match.state->catalog;
    const char *title = catalog_content(catalog)->title;
    CLEANUP(vec_free) Text code = {0};
    s->title = arena_string(s->arena, title && *title ? title : s->name);
    add_loaded(s, &game->reloader, sources, &code);
    add_art(s, catalog);
    add_maps(s, game, &code);
    add_images_of_code(s, &code);
    game_check_catalogs(game, s->report);
    if (!s->report->count)
        add_catalogs(s, s->folder, false);
    add_catalogs(s, own_folder(s->arena, OWN_GAMES), true);
    add_bundled_plugins(s);
}

/* The id as a folder's name. What follows " / " is left out, so the id that game_lasting_id makes
 * up gives the name of the game's folder, whether or not the author has since written it down. */
static const char *lasting_name(Arena *arena, const char *id) {
    const char *end = strstr(id, " / ");
    const char *name =
        template_fill(arena, end ? arena_slice(arena, id, (size_t)(end - id)) : id, "/", "_");
    return same(name, ".") || same(name, "..") ? arena_format(arena, "_%s", name) : name;
}

/* A plugin that was compiled just now is in the store, which is gone when the errors are read. */
static void name_plugins_as_own(Shipment *s) {
    const char *errors =
        template_fill(s->arena, report_text(s->report), s->store->folder, own_plugins(s));
    text_cut(&s->report->text, 0);
    text_add(&s->report->text, errors);
}

bool shipment_gather(Shipment *s, MatchOptions *wanted) {
    ReloaderOptions *reloader = &wanted->reloader;
    const char *real = path_real(s->arena, path_folder(s->arena, reloader->game_file));
    s->name = wanted->game;
    s->id = game_lasting_id(wanted, s->arena);
    s->lasting_name = lasting_name(s->arena, s->id);
    if (!wanted->game_id)
        VEC_PUSH_IN(s->arena, s->warnings,
                    arena_format(s->arena,
                                 "the game has no id, so players lose their saves if its folder or "
                                 "title changes; to keep them, put this under [game]: id = %s",
                                 s->id));
    s->folder = path_join(s->arena, real, ".");
    reloader->game_file = path_join(s->arena, s->folder, path_name(reloader->game_file));
    reloader->fresh_plugins = s->store->folder;
    add(s, reloader->game_file)->names_paths = true;
    const Mods sources = mods_in(&(ModFinder){.arena = s->arena}, own_plugins(s));
    if (!reloader->refuses_native)
        compile_stale_plugins(s->store, own_plugins(s), s->arena, s->report);
    if (s->report->count)
        return false;
    OpenGame game;
    game_init(&game, wanted, s->store);
    if (game_open(&game, s->report))
        add_game(s, &game, &sources);
    game_close(&game);
    name_plugins_as_own(s);
    return !s->report->count;
}
