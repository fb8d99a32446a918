#include "check/elf_tables.h"

#include <dlfcn.h>

/* A version's bytes are aligned, as malloc gave them, and have passed elf_problem. */
static const ElfW(Ehdr) * header_of(const Version *version) {
    return (const void *)version->bytes.items;
}

size_t elf_section_count(const Version *version) { return header_of(version)->e_shnum; }

static const char *string_in(const Version *version, size_t table, size_t offset) {
    const ElfSection strings = elf_section(version, table, NULL);
    if (strings.sh_type != SHT_STRTAB || offset >= strings.sh_size)
        return "";
    const char *string = version->bytes.items + strings.sh_offset + offset;
    return memchr(string, '\0', strings.sh_size - offset) ? string : "";
}

ElfSection elf_section(const Version *version, size_t index, const char **name) {
    ElfSection section = {0};
    if (index < elf_section_count(version))
        memcpy(&section,
               version->bytes.items + header_of(version)->e_shoff + index * sizeof section,
               sizeof section);
    if (name)
        *name = string_in(version, header_of(version)->e_shstrndx, section.sh_name);
    return section;
}

size_t elf_entry_count(const ElfSection *table) {
    return table->sh_entsize ? table->sh_size / table->sh_entsize : 0;
}

ElfSymbol elf_symbol(const Version *version, const ElfSection *table, size_t index) {
    ElfW(Sym) symbol;
    if ((table->sh_type != SHT_SYMTAB && table->sh_type != SHT_DYNSYM) ||
        index >= table->sh_size / sizeof symbol)
        return (ElfSymbol){.name = ""};
    memcpy(&symbol, version->bytes.items + table->sh_offset + index * sizeof symbol, sizeof symbol);
    return (ElfSymbol){string_in(version, table->sh_link, symbol.st_name), symbol.st_value,
                       symbol.st_size, symbol.st_shndx != SHN_UNDEF,
                       ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT};
}

uint8_t *elf_loaded(const Version *version, uint64_t address) {
    const struct link_map *map = NULL;
    dlinfo(version->build->handle, RTLD_DI_LINKMAP, (void *)&map);
    return (uint8_t *)(map->l_addr + address); // NOLINT(performance-no-int-to-ptr)
}
