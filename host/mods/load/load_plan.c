#include "mods/load/load_plan.h"

#include "base/hash.h"
#include "mods/load/script.h"
#include "os/finished_file.h"

static const FileAccess disk = {file_exists, file_read_start, file_await_text, path_real,
                                path_is_within};

static void tell_probe(void *probe, const LoadedPlugin *plugin) {
    probe_entering(probe, plugin ? plugin->owner : NULL);
}

Catalog *load_plan_run(Pool *pool, const LoadPlan *plan, Probe *probe, Report *report) {
    CatalogInputs inputs = {.abi = plan->abi,
                            .ini = plan->ini,
                            .files = &disk,
                            .entering = tell_probe,
                            .entering_data = probe};
    EACH (each, plan->builds) {
        Build *build = *each;
        probe_entering(probe, build);
        if (build->script ? script_bind(build, &plan->builds, probe, report)
                          : build_load(build, report))
            VEC_PUSH(inputs.plugins,
                     (LoadedPlugin){build->manifest.name, build->file, build->setup, build->files,
                                    &build->proven, build, build->setup_ids});
    }
    probe_entering(probe, NULL);
    Catalog *catalog =
        inputs.plugins.count == plan->builds.count ? catalog_build(pool, &inputs, report) : NULL;
    VEC_FREE(inputs.plugins);
    return catalog;
}

static uint64_t text_digest(const char *text) { return hash_bytes(text, strlen(text)); }

uint64_t load_plan_digest(const LoadPlan *plan) {
    uint64_t sum = 0;
    EACH (build, plan->builds)
        sum = hash_pair(sum, text_digest((*build)->file), (*build)->digest);
    EACH (layer, plan->ini.layers)
        sum = hash_pair(sum, text_digest(layer->file), hash_bytes(layer->bytes, layer->size));
    EACH (override, plan->ini.overrides)
        sum = hash_pair(sum, text_digest(*override), 0);
    return sum;
}
