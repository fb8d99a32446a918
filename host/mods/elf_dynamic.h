/* What the loader reads of a shared object, and the edits that keep a loaded copy apart from every
 * other. The bytes must have passed elf_problem. */
#ifndef HOST_MODS_ELF_DYNAMIC_H
#define HOST_MODS_ELF_DYNAMIC_H

#include "mods/elf_file.h"

/* The values of one tag of its dynamic section, such as DT_NEEDED. */
Words elf_dynamic_strings(Arena *arena, const void *bytes, int tag);
bool elf_exports(const void *bytes, const char *symbol);

/* g++ marks inline variables and their like as unique in the process, so that the first build to be
 * loaded lends its values to all later ones. This makes them weak, as clang does. Returns whether
 * there were any. After an edit, a damaged file may not pass elf_problem. */
bool elf_weaken_unique_symbols(void *bytes);

typedef struct Renaming {
    const char *from, *to;
} Renaming;

typedef VEC(Renaming) Renamings;

/* Renames the libraries that it needs, and itself. The loader gives one library for a name, the
 * first that had it, so two builds can only have one each if they ask for different names. */
void elf_rename_libraries(Text *bytes, const Renamings *renamings);

#endif
