/* A plugin on the web is a side module. It is loaded from memory, and brings no libraries. */
#include "mods/load/binary.h"

#include "mods/load/own_libraries.h"
#include "os/web/side_module.h"

static Text section_of(Build *build, const char *name) {
    Text section = {.count = side_module_section(build->module, name, NULL)};
    section.items = arena_alloc(&build->arena, section.count + 1);
    side_module_section(build->module, name, section.items);
    return section;
}

static Words strings_in(Build *build, const char *section_name) {
    const Text section = section_of(build, section_name);
    Words strings = {0};
    embedded_strings_read(&build->arena, section.items, section.count, &strings);
    return strings;
}

const char *binary_read(Build *build, const Text *bytes, Words *manifests) {
    build->module = side_module_compile(bytes->items, bytes->count);
    if (!build->module)
        return "it is damaged, or no plugin for the web; make it with `turnwise build --target "
               "web`";
    *manifests = strings_in(build, ".turnwise.manifest");
    build->content = strings_in(build, ".turnwise.content");
    const Text files = section_of(build, ".turnwise.files");
    embedded_files_read(&build->arena, files.items, files.count, &build->files);
    VEC_PUSH_IN(&build->arena, build->statics,
                (SectionHeader){.sh_size = side_module_data_size(build->module)});
    return NULL;
}

bool binary_copy(Build *build, const Store *store, const Text *bytes, Report *report) {
    (void)build, (void)store, (void)bytes, (void)report;
    return true;
}

bool binary_load(Build *build, Report *report) {
    char cause[256];
    build->handle = side_module_load(build->module, cause, sizeof cause) ? build->module : NULL;
    return build->handle ||
           report_add(
               report, (Origin){build->file, 0},
               "it cannot be loaded: %s; on the web a plugin has its own C files, and of the "
               "C library memory, strings, numbers and streams",
               cause);
}

void binary_free(Build *build) { side_module_free(build->module); }

bool own_libraries_append(Text *bytes, const char *path, double deadline, Arena *arena,
                          Words *places, Report *report) {
    (void)bytes, (void)path, (void)deadline, (void)arena, (void)places, (void)report;
    return true;
}

bool is_plain_library(const Text *bytes) {
    (void)bytes;
    return false;
}
