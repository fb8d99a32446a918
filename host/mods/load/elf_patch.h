/* Edits to a shared object that keep a loaded copy of it apart from every other.
 * The bytes must have passed elf_problem. */
#ifndef HOST_MODS_LOAD_ELF_PATCH_H
#define HOST_MODS_LOAD_ELF_PATCH_H

#include "mods/load/elf_reader.h"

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
