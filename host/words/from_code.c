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
                                             .is_name = same(found->source, "something"),
                                             .is_own = source});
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

/* Where the second value of a `return` starts, given its first; or null if it has only one. */
static const char *second_value(const char *at) {
    int quote = 0;
    for (int depth = 0; *at && depth >= 0; at++) {
        const bool goes_on = !strncmp(at - 4, " and", 4) || !strncmp(at - 3, " or", 3);
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote || *at == '"' || *at == '\'')
            quote = !quote ? *at : *at == quote || *at == '\n' ? '\0' : quote;
        else if (!depth && *at == ',')
            return at + 1 + strspn(at + 1, " \t\n");
        else if (!depth && *at == '\n' && !goes_on &&
                 !after_word(at + strspn(at, " \t\n"), "and") &&
                 !after_word(at + strspn(at, " \t\n"), "or"))
            break;
        else
            depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    return NULL;
}

static void remark_on_refusal(Template *template, const char *path, const char *script,
                              const char *reason) {
    int line = 1;
    for (; script < reason; script++)
        line += *script == '\n';
    words_format(template->arena, &template->remarks,
                 "%s:%d: this refusal is not one text or format, so it may be missing; mark its "
                 "words with tw.words",
                 path, line);
}

void template_mark_refusals(Text *out, Template *template, const char *path, const char *script) {
    const char *copied = script;
    for (const char *at = copied; (at = strstr(at, "return "));) {
        at += strlen("return ");
        const char *reason = second_value(at);
        if (!reason || reason < copied || after_prefix(reason, "tw."))
            continue;
        const char *format = after_prefix(reason, "string.format");
        const char *text = format ? format : reason;
        const char *start = text + strspn(text, "(");
        const char *joined = strstr(text, " .. ");
        const bool is_text = *start && strchr("\"'[", *start);
        if (is_text ? joined && joined < strchrnul(text, '\n') : after_prefix(at, "false,") != NULL)
            remark_on_refusal(template, path, script, reason);
        if (is_text) {
            text_format(out, "%.*stw.words ", (int)(reason - copied), copied);
            copied = text;
        }
    }
    text_add(out, copied);
}

static bool write_marked(Template *template, const char *path, const char *copy, Report *report) {
    CLEANUP(vec_free) Text script = {0};
    CLEANUP(vec_free) Text marked = {0};
    if (!file_read_text(path, &script, report))
        return false;
    template_mark_refusals(&marked, template, path, text_string(&script));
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
