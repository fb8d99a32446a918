#include "mods/load/load_plan.h"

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
        if (build_load(build, report))
            VEC_PUSH(inputs.plugins, (LoadedPlugin){build->manifest.name, build->file, build->setup,
                                                    build->files, &build->proven, build});
    }
    probe_entering(probe, NULL);
    Catalog *catalog =
        inputs.plugins.count == plan->builds.count ? catalog_build(pool, &inputs, report) : NULL;
    VEC_FREE(inputs.plugins);
    return catalog;
}
