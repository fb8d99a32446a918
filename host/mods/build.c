#include "mods/build.h"

#include "base/exhaustion.h"
#include "base/hash.h"
#include "mods/elf_dynamic.h"
#include "mods/own_libraries.h"
#include "mods/probe.h"
#include "os/file.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The loader gives back the old code for a path that it has open, and dlclose may never close one.
 * A copy is named after its bytes, so the old code under its name can only be the same code. */
static LoadedCopy place_copy(Build *build, const Store *store, const char *library) {
    Arena *arena = &build->arena;
    LoadedCopy copy = {.name = arena_string(arena, library), .memory_file = -1};
    struct statvfs system;
    if (statvfs(store->folder, &system) == 0 && system.f_flag & ST_NOEXEC) {
        copy.memory_file = memfd_create(build->manifest.name, MFD_CLOEXEC);
        copy.path = arena_format(arena, "/proc/%d/fd/%d", getpid(), copy.memory_file);
    } else if (library) {
        copy.path = arena_format(arena, "%s.%zu.%s", build->copies.items[0].path,
                                 build->copies.count, path_name(library));
    } else {
        for (int twin = 0; !copy.path || file_exists(copy.path); twin++)
            copy.path =
                build_store_path(store, arena, build->digest,
                                 arena_format(arena, "%d.%s.so", twin, build->manifest.name));
    }
    return copy;
}

static bool write_copy(Build *build, const LoadedCopy *copy, const EmbeddedFile *file,
                       Renamings renamings, Report *report) {
    const Origin origin = {build->file, 0};
    const char *problem = elf_problem(file->bytes, file->size);
    if (problem)
        return report_add(report, origin, "%s", problem);
    Text bytes = {0};
    text_bytes(&bytes, file->bytes, file->size);
    /* Under its old name, a library would be handed to whoever asks for that name next. */
    const Words own_names = elf_dynamic_strings(&build->arena, bytes.items, DT_SONAME);
    renamings.capacity = renamings.count; /* so that a push leaves the caller's alone */
    if (copy->name && own_names.count)
        VEC_PUSH_IN(&build->arena, renamings, (Renaming){own_names.items[0], copy->path});
    build->exact = !elf_weaken_unique_symbols(bytes.items) && !renamings.count;
    if (renamings.count && !elf_problem(bytes.items, bytes.count))
        elf_rename_libraries(&bytes, &renamings);
    const bool ok =
        copy->memory_file < 0
            ? file_create(copy->path, bytes.items, bytes.count, report)
            : write(copy->memory_file, bytes.items, bytes.count) == (ssize_t)bytes.count ||
                  report_add(report, origin, "cannot be copied into memory");
    VEC_FREE(bytes);
    return ok;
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
        VEC_PUSH_IN(arena, renamings, (Renaming){copy.name, copy.path});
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
        const char *rest = after_prefix(error, copy->path);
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

bool build_load(Build *build, Report *report) {
    const Origin origin = {build->file, 0};
    if (!build->handle && !(build->handle = UNLESS_EXHAUSTED(
                                dlopen(build->copies.items[0].path, RTLD_NOW | RTLD_LOCAL))))
        return report_unloadable(build, dlerror(), report);
    void *entry = dlsym(build->handle, "tw_setup");
    memcpy(&build->setup, &entry, sizeof entry);
    return entry ||
           report_add(report, origin, "it exports no tw_setup; define void tw_setup(tw_ctx *)");
}

static void remove_copy(const LoadedCopy *copy) {
    if (copy->memory_file < 0) {
        unlink(copy->path);
        return;
    }
    /* A descriptor's number is its name, which no other copy may have while this one lingers. */
    void *lingering = UNLESS_EXHAUSTED(dlopen(copy->path, RTLD_LAZY | RTLD_NOLOAD));
    if (lingering)
        dlclose(lingering);
    else
        close(copy->memory_file);
}

void build_free(Build *build) {
    if (!build)
        return;
    if (build->handle) {
        probe_entering(build->watcher, build);
        dlclose(build->handle);
        probe_entering(build->watcher, NULL);
    }
    EACH (copy, build->copies)
        remove_copy(copy);
    arena_free(&build->arena);
    free(build);
}
