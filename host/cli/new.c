/* turnwise new: a copy of a folder of templates, with each @NAME@ in them filled in. */
#include "cli/cli.h"
#include "os/file.h"

#include <errno.h>

enum { LONGEST_NEW_NAME = 64 };

typedef struct Draft {
    const char *path, *text;
} Draft;

typedef VEC(Draft) Drafts;

static const struct {
    const char *sort, *next;
} templates[] = {
    {"plugin", "Play it, and have it compiled whenever you save:\n"
               "  turnwise play dungeon --mods @NAME@ --dev\n"
               "Or build it into one file, for any mods folder:\n  turnwise build @NAME@\n"},
    {"game", "Play it, and edit it meanwhile:\n  turnwise play @NAME@\n"
             "Test it:\n  turnwise run @NAME@ @NAME@/test.tw\n"},
};

int tell_written(const Options *options, const char *path, const char *next) {
    Text json = {0};
    text_json(&json, path);
    if (options->json)
        printf("{\"ok\":true,\"value\":%s}\n", text_string(&json));
    else
        printf("wrote %s\n%s", path, next);
    VEC_FREE(json);
    return EXIT_FINE;
}

static const char *filled(Arena *arena, const char *text, const char *mark, const char *name) {
    const char *at = strstr(text, mark);
    return !at ? arena_string(arena, text)
               : arena_format(arena, "%.*s%s%s", (int)(at - text), text, name,
                              filled(arena, at + strlen(mark), mark, name));
}

static Drafts read_drafts(Arena *arena, const char *sort, const char *name, Report *report) {
    const char *folder = path_join(arena, own_folder(arena, OWN_TEMPLATES), sort);
    const Words files = folder_list(arena, folder, "");
    Drafts drafts = {0};
    if (!files.count)
        report_add(report, (Origin){folder, 0}, "holds no templates; install Turnwise again");
    EACH (file, files) {
        Text text = {0};
        const char *path = path_join(arena, name, filled(arena, path_name(*file), "NAME", name));
        if (path_is_taken(path))
            report_add(report, (Origin){path, 0},
                       "exists, and was left alone; choose another name");
        else if (file_read(*file, &text, report))
            VEC_PUSH_IN(arena, drafts,
                        (Draft){path, filled(arena, text_string(&text), "@NAME@", name)});
        VEC_FREE(text);
    }
    return drafts;
}

/* All or none. */
static bool write_drafts(const Drafts *drafts, const char *folder, Report *report) {
    if (!folder_create(folder, false) && !folder_exists(folder))
        return report_add(report, (Origin){folder, 0}, "cannot be made: %s", strerror(errno));
    EACH (draft, *drafts) {
        if (file_create(draft->path, draft->text, strlen(draft->text), report))
            continue;
        for (const Draft *written = drafts->items; written < draft; written++)
            file_remove(written->path);
        return false;
    }
    return true;
}

int cli_new(Options *options) {
    Arena *arena = &options->arena;
    const char *sort = options->arguments.items[0];
    const char *name = options->arguments.items[1];
    const char *next = NULL;
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        next = same(templates[i].sort, sort) ? templates[i].next : next;
    if (!next)
        return program_error("write: turnwise new plugin NAME, or turnwise new game NAME");
    if (!is_identifier(name) || strlen(name) > LONGEST_NEW_NAME)
        return program_error("'%s' cannot name a %s; use up to %d letters, digits, '_' and '-', "
                             "starting with a letter",
                             name, sort, LONGEST_NEW_NAME);
    Report report = {0};
    const Drafts drafts = read_drafts(arena, sort, name, &report);
    if (report.count || !write_drafts(&drafts, name, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    const char *chief = same(sort, "game") ? "game.ini" : arena_format(arena, "%s.c", name);
    return tell_written(options, path_join(arena, name, chief),
                        filled(arena, next, "@NAME@", name));
}
