/* Checking a shared object's bytes, and reading its sections and symbols, without loading it.
 * dlopen maps a file that was cut short without complaint, and the process dies later. */
#ifndef HOST_MODS_LOAD_ELF_READER_H
#define HOST_MODS_LOAD_ELF_READER_H

#include "content/inputs.h"

#include <link.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Phdr) SegmentHeader;
typedef ElfW(Shdr) SectionHeader;

/* Null if it is a whole shared object for this machine; else what is wrong, and what to do. */
const char *elf_problem(const void *bytes, size_t size);

/* The rest take a file that has no problem, so all that its headers point to is within it. */

FileHeader elf_file_header(const void *bytes);
SegmentHeader elf_segment_at(const void *bytes, size_t index);
/* Finds the first section of a name from `*index` on, and moves that past it. */
bool elf_next_section(const void *bytes, const char *name, size_t *index, SectionHeader *section);
/* Adds the strings in some bytes, which a NUL must follow, without the padding between them. */
void embedded_strings_read(Arena *arena, const char *bytes, size_t size, Words *strings);
/* Adds the files in some bytes: each a name, a NUL, a size of 4 bytes, and its bytes. */
void embedded_files_read(Arena *arena, const char *bytes, size_t size, EmbeddedFiles *files);
void embedded_file_add(Text *all, const char *name, const Text *bytes);
/* The first two, for every section of a name. */
Words elf_strings(Arena *arena, const void *bytes, const char *section_name);
EmbeddedFiles elf_files(Arena *arena, const void *bytes, const char *section_name);

/* A section of entries, whose names are in a section of strings. Empty if the file has none. */
typedef struct ElfTable {
    size_t offset, size;
    size_t strings, strings_size;
} ElfTable;

ElfTable elf_table(const void *bytes, uint32_t type);
/* Copies the entry that is `at` bytes into a table. False past the table's end. */
bool elf_entry(const void *bytes, const ElfTable *table, size_t at, void *entry, size_t size);
const char *elf_string(const void *bytes, const ElfTable *table, uint64_t at); /* "" if damaged */
/* The values of one tag of the dynamic section, such as DT_NEEDED. */
Words elf_dynamic_strings(Arena *arena, const void *bytes, int tag);

typedef struct ElfSymbol {
    const char *name; /* in the file's bytes */
    uint64_t address, size;
    bool defined, is_data;
} ElfSymbol;

typedef VEC(ElfSymbol) ElfSymbols;

/* SHT_DYNSYM gives those that the loader sees, and SHT_SYMTAB those that a debugger does. */
ElfSymbols elf_symbols(Arena *arena, const void *bytes, uint32_t table_type);
/* What it uses of other libraries. Each `address` is where the loader writes the symbol's. */
ElfSymbols elf_imports(Arena *arena, const void *bytes);

#endif
