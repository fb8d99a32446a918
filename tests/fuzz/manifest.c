/* The target that reads a plugin without loading it: its ELF tables and its manifest. */
#include "mods/load/manifest.h"
#include "fuzz.h"
#include "mods/load/elf_patch.h"
#include "mods/load/own_libraries.h"
#include "mods/load/script.h"
#include "mods/load/script_text.h"

static bool read_manifest(const char *text, Arena *arena) {
    Report report = {0};
    Manifest manifest;
    bool ok = manifest_read(arena, text, "input.so", &manifest, &report);
    PROMISE(ok == !report.count, text);
    report_free(&report);
    if (!ok)
        return false;
    PROMISE(version_in_range(manifest.version, ""), text);
    EACH (need, manifest.needs)
        version_in_range(manifest.version, need->range);
    return true;
}

static void read_symbols(Bytes input, Arena *arena) {
    const ElfSymbols tables[] = {elf_symbols(arena, input.bytes, SHT_SYMTAB),
                                 elf_symbols(arena, input.bytes, SHT_DYNSYM),
                                 elf_imports(arena, input.bytes)};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        EACH (symbol, tables[i])
            PROMISE(strlen(symbol->name) < input.size, "a symbol's name is within the file");
}

static void read_section(const char *text, Arena *arena) {
    Report report = {0};
    Manifest manifest = {.name = "", .version = ""};
    manifest_add_section(arena, text, strlen(text), "input.ini", &manifest, &report);
    PROMISE(version_compare(manifest.version, manifest.version) == 0, text);
    PROMISE(!*manifest.version || version_compare(manifest.version, "") > 0, text);
    report_free(&report);
}

/* As a script with INI in a comment, and as the bytes that are kept of one. */
static bool read_script(Bytes input, const char *text) {
    Report report = {0};
    Text bytes = {0};
    const bool ok = script_text_ini(text, (IniMarks){"(ini", "ini)"}, "input.toy", &bytes, &report);
    PROMISE(ok == !report.count, text);
    PROMISE(bytes.count <= strlen(text) + 1, "a script's INI is no longer than the script");
    text_bytes(&bytes, "", 1);
    text_bytes(&bytes, input.bytes, input.size);
    Build *build = script_read("input.toy", &bytes, &report);
    PROMISE(build ? is_identifier(build->manifest.name) : report.count, text);
    const bool has_ini = ok && build && build->content.count;
    build_free(build);
    VEC_FREE(bytes);
    report_free(&report);
    return has_ini;
}

static void edit_copy(Bytes input, Arena *arena) {
    Text copy = {0};
    text_bytes(&copy, input.bytes, input.size);
    own_libraries_in(&copy, arena);
    is_plain_library(&copy);
    Renamings renamings = {0};
    const Words needed = elf_dynamic_strings(arena, copy.items, DT_NEEDED);
    if (needed.count)
        VEC_PUSH_IN(arena, renamings, (Renaming){needed.items[0], "/another/name.so"});
    elf_weaken_unique_symbols(copy.items);
    VEC_FREE(copy);
    text_bytes(&copy, input.bytes, input.size);
    elf_rename_libraries(&copy, &renamings);
    PROMISE(copy.count > input.size, "the copy has a new segment");
    VEC_FREE(copy);
}

/* The input is a shared object, or else the text of a manifest, a [mod] section or a script. */
bool fuzz_manifest(Bytes input, Arena *arena) {
    if (elf_problem(input.bytes, input.size)) {
        const char *text = arena_slice(arena, input.bytes, input.size);
        read_section(text, arena);
        return read_script(input, text) || (*text != *ELFMAG && read_manifest(text, arena));
    }
    edit_copy(input, arena);
    read_symbols(input, arena);
    elf_strings(arena, input.bytes, ".turnwise.content");
    const EmbeddedFiles files = elf_files(arena, input.bytes, ".turnwise.files");
    EACH (file, files)
        arena_copy(arena, file->bytes, file->size);
    const Words manifests = elf_strings(arena, input.bytes, ".turnwise.manifest");
    return manifests.count && read_manifest(manifests.items[0], arena);
}
