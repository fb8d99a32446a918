/* turnwise new */
#include "cli/subcommands.h"
#include "mods/template.h"
#include "os/file.h"

enum { LONGEST_NEW_NAME = 64 };

static const char after_plugin[] =
    "Play it, and have it compiled whenever you save:\n"
    "  turnwise play dungeon --mods @NAME@ --dev\n"
    "Or build it into one file, for any mods folder:\n  turnwise build @NAME@\n";
static const char after_game[] = "Play it, and edit it meanwhile:\n  turnwise play @NAME@\n"
                                 "Test it:\n  turnwise run @NAME@ @NAME@/test.tw\n";

int cli_new(Options *options, Report *report) {
    Arena *arena = &options->arena;
    const char *sort = options->arguments.items[0];
    const char *name = options->arguments.items[1];
    const char *next = same(sort, "plugin") ? after_plugin : same(sort, "game") ? after_game : NULL;
    if (!next)
        return program_error("write: turnwise new plugin NAME, or turnwise new game NAME");
    if (!is_identifier(name) || strlen(name) > LONGEST_NEW_NAME)
        return program_error("'%s' cannot name a %s; use up to %d letters, digits, '_' and '-', "
                             "starting with a letter",
                             name, sort, LONGEST_NEW_NAME);
    if (!template_copy(arena, sort, name, report))
        return EXIT_UNUSABLE;
    const char *main_file = same(sort, "game") ? "game.ini" : arena_format(arena, "%s.c", name);
    return print_written(options, path_join(arena, name, main_file),
                         template_fill(arena, next, "@NAME@", name));
}
