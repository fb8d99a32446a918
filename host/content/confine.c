#include "content/confine.h"

#include "base/path.h"

static bool is_within(const Catalog *catalog, const char *path, const char *folder) {
    return catalog_content(catalog)->files->path_is_within(path, folder);
}

const char *mod_folder_at(const Catalog *catalog, Origin origin) {
    EACH (layer, catalog_content(catalog)->mod_layers)
        if (origin.file && same(layer->file, origin.file))
            return layer->folder;
    return NULL;
}

static bool report_outside(Catalog *catalog, const char *name) {
    return catalog_error(catalog, "'%s' leads outside the mod's folder; copy the file into it",
                         name);
}

bool confine_path(Catalog *catalog, const char *name, const char *path) {
    const char *folder = mod_folder_at(catalog, catalog->origin);
    return !folder || is_within(catalog, path, folder) || report_outside(catalog, name);
}

const char *section_map(Catalog *catalog, const Section *section) {
    Arena *arena = &catalog->arena;
    const char *name = section_text(catalog, section, "map");
    const char *folder = name ? mod_folder_at(catalog, catalog->origin) : NULL;
    if (!folder)
        return name;
    const char *game = catalog_content(catalog)->game_folder;
    const char *own = path_join(arena, folder, name);
    if (is_within(catalog, own, folder) && catalog_content(catalog)->files->file_exists(own))
        return catalog_content(catalog)->files->path_real(arena, own);
    if (!is_within(catalog, own, folder) || !is_within(catalog, path_join(arena, game, name), game))
        report_outside(catalog, name);
    return name;
}

bool map_may_name(const Catalog *catalog, const char *map, const char *path) {
    EACH (layer, catalog_content(catalog)->mod_layers)
        if (is_within(catalog, map, layer->folder) && !is_within(catalog, path, layer->folder))
            return false;
    return true;
}

static bool is_in_own_folder(const Catalog *catalog, const char *save, const char *path) {
    CLEANUP(arena_free) Arena arena = {0};
    bool inside = is_within(catalog, path, catalog_content(catalog)->game_folder) ||
                  (save && is_within(catalog, path, path_folder(&arena, save)));
    EACH (layer, catalog_content(catalog)->mod_layers)
        inside = inside || is_within(catalog, path, layer->folder);
    return inside;
}

bool map_may_show(const Catalog *catalog, const char *map, const char *image, const char *given,
                  const char *save) {
    return ((given && map && same(given, map)) || is_in_own_folder(catalog, save, image)) &&
           (!map || map_may_name(catalog, map, image));
}

bool command_names_file(const char *command) {
    CLEANUP(arena_free) Arena arena = {0};
    char *bare = arena_alloc(&arena, strlen(command) + 1);
    for (char *to = bare; *command; command++)
        if (*command != '"')
            *to++ = *command;
    const Words words = split(&arena, lower_case(bare), " \t\n|");
    /* A slot's name cannot lead out of the folder of saves, and the player is asked first. */
    if (after_prefix(bare, "view save") && !strpbrk(bare, "\n|"))
        return false;
    bool names = false;
    for (size_t i = 0; i + 1 < words.count; i++) {
        const char *before = i ? words.items[i - 1] : "";
        names |= (same(words.items[i], "save") && (i != 1 || !same(before, "use"))) ||
                 (same(words.items[i], "screenshot") && same(before, "view"));
    }
    return names;
}
