/* What a mod says of itself: its name and version, and how it stands to other mods. A plugin's
 * manifest is the text of its TW_PLUGIN line, and that of INI files is a [mod] section. */
#ifndef HOST_MODS_LOAD_MANIFEST_H
#define HOST_MODS_LOAD_MANIFEST_H

#include "base/ini_syntax.h"

typedef struct Requirement {
    const char *name;
    const char *range; /* such as ">= 1.2 < 2"; "" for any version */
    Origin origin;
} Requirement;

typedef VEC(Requirement) Requirements;

/* The two lines between which a script has INI. Both are null if it can have none. */
typedef struct IniMarks {
    const char *opens, *closes;
} IniMarks;

typedef struct Manifest {
    const char *name, *version; /* "" where a [mod] section gives none */
    Requirements needs, optional, conflicts;
    bool is_loader; /* of the scripts whose suffix is its name */
    bool sandboxes;
    IniMarks marks;
} Manifest;

bool manifest_read(Arena *arena, const char *text, const char *file, Manifest *manifest,
                   Report *report);
/* Adds the [mod] section of an INI file to a manifest, whose name and version it must not
 * contradict. Returns where the section is, or no place. Errors of syntax are not reported. */
Origin manifest_add_section(Arena *arena, const char *bytes, size_t size, const char *file,
                            Manifest *manifest, Report *report);
/* Whether it names a mod among those that it needs, optionally or not. */
bool manifest_builds_on(const Manifest *manifest, const char *name);

/* Versions and ranges must have come from a manifest. Only the range "" takes the version "". */
bool version_in_range(const char *version, const char *range);
/* As strcmp. "" is the oldest, 1.0-beta is older than 1.0, and what follows a '+' is ignored. */
int version_compare(const char *a, const char *b);

#endif
