/* The sections and symbols of a loaded plugin, read from the bytes of its file. */
#ifndef HOST_CHECK_ELF_TABLES_H
#define HOST_CHECK_ELF_TABLES_H

#include "mods/source.h"

#include <link.h>

typedef ElfW(Shdr) ElfSection;

typedef struct ElfSymbol {
    const char *name; /* "" if there is no such symbol */
    uint64_t address, size;
    bool defined, is_data;
} ElfSymbol;

/* Past the last, one of the type SHT_NULL with no name. */
ElfSection elf_section(const Version *version, size_t index, const char **name);
size_t elf_section_count(const Version *version);
size_t elf_entry_count(const ElfSection *table);
ElfSymbol elf_symbol(const Version *version, const ElfSection *table, size_t index);
/* Where an address in the file is in memory. */
uint8_t *elf_loaded(const Version *version, uint64_t address);

#endif
