#include "mods/build.h"

#include "base/exhaustion.h"
#include "base/file.h"
#include "base/hash.h"
#include "mods/elf_file.h"
#include "mods/probe.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* The loader gives back the old code for a path that it has open, and dlclose may never close one.
 * A copy is named after its bytes, so the old code under its name can only be the same code. */
static bool make_copy(Build *build, const Store *store, const Text *bytes, Report *report) {
    struct statvfs system;
    if (statvfs(store->folder, &system) == 0 && system.f_flag & ST_NOEXEC) {
        int fd = build->memory_file = memfd_create(build->manifest.name, MFD_CLOEXEC);
        build->copy = arena_format(&build->arena, "/proc/%d/fd/%d", getpid(), fd);
        return (fd >= 0 && write(fd, bytes->items, bytes->count) == (ssize_t)bytes->count) ||
               report_add(report, (Origin){build->file, 0}, "cannot be copied into memory");
    }
    const char *copy;
    int twin = 0;
    do {
        copy =
            build_store_path(store, &build->arena, build->digest,
                             arena_format(&build->arena, "%d.%s.so", twin++, build->manifest.name));
    } while (file_exists(copy));
    build->copy = file_create(copy, bytes->items, bytes->count, report) ? copy : NULL;
    return build->copy;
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
    build->memory_file = -1;
    if (read_sections(build, bytes, report) && make_copy(build, store, bytes, report))
        return build;
    build_free(build);
    return NULL;
}

bool build_load(Build *build, Report *report) {
    const Origin origin = {build->file, 0};
    if (!build->handle &&
        !(build->handle = UNLESS_EXHAUSTED(dlopen(build->copy, RTLD_NOW | RTLD_LOCAL)))) {
        const char *error = dlerror();
        const char *cause = after_prefix(error, build->copy);
        return report_add(report, origin, "it cannot be loaded%s%s; link it with all that it uses",
                          cause ? "" : ": ", cause ? cause : error);
    }
    void *entry = dlsym(build->handle, "tw_setup");
    memcpy(&build->setup, &entry, sizeof entry);
    return entry ||
           report_add(report, origin, "it exports no tw_setup; define void tw_setup(tw_ctx *)");
}

void build_free(Build *build) {
    if (!build)
        return;
    if (build->handle) {
        probe_entering(build->watcher, build);
        dlclose(build->handle);
        probe_entering(build->watcher, NULL);
    }
    void *lingering =
        build->handle ? UNLESS_EXHAUSTED(dlopen(build->copy, RTLD_LAZY | RTLD_NOLOAD)) : NULL;
    if (lingering)
        dlclose(lingering);
    /* A descriptor's number is its name, which no other build may have while this one lingers. */
    if (build->memory_file >= 0 && !lingering)
        close(build->memory_file);
    if (build->memory_file < 0 && build->copy)
        unlink(build->copy);
    arena_free(&build->arena);
    free(build);
}
