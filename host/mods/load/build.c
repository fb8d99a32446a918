#include "mods/load/build.h"

#include "base/hash.h"
#include "mods/load/elf_patch.h"
#include "mods/load/own_libraries.h"
#include "mods/load/probe.h"
#include "os/file.h"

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
static bool make_copies(Build *build, const Store *store, const Text *bytes, Report *report) {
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

static bool read_sections(Build *build, const Text *bytes, Report *report) {
    const Origin origin = {build->file, 0};
    const char *problem = elf_problem(bytes->items, bytes->count);
    if (problem)
        return report_add(report, origin, "%s", problem);
    Words manifests = elf_strings(&build->arena, bytes->items, ".turnwise.manifest");
    if (manifests.count != 1)
        return report_add(report, origin,
                          "it is not a plugin: it has %s manifest; give it one TW_PLUGIN line",
                          manifests.count ? "more than one" : "no");
    build->content = elf_strings(&build->arena, bytes->items, ".turnwise.content");
    build->files = elf_files(&build->arena, bytes->items, ".turnwise.files");
    static const char *const writable[] = {".data", ".bss"};
    SectionHeader section;
    for (size_t i = 0; i < COUNT_OF(writable); i++)
        for (size_t at = 0; elf_next_section(bytes->items, writable[i], &at, &section);)
            VEC_PUSH_IN(&build->arena, build->statics, section);
    const size_t errors = report->count;
    build->content_file = arena_format(&build->arena, "%s(content)", build->file);
    if (manifest_read(&build->arena, manifests.items[0], build->file, &build->manifest, report))
        EACH (text, build->content)
            manifest_add_section(&build->arena, *text, strlen(*text), build->content_file,
                                 &build->manifest, report);
    return report->count == errors;
}

Build *build_read(const Store *store, const char *file, const Text *bytes, Report *report) {
    Build *build = mem_zeroed(1, sizeof *build);
    build->file = arena_string(&build->arena, file);
    build->digest = hash_bytes(bytes->items, bytes->count);
    if (read_sections(build, bytes, report) && make_copies(build, store, bytes, report))
        return build;
    build_free(build);
    return NULL;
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

/* `function` points to a pointer to a function. */
static bool find_function(const Build *build, const char *name, const char *prototype,
                          void *function, Report *report) {
    void *entry = library_symbol(build->handle, name);
    memcpy(function, &entry, sizeof entry);
    return entry || report_add(report, (Origin){build->file, 0}, "it exports no %s; define %s",
                               name, prototype);
}

bool build_load(Build *build, Report *report) {
    const char *error;
    if (!build->handle && !(build->handle = library_open(&build->copies.items[0].file, &error)))
        return report_unloadable(build, error, report);
    return find_function(build, "tw_setup", "void tw_setup(tw_ctx *)", &build->setup, report) &&
           (!build->manifest.is_loader ||
            (find_function(build, "tw_load_script", "it as in turnwise/loader.h",
                           &build->load_script, report) &&
             find_function(build, "tw_free_script", "it as in turnwise/loader.h",
                           &build->free_script, report)));
}

void build_mark_statics(const Build *build, Names *names) {
    EACH (section, build->statics)
        names_mark(names, library_address(build->handle, section->sh_addr), section->sh_size);
}

Build *build_hold(Build *build) {
    build->holds++;
    return build;
}

void build_free(Build *build) {
    if (!build || build->holds--)
        return;
    if (build->handle) {
        probe_entering(build->probe, build);
        library_close(build->handle);
        probe_entering(build->probe, NULL);
    }
    EACH (copy, build->copies)
        library_file_remove(&copy->file);
    arena_free(&build->arena);
    free(build);
}

const char *build_after_file(const Build *build, const char *text) {
    const char *rest = after_prefix(text, build->file);
    for (size_t i = 1; !rest && build->script && i < build->script->files.count; i++)
        rest = after_prefix(text, build->script->files.items[i]);
    return rest && (!*rest || *rest == ':' || *rest == '(') ? rest : NULL;
}

Build *builds_find(const Builds *builds, const char *name) {
    EACH (build, *builds)
        if (same((*build)->manifest.name, name))
            return *build;
    return NULL;
}
