/* Listing what can run, so that a fault has a name, and counting what has run. */
#include "base/hash.h"
#include "bots/search.h"
#include "check/child/runner.h"
#include "turn/event.h"
#include "turn/processor.h"

#include <stdio.h>

/* Past this many runs a feature is no longer rare, and its counter is taken out. */
enum { ENOUGH_RUNS = 1000 };

const Build *decl_build(const Catalog *catalog, const Decl *decl) {
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN)
        if (decl->origin.file && build_after_file(plugin_build(plugin), decl->origin.file))
            return plugin_build(plugin);
    return NULL;
}

static void add(Runner *runner, const Catalog *catalog, const Decl *decl, FeatureSort sort,
                const char *noun, const char *subject) {
    PlaytestLog *log = runner->log;
    const char *tested = runner->playtest->plugin;
    if ((!decl->plugin && sort != FEATURE_KIND) || log->feature_count == MOST_FEATURES)
        return;
    const bool counts = runner->playtest->task == TASK_RANDOM_PLAY;
    const Build *maker = tested || counts ? decl_build(catalog, decl) : NULL;
    const char *plugin = decl->plugin ? decl->plugin->decl.name : "";
    Feature *feature = &log->features[log->feature_count++];
    *feature = (Feature){.decl = decl,
                         .sort = sort,
                         .own = !tested || same(plugin, tested) ||
                                (maker && same(maker->manifest.name, tested)),
                         .bundled = maker && same(path_folder(&runner->arena, maker->file),
                                                  runner->wanted.reloader.bundled_plugins)};
    snprintf(feature->plugin, sizeof feature->plugin, "%s", plugin);
    snprintf(feature->what, sizeof feature->what, "%s '%s'%s%s", noun, decl->name,
             subject ? " on " : "", subject ? subject : "");
    runner->declarations += hash_bytes(feature->what, strlen(feature->what));
}

void coverage_list(Runner *runner, const Catalog *catalog, bool replaces) {
    static const struct {
        tw_space space;
        FeatureSort sort;
    } spaces[] = {{SPACE_PLUGIN, FEATURE_PLUGIN},    {TW_SPACE_ABILITY, FEATURE_ABILITY},
                  {TW_SPACE_KIND, FEATURE_KIND},     {TW_SPACE_PROCESSOR, FEATURE_PROCESSOR},
                  {TW_SPACE_ACTION, FEATURE_ACTION}, {TW_SPACE_PART, FEATURE_OTHER},
                  {SPACE_TURN_ORDER, FEATURE_OTHER}, {SPACE_MAP_FORMAT, FEATURE_OTHER},
                  {SPACE_VISIBILITY, FEATURE_OTHER}, {SPACE_MASK, FEATURE_OTHER},
                  {SPACE_SAMPLER, FEATURE_OTHER},    {SPACE_COMMAND, FEATURE_OTHER},
                  {SPACE_PANEL, FEATURE_OTHER},      {TW_SPACE_BEHAVIOUR, FEATURE_OTHER},
                  {SPACE_BOT, FEATURE_BOT}};
    if (replaces)
        runner->declarations = runner->log->feature_count = 0;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        EACH_DECL (const Decl, decl, catalog, spaces[i].space)
            add(runner, catalog, decl, spaces[i].sort, space_name(catalog, spaces[i].space), NULL);
    EACH (each, catalog_rules(catalog)->listeners)
        add(runner, catalog, &(*each)->decl, FEATURE_LISTENER, "listener",
            (*each)->event ? (*each)->event : (*each)->changed);
    EACH (wrap, catalog_rules(catalog)->wraps)
        add(runner, catalog, &(*wrap)->decl, FEATURE_WRAP, "wrapper of", NULL);
}

static void exchange_code(Feature *feature);

/* Returns the running feature as it was, with its own code. */
static Feature count_run(tw_ctx *tw) {
    PlaytestLog *log = the_runner->log;
    const uint32_t i = playtest_log_find(log, engine_of(tw)->frame->decl);
    const Feature feature = {.code = log->features[i].code};
    if (++log->runs[i] >= ENOUGH_RUNS)
        exchange_code(&log->features[i]);
    return feature;
}

static tw_status count_use(tw_ctx *tw, const tw_use *use) {
    return count_run(tw).code.use(tw, use);
}

static tw_status count_act(tw_ctx *tw, const tw_act *act) {
    return count_run(tw).code.act(tw, act);
}

static tw_status count_process(tw_ctx *tw, const tw_process *process) {
    return count_run(tw).code.process(tw, process);
}

static tw_status count_hearing(tw_ctx *tw, const tw_heard *heard) {
    return count_run(tw).code.hear(tw, heard);
}

static tw_status count_thought(tw_ctx *tw, const tw_thought *thought) {
    return count_run(tw).code.think(tw, thought);
}

/* Puts a counter in a callback's place, or the callback back in the counter's. */
#define EXCHANGE(callback, kept, counter)                                                          \
    do {                                                                                           \
        __typeof__(callback) *place = &(callback);                                                 \
        if (*place == (counter)) {                                                                 \
            *place = (kept);                                                                       \
        } else if (*place) {                                                                       \
            (kept) = *place;                                                                       \
            *place = (counter);                                                                    \
        }                                                                                          \
    } while (0)

static void exchange_code(Feature *feature) {
    void *decl = (void *)feature->decl;
    Wrap *wrap = decl;
    Processor *processor = decl;
    if (feature->sort == FEATURE_ABILITY)
        EXCHANGE(((Ability *)decl)->use, feature->code.use, count_use);
    else if (feature->sort == FEATURE_WRAP)
        EXCHANGE(*(wrap->use ? &wrap->use : &wrap->check), feature->code.use, count_use);
    else if (feature->sort == FEATURE_ACTION)
        EXCHANGE(((ActionType *)decl)->run, feature->code.act, count_act);
    else if (feature->sort == FEATURE_PROCESSOR)
        EXCHANGE(*(processor->each ? &processor->each : &processor->bulk), feature->code.process,
                 count_process);
    else if (feature->sort == FEATURE_LISTENER)
        EXCHANGE(((Listener *)decl)->hear, feature->code.hear, count_hearing);
    else if (feature->sort == FEATURE_BOT)
        EXCHANGE(((Bot *)decl)->desc.think, feature->code.think, count_thought);
}

void coverage_count_code(Runner *runner) {
    PlaytestLog *log = runner->log;
    for (uint32_t i = 0; i < log->feature_count; i++) {
        Feature *feature = &log->features[i];
        if (feature->sort == FEATURE_ABILITY && !((const Ability *)feature->decl)->use)
            log->runs[i] = ENOUGH_RUNS; /* it has no code to run */
        if (log->runs[i] < ENOUGH_RUNS)
            exchange_code(feature);
    }
}

void coverage_count_kinds(Runner *runner) {
    const World *world = &match_engine(&runner->game.match)->world;
    PlaytestLog *log = runner->log;
    CLEANUP(bitset_free) Bitset present = {0};
    EACH_DECL (const Kind, kind, world->catalog, TW_SPACE_KIND)
        if (kind->decl.id < world->groups[ATTR_KIND].count &&
            world->groups[ATTR_KIND].items[kind->decl.id].count)
            EACH (ancestor, kind->lineage)
                bitset_put(&present, *ancestor, true);
    for (uint32_t i = 0; i < log->feature_count; i++)
        if (log->features[i].sort == FEATURE_KIND)
            log->runs[i] += bitset_has(&present, log->features[i].decl->id);
}
