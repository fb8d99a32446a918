/* turnwise new */
#include "cli/subcommands.h"
#include "mods/copy_game.h"
#include "mods/find/find_game.h"
#include "mods/template.h"
#include "os/file.h"

enum { LONGEST_NEW_NAME = 64 };

typedef struct Scaffold {
    const char *templates, *main_file, *next_steps;
} Scaffold;

static const Scaffold c_plugin = {
    "plugin", "@NAME@.c",
    "Play it, and have it compiled whenever you save:\n"
    "  turnwise play dungeon --mods @NAME@ --dev\n"
    "Or build it into one file, for any mods folder:\n  turnwise build @NAME@\n"};
static const Scaffold lua_plugin = {
    "plugin_lua", "@NAME@.lua",
    "Play it, and edit it meanwhile:\n  turnwise play dungeon --mods @NAME@\n"
    "That one file is the whole mod, for any mods folder.\n"};
static const Scaffold game = {"game", "game.ini",
                              "Play it, and edit it meanwhile:\n  turnwise play @NAME@\n"
                              "Test it:\n  turnwise run @NAME@ @NAME@/test.tw\n"};

static int new_from_bundled(Options *options, const char *name, Report *report) {
    Arena *arena = &options->arena;
    const char *original = bundled_game(arena, options->from);
    if (!original) {
        const Words names = bundled_games(arena);
        return program_error("no bundled game is called '%s'; give --from one of: %s",
                             options->from, words_joined(arena, &names));
    }
    if (!copy_game(arena, original, name, report))
        return EXIT_UNUSABLE;
    return print_written(
        options, path_join(arena, name, "game.ini"),
        arena_format(arena, "Play it, and edit it meanwhile:\n  turnwise play %s\n", name));
}

int cli_new(Options *options, Report *report) {
    Arena *arena = &options->arena;
    const char *sort = options->arguments.items[0];
    const char *name = options->arguments.items[1];
    const Scaffold *scaffold = same(sort, "game") ? &game : options->lua ? &lua_plugin : &c_plugin;
    if (same(sort, "plugin") ? options->from != NULL : !same(sort, "game") || options->lua)
        return program_error(
            "write: turnwise new plugin NAME [--lua], or turnwise new game NAME [--from GAME]");
    if (!is_identifier(name) || strlen(name) > LONGEST_NEW_NAME)
        return program_error("'%s' cannot name a %s; use up to %d letters, digits, '_' and '-', "
                             "starting with a letter",
                             name, sort, LONGEST_NEW_NAME);
    if (options->from)
        return new_from_bundled(options, name, report);
    if (!template_copy(arena, scaffold->templates, name, report))
        return EXIT_UNUSABLE;
    const char *main_file = template_fill(arena, scaffold->main_file, "@NAME@", name);
    return print_written(options, path_join(arena, name, main_file),
                         template_fill(arena, scaffold->next_steps, "@NAME@", name));
}
