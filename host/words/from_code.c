/* The words that are marked in code. xgettext finds them: for the host and the bundled plugins when
 * the host is built, and for a game's and a mod's own sources now. */
#include "mods/find/own_folders.h"
#include "os/po_file.h"
#include "words/template.h"

/* A place in a bundled plugin is "plugins/GROUP/NAME/FILE:LINE". */
static bool is_in_use(const Catalog *catalog, Arena *arena, const char *place) {
    const Words names = split(arena, place, "/");
    return names.count < 4 || !same(names.items[0], "plugins") ||
           catalog_find(catalog, SPACE_PLUGIN, names.items[2]);
}

static bool add_file(Template *template, const Catalog *catalog, const char *path, Report *report) {
    PoFile po;
    if (!po_read(path, template->arena, &po, report))
        return false;
    EACH (entry, po.entries) {
        const Translation *found = &entry->translation;
        EACH (place, entry->places)
            if (is_in_use(catalog, template->arena, *place))
                template_add(template,
                             (TemplateEntry){found->source, found->plural_source, path_name(*place),
                                             .is_name = same(found->source, "something")});
    }
    return true;
}

static void add_sources(Arena *arena, Words *sources, const char *folder, int depth) {
    const Words paths = folder_list(arena, folder, "");
    EACH (path, paths) {
        const char *suffix = strrchr(path_name(*path), '.');
        if (folder_exists(*path) && depth)
            add_sources(arena, sources, *path, depth - 1);
        else if (suffix && is_among(suffix, " .c .h .cc .cpp .lua ") && file_exists(*path))
            words_add_new(arena, sources, path_real(arena, *path));
    }
}

static Words own_sources(Arena *arena, const ReloaderOptions *options) {
    enum { DEEPEST = 4 };
    Words sources = {0};
    add_sources(arena, &sources,
                path_join(arena, path_folder(arena, options->game_file), "plugins"), DEEPEST);
    if (options->user_mods)
        add_sources(arena, &sources, options->user_mods, DEEPEST);
    EACH (folder, options->mod_folders)
        add_sources(arena, &sources, *folder, DEEPEST);
    return sources;
}

/* A script refuses with `return false, "the reason"`, which is no call for xgettext to find. */
static void add_lua_refusals(Template *template, const char *path) {
    CLEANUP(vec_free) Text text = {0};
    CLEANUP(report_free) Report report = {0};
    if (!ends_with(path, ".lua") || !file_read_text(path, &text, &report))
        return;
    for (const char *at = text_string(&text); (at = strstr(at, "false,"));) {
        at += strlen("false,");
        at += strspn(at, " \t\r\n(");
        const size_t length =
            *at == '"' || *at == '\'' ? strcspn(at + 1, (char[]){*at, '\\', '\n', 0}) : 0;
        if (length && at[1 + length] == *at)
            template_add(template, (TemplateEntry){arena_slice(template->arena, at + 1, length),
                                                   .place = path_name(path)});
    }
}

static bool run_xgettext(Arena *arena, const Words *sources, const char *output, Report *report) {
    const char *log = arena_format(arena, "%s.log", output);
    Words command = split(arena, "xgettext " TURNWISE_XGETTEXT " -o", " ");
    VEC_PUSH_IN(arena, command, output);
    VEC_APPEND_IN(arena, command, *sources);
    VEC_PUSH_IN(arena, command, NULL);
    CLEANUP(process_free) Process process = {0};
    if (!process_run(&process, command.items, log, "install gettext"))
        return report_add(report, NO_ORIGIN, "xgettext cannot be started: %s", strerror(errno));
    while (process_wait(&process, 1))
        continue;
    CLEANUP(vec_free) Text said = {0};
    return process.ending.succeeded || (file_read_text(log, &said, report) &&
                                        report_add(report, NO_ORIGIN, "%s", text_string(&said)));
}

bool template_add_code(Template *template, const OpenGame *game, Report *report) {
    Arena *arena = template->arena;
    const Catalog *catalog = game->match.state->catalog;
    const Words sources = own_sources(arena, &game->options.reloader);
    const char *found = build_store_path(game->reloader.store, arena, 0, "pot");
    EACH (source, sources)
        add_lua_refusals(template, *source);
    return (!sources.count || (run_xgettext(arena, &sources, found, report) &&
                               add_file(template, catalog, found, report))) &&
           add_file(template, catalog,
                    path_join(arena, own_folder(arena, OWN_DATA), "turnwise.pot"), report);
}
