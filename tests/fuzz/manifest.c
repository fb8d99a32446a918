/* The target that reads a plugin without loading it: its ELF tables and its manifest. */
#include "check/elf_tables.h"
#include "fuzz.h"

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
    const Version version = {
        .bytes = {arena_copy(arena, input.bytes, input.size), input.size, input.size}};
    for (size_t i = 0; i < elf_section_count(&version); i++) {
        const char *name;
        const ElfSection table = elf_section(&version, i, &name);
        bool symbols = table.sh_type == SHT_SYMTAB || table.sh_type == SHT_DYNSYM;
        for (size_t k = 0; symbols && k < elf_entry_count(&table); k++)
            PROMISE(strlen(elf_symbol(&version, &table, k).name) < input.size, name);
    }
}

/* The input is a shared object, or else the text of a manifest. */
bool fuzz_manifest(Bytes input, Arena *arena) {
    if (elf_problem(input.bytes, input.size))
        return (!input.size || *input.bytes != *ELFMAG) &&
               read_manifest(arena_slice(arena, input.bytes, input.size), arena);
    read_symbols(input, arena);
    elf_strings(arena, input.bytes, ".turnwise.content");
    const EmbeddedFiles files = elf_files(arena, input.bytes, ".turnwise.files");
    EACH (file, files)
        arena_copy(arena, file->bytes, file->size);
    const Words manifests = elf_strings(arena, input.bytes, ".turnwise.manifest");
    return manifests.count && read_manifest(manifests.items[0], arena);
}
