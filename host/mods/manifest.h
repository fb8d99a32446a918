/* What a plugin says of itself: its name, version and ABI, and how it stands to other plugins. */
#ifndef HOST_MODS_MANIFEST_H
#define HOST_MODS_MANIFEST_H

#include "base/report.h"

typedef struct Requirement {
    const char *name;
    const char *range; /* such as ">= 1.2 < 2"; "" for any version */
} Requirement;

typedef VEC(Requirement) Requirements;

typedef struct Manifest {
    const char *name;
    const char *version;
    Requirements needs, optional, conflicts;
} Manifest;

bool manifest_read(Arena *arena, const char *text, const char *file, Manifest *manifest,
                   Report *report);
/* Both must have come through manifest_read. */
bool version_in_range(const char *version, const char *range);

#endif
