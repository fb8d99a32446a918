/* Checking a shared object's bytes, and reading its sections, without loading it.
 * dlopen maps a file that was cut short without complaint, and the process dies later. */
#ifndef HOST_MODS_ELF_FILE_H
#define HOST_MODS_ELF_FILE_H

#include "content/inputs.h"

#include <link.h>

typedef ElfW(Ehdr) FileHeader;
typedef ElfW(Phdr) SegmentHeader;
typedef ElfW(Shdr) SectionHeader;

/* Null if it is a whole shared object for this machine; else what is wrong, and what to do. */
const char *elf_problem(const void *bytes, size_t size);
/* Of a file that has no problem. All that they point to in the file is within its size. */
FileHeader elf_file_header(const void *bytes);
SegmentHeader elf_segment_at(const void *bytes, size_t index);
SectionHeader elf_section_at(const void *bytes, size_t index);
/* The strings in a section of a file that has no problem, without the padding between them. */
Words elf_strings(Arena *arena, const void *bytes, const char *section_name);

/* Adds the files in some bytes: each a name, a NUL, a size of 4 bytes, and its bytes. */
void embedded_files_read(Arena *arena, const char *bytes, size_t size, EmbeddedFiles *files);
/* As elf_strings, for a section of such files. */
EmbeddedFiles elf_files(Arena *arena, const void *bytes, const char *section_name);

#endif
