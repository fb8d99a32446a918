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

/* With a `source`, all its entries are taken as that file's. */
static bool add_file(Template *template, const Catalog *catalog, const char *path,
                     const char *source, Report *report) {
    PoFile po;
    if (!po_read(path, template->arena, &po, report))
        return false;
    EACH (entry, po.entries) {
        const Translation *found = &entry->translation;
        EACH (place, entry->places)
            if (source || is_in_use(catalog, template->arena, *place))
                template_add(template,
                             (TemplateEntry){found->source, found->plural_source,
                                             source ? arena_format(template->arena, "%s%s", source,
                                                                   strrchr(*place, ':'))
                                                    : path_name(*place),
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

/* Whether a reason that starts here is one text or format, as far as its line shows. */
static bool is_listable(const char *reason) {
    const char *start = reason + strspn(reason, "(");
    const char *joined = strstr(reason, " .. ");
    if (after_prefix(start, "tw.words") || after_prefix(start, "tw.plural"))
        return true;
    return *start && strchr("\"'[", *start) && !(joined && joined < strchrnul(reason, '\n'));
}

/* A script refuses with `return false, "the reason"`, which is no call for xgettext to find. So
 * that gets a copy, with a mark before each reason. */
static bool write_marked(Template *template, const char *path, const char *copy, Report *report) {
    static const char refusal[] = "return false,";
    CLEANUP(vec_free) Text script = {0};
    CLEANUP(vec_free) Text marked = {0};
    if (!file_read_text(path, &script, report))
        return false;
    const char *rest = text_string(&script);
    for (const char *found; (found = strstr(rest, refusal));) {
        const char *reason = found + strlen(refusal);
        reason += strspn(reason, " \t\n");
        text_bytes(&marked, rest, (size_t)(reason - rest));
        rest =
            after_prefix(reason, "string.format") ? after_prefix(reason, "string.format") : reason;
        text_add(&marked, after_prefix(rest, "tw.") ? "" : "tw.words ");
        if (is_listable(rest))
            continue;
        int line = 1;
        for (const char *at = script.items; at < found; at++)
            line += *at == '\n';
        words_format(template->arena, &template->remarks,
                     "%s:%d: this refusal is not one text or format, so it may be missing; mark "
                     "its words with tw.words",
                     path, line);
    }
    text_add(&marked, rest);
    return file_create(copy, text_string(&marked), marked.count, report);
}

static bool run_xgettext(Arena *arena, const char *source, const char *output, Report *report) {
    const char *log = arena_format(arena, "%s.log", output);
    Words command = split(arena, "xgettext " TURNWISE_XGETTEXT " -o", " ");
    VEC_PUSH_IN(arena, command, output);
    VEC_PUSH_IN(arena, command, source);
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

/* A script is read from a copy, whose entries then get the script's own name. */
static bool add_source(Template *template, const OpenGame *game, const char *path, uint64_t number,
                       Report *report) {
    Arena *arena = template->arena;
    const bool is_script = ends_with(path, ".lua");
    const char *copy = build_store_path(game->reloader.store, arena, number, "marked.lua");
    const char *found = build_store_path(game->reloader.store, arena, number, "pot");
    return (!is_script || write_marked(template, path, copy, report)) &&
           run_xgettext(arena, is_script ? copy : path, found, report) &&
           add_file(template, game->match.state->catalog, found, path_name(path), report);
}

bool template_add_code(Template *template, const OpenGame *game, Report *report) {
    Arena *arena = template->arena;
    const Words sources = own_sources(arena, &game->options.reloader);
    for (size_t i = 0; i < sources.count; i++)
        if (!add_source(template, game, sources.items[i], i, report))
            return false;
    return add_file(template, game->match.state->catalog,
                    path_join(arena, own_folder(arena, OWN_DATA), "turnwise.pot"), NULL, report);
}
