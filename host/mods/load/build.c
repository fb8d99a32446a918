#include "mods/load/build.h"

#include "base/hash.h"
#include "mods/load/binary.h"
#include "mods/load/probe.h"

static bool read_sections(Build *build, const Text *bytes, Report *report) {
    const Origin origin = {build->file, 0};
    Words manifests;
    const char *problem = binary_read(build, bytes, &manifests);
    if (problem)
        return report_add(report, origin, "%s", problem);
    if (manifests.count != 1)
        return report_add(report, origin,
                          "it is not a plugin: it has %s manifest; give it one TW_PLUGIN line",
                          manifests.count ? "more than one" : "no");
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
    if (read_sections(build, bytes, report) && binary_copy(build, store, bytes, report))
        return build;
    build_free(build);
    return NULL;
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
    if (!build->handle && !binary_load(build, report))
        return false;
    find_function(build, "tw_setup_ids_", "", &build->setup_ids, NULL); /* which is optional */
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
    binary_free(build);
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
