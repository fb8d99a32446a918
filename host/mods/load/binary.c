#include "mods/load/binary.h"

#include "mods/load/elf_patch.h"
#include "mods/load/own_libraries.h"
#include "os/file.h"

const char *binary_read(Build *build, const Text *bytes, Words *manifests) {
    const char *problem = elf_problem(bytes->items, bytes->count);
    if (problem)
        return problem;
    *manifests = elf_strings(&build->arena, bytes->items, ".turnwise.manifest");
    build->content = elf_strings(&build->arena, bytes->items, ".turnwise.content");
    build->files = elf_files(&build->arena, bytes->items, ".turnwise.files");
    static const char *const writable[] = {".data", ".bss"};
    SectionHeader section;
    for (size_t i = 0; i < COUNT_OF(writable); i++)
        for (size_t at = 0; elf_next_section(bytes->items, writable[i], &at, &section);)
            VEC_PUSH_IN(&build->arena, build->statics, section);
    return NULL;
}

/* The loader gives back the old code for a path that it has open, and may never close one. A copy
 * is named after its bytes, so the old code under its name can only be the same code. */
static LoadedCopy place_copy(Build *build, const Store *store, const char *library) {
    Arena *arena = &build->arena;
    const char *path = library ? arena_format(arena, "%s.%zu.%s", build->copies.items[0].file.path,
                                              build->copies.count, path_name(library))
                               : NULL;
    for (int twin = 0; !library && (!path || file_exists(path)); twin++)
        path = build_store_path(store, arena, build->digest,
                                arena_format(arena, "%d.%s.so", twin, build->manifest.name));
    return (LoadedCopy){library_file_place(arena, store->folder, path),
                        arena_string(arena, library)};
}

static bool write_copy(Build *build, const LoadedCopy *copy, const EmbeddedFile *file,
                       Renamings renamings, Report *report) {
    const Origin origin = {build->file, 0};
    const char *problem = elf_problem(file->bytes, file->size);
    if (problem)
        return report_add(report, origin, "%s", problem);
    CLEANUP(vec_free) Text bytes = {0};
    text_bytes(&bytes, file->bytes, file->size);
    /* Under its old name, a library would be handed to whoever asks for that name next. */
    const Words own_names = elf_dynamic_strings(&build->arena, bytes.items, DT_SONAME);
    renamings.capacity = renamings.count; /* so that a push leaves the caller's alone */
    if (copy->name && own_names.count)
        VEC_PUSH_IN(&build->arena, renamings, (Renaming){own_names.items[0], copy->file.path});
    build->exact = !elf_weaken_unique_symbols(bytes.items) && !renamings.count;
    if (renamings.count && !elf_problem(bytes.items, bytes.count))
        elf_rename_libraries(&bytes, &renamings);
    return library_file_write(&copy->file, &bytes, report);
}

/* Each copy is made to ask for the others by their paths. */
bool binary_copy(Build *build, const Store *store, const Text *bytes, Report *report) {
    Arena *arena = &build->arena;
    const EmbeddedFiles libraries = own_libraries_in(bytes, arena);
    Renamings renamings = {0};
    VEC_PUSH_IN(arena, build->copies, place_copy(build, store, NULL));
    EACH (library, libraries) {
        const LoadedCopy copy = place_copy(build, store, library->name);
        VEC_PUSH_IN(arena, build->copies, copy);
        VEC_PUSH_IN(arena, renamings, (Renaming){copy.name, copy.file.path});
    }
    const EmbeddedFile plugin = {NULL, bytes->items, bytes->count};
    bool ok = write_copy(build, &build->copies.items[0], &plugin, renamings, report);
    for (size_t i = 0; ok && i < libraries.count; i++)
        ok = write_copy(build, &build->copies.items[i + 1], &libraries.items[i], renamings, report);
    return ok;
}

/* The loader names the copies, which mean nothing to a modder. */
static bool report_unloadable(const Build *build, const char *error, Report *report) {
    const char *name = NULL;
    const char *cause = error;
    EACH (copy, build->copies) {
        const char *rest = after_prefix(error, copy->file.path);
        if (rest && after_prefix(rest, ": ")) {
            name = copy->name;
            cause = rest + 2;
        }
    }
    return report_add(report, (Origin){build->file, 0}, "it cannot be loaded: %s%s%s; %s",
                      name ? name : "", name ? ": " : "", cause,
                      strstr(cause, "cannot open shared object")
                          ? "install that library, or put it beside the plugin"
                          : "link it with all that it uses");
}

bool binary_load(Build *build, Report *report) {
    const char *error;
    build->handle = library_open(&build->copies.items[0].file, &error);
    return build->handle || report_unloadable(build, error, report);
}

void binary_free(Build *build) {
    EACH (copy, build->copies)
        library_file_remove(&copy->file);
}
