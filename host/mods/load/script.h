/* A script as a plugin: a build with no code of its own, which a loader sets up. */
#ifndef HOST_MODS_LOAD_SCRIPT_H
#define HOST_MODS_LOAD_SCRIPT_H

#include "mods/load/build.h"

/* Whether a file that is known to be a plugin or INI is a script. */
bool is_script_file(const char *path);
/* As build_read, for what script_text_read gave. */
Build *script_read(const char *file, const Text *bytes, Report *report);
/* Gives a script that states no version that of its mod, which may be "". Others keep theirs. */
void script_default_version(Build *build, const char *version);
/* The version of any build, as it would be outside its mod. */
const char *script_own_version(const Build *build);
/* A script's loader, if that is among the builds; else null, as for a native plugin. */
Build *script_loader(const Build *build, const Builds *builds);
bool script_is_sandboxed(const Build *build, const Builds *builds);
/* Readies a script for the set-up of one catalog. `probe` may be null. */
bool script_bind(Build *build, const Builds *builds, struct Probe *probe, Report *report);

#endif
