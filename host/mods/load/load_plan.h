/* Building a catalog from plugins and INI files that were found on disk. */
#ifndef HOST_MODS_LOAD_LOAD_PLAN_H
#define HOST_MODS_LOAD_LOAD_PLAN_H

#include "content/content.h"
#include "mods/load/probe.h"

typedef struct LoadPlan {
    const tw_ctx *abi;
    Builds builds; /* in load order */
    IniInputs ini;
} LoadPlan;

/* Loads the builds, and then does as catalog_build. `probe` may be null. */
Catalog *load_plan_run(Pool *pool, const LoadPlan *plan, Probe *probe, Report *report);
/* Differs between plans whose builds or INI text differ. */
uint64_t load_plan_digest(const LoadPlan *plan);

/* The build that a plugin of such a catalog came from. It is good until the next swap. */
static inline Build *plugin_build(const PluginDecl *plugin) { return plugin_loaded(plugin)->owner; }

#endif
