/* What each mod in force declares, replaces and sets, as lists of names for `turnwise mods`. */
#ifndef HOST_MODS_SUMMARY_H
#define HOST_MODS_SUMMARY_H

#include "mods/provenance.h"

typedef struct SummaryGroup {
    const char *label; /* "ability", "wraps", "sets" */
    Words items;       /* never empty */
} SummaryGroup;

/* The caller fills in all but `groups`, to which each function adds. */
typedef struct Summary {
    Arena *arena;
    const Reloader *reloader;
    const Catalog *catalog;
    Settings settings;
    VEC(SummaryGroup) groups;
} Summary;

void summarise_declarations(Summary *summary, const Build *build);
/* The declarations that it takes over from other plugins, or the whole of a bundled one. */
void summarise_replacements(Summary *summary, const Build *build);
/* The sections that a mod defines, and the keys that it sets in those of others. Null has none. */
void summarise_content(Summary *summary, const WatchedFile *mod);

#endif
