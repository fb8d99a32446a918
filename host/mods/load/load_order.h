/* Checking what mods ask of each other, and putting them in an order that never depends on the file
 * system's. */
#ifndef HOST_MODS_LOAD_LOAD_ORDER_H
#define HOST_MODS_LOAD_LOAD_ORDER_H

#include "mods/load/build.h"

/* What is loaded in one piece: a plugin, or all the INI files of a mod. */
typedef struct Loadable {
    Manifest manifest;
    const char *file; /* for errors */
    const char *home; /* its mod's folder, or else its file: the same for all pieces of one mod */
    Build *build;     /* null for INI files */
    const void *data; /* the caller's */
} Loadable;

typedef VEC(Loadable) Loadables;

Loadable loadable_of_build(Build *build);
/* Checks needs, conflicts and that no name stands twice. `left_out` names the mods that are
 * installed and are not among them. */
bool loadables_check(const Loadables *all, const Words *left_out, Report *report);
/* Moves each behind those that it builds on, and otherwise keeps their order. False for a cycle. */
bool loadables_order(Loadables *all, Report *report);
/* Sorts for set-up: each after those that it builds on, and otherwise by name. */
bool builds_order(Builds *builds, Report *report);
/* Appends a build, which may be null, after all that it needs, leaving out those already there.
 * A need that is not among `all` is skipped. There must be no cycle. */
void builds_add_with_needs(Arena *arena, const Builds *all, Build *build, bool optional_too,
                           Builds *list);

#endif
