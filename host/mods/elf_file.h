/* Checking a shared object's bytes, and reading its sections, without loading it.
 * dlopen maps a file that was cut short without complaint, and the process dies later. */
#ifndef HOST_MODS_ELF_FILE_H
#define HOST_MODS_ELF_FILE_H

#include "base/text.h"

/* Null if it is a whole shared object for this machine; else what is wrong, and what to do. */
const char *elf_problem(const void *bytes, size_t size);
/* The strings in a section of a file that has no problem, without the padding between them. */
Words elf_strings(Arena *arena, const void *bytes, const char *section_name);

typedef struct EmbeddedFile {
    const char *name;
    const void *bytes;
    size_t size;
} EmbeddedFile;

typedef VEC(EmbeddedFile) EmbeddedFiles;

/* The same for a section of files: each a name, a NUL, a size of 4 bytes, and its bytes. */
EmbeddedFiles elf_files(Arena *arena, const void *bytes, const char *section_name);

#endif
