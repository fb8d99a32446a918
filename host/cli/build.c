/* turnwise build */
#include "cli/subcommands.h"
#include "mods/find/native_setting.h"
#include "mods/find/own_folders.h"
#include "os/file.h"

static int compile(Options *options, const Compilation *job, Report *report) {
    CLEANUP(vec_free) Text said = {0};
    bool built = build_store_open(&options->store, report) &&
                 compile_mod(&options->store, job, &said, report);
    if (said.count)
        print_line(stderr, "%.*s", (int)said.count - 1, said.items);
    if (report->count)
        return EXIT_UNUSABLE;
    return built ? print_written(options, job->output, "") : EXIT_REFUSED;
}

int cli_build(Options *options, Report *report) {
    Arena *arena = &options->arena;
    const char *source = options->arguments.items[0];
    const Mod mod = mod_at(&(ModFinder){.arena = arena}, source);
    if (!mod.code.count && (file_exists(source) ? ends_with(source, ".lua")
                                                : folder_list(arena, source, ".lua").count > 0))
        return program_error("%s is a Lua mod, which needs no build; use it as it is", source);
    if (!mod.code.count)
        return program_error("%s is neither a C file nor a folder with some; check the path",
                             source);
    bool barred;
    if (!native_setting_read(arena, NULL, &options->overrides, &barred, report))
        return EXIT_UNUSABLE;
    if (barred)
        return program_error("%s is not compiled; %s", source, native_refusal);
    const bool for_web = options->target && same(options->target, "web");
    const char *suffix = for_web ? ".wasm" : ".so";
    const char *output = options->arguments.count > 1 ? options->arguments.items[1] : ".";
    if (folder_exists(output))
        output = path_join(arena, output, arena_format(arena, "%s%s", mod.name, suffix));
    const char *folder = path_folder(arena, output);
    if (!ends_with(output, suffix) || !folder_exists(folder))
        return program_error("%s cannot be the output; give a folder that exists, or a %s in one",
                             output, suffix);
    const Compilation job = {&mod, mod_content(arena, &mod), header_folders(arena), output,
                             for_web};
    if (job.content.count && ends_with(job.content.items[0], ".ini") &&
        same(path_real(arena, folder), path_real(arena, mod.folder)))
        return program_error("%s would carry the INI files beside it, and a game would read them "
                             "twice; give another folder as the output",
                             output);
    return compile(options, &job, report);
}
