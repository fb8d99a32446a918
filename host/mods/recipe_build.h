/* Building a catalog from plugins and INI files that were found on disk. */
#ifndef HOST_MODS_RECIPE_BUILD_H
#define HOST_MODS_RECIPE_BUILD_H

#include "content/content.h"
#include "mods/probe.h"

typedef struct Recipe {
    const tw_ctx *abi;
    Builds builds; /* in load order */
    IniInputs ini;
} Recipe;

/* Loads the builds, and then does as catalog_build. `probe` may be null. */
Catalog *recipe_build(Pool *pool, const Recipe *recipe, Probe *probe, Report *report);

/* The build that a plugin of such a catalog came from. It is good until the next swap. */
static inline Build *plugin_build(const PluginDecl *plugin) { return plugin_loaded(plugin)->owner; }

#endif
