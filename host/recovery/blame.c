/* Which plugin a fault is blamed on. The host labels its callbacks in shared memory, so that the
 * supervisor can name the one that was running once the host is dead. */
#include "recovery/supervisor.h"
#include "turn/event.h"

enum { MOST_IDLE_RESTARTS = 5 };

static uint32_t build_label(Shared *shared, const Build *build) {
    for (uint32_t i = 0; i < shared->build_count; i++)
        if (shared->builds[i].digest == build->digest)
            return i;
    if (shared->build_count == MOST_BUILDS)
        return MOST_BUILDS;
    BuildLabel *label = &shared->builds[shared->build_count];
    const void *code;
    memcpy(&code, &build->setup, sizeof code);
    label->digest = build->digest;
    /* A fault in a loader's code is that of the script whose callback is running. */
    label->module = build->script || build->manifest.is_loader ? NULL : module_of(code);
    label->instrumented = build->handle && library_symbol(build->handle, "__asan_init");
    snprintf(label->file, sizeof label->file, "%s", build->file);
    snprintf(label->name, sizeof label->name, "%s", build->manifest.name);
    return shared->build_count++;
}

static void add_label(Shared *shared, const Decl *decl, const char *sort, const char *detail,
                      Rerun rerun) {
    if (!decl->plugin || shared->label_count == MOST_LABELS)
        return;
    CallbackLabel *label = &shared->labels[shared->label_count++];
    *label = (CallbackLabel){
        .decl = decl, .build = build_label(shared, plugin_build(decl->plugin)), .rerun = rerun};
    snprintf(label->what, sizeof label->what, "%s '%s'%s%s", sort, decl->name, detail ? " on " : "",
             detail ? detail : "");
}

void label_callbacks(void *data, const Catalog *catalog, bool replaces) {
    static const tw_space with_code[] = {
        SPACE_PANEL,      SPACE_COMMAND,    SPACE_VISIBILITY,   SPACE_MASK,         SPACE_SAMPLER,
        TW_SPACE_ACTION,  TW_SPACE_ABILITY, TW_SPACE_PROCESSOR, TW_SPACE_BEHAVIOUR, TW_SPACE_PART,
        SPACE_TURN_ORDER, SPACE_MAP_FORMAT, SPACE_BOT};
    Shared *shared = data;
    if (replaces)
        shared->label_count = shared->build_count = 0;
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN)
        build_label(shared, plugin_build(plugin));
    for (size_t i = 0; i < COUNT_OF(with_code); i++)
        EACH_DECL (const Decl, decl, catalog, with_code[i])
            add_label(shared, decl,
                      with_code[i] == TW_SPACE_PART ? "migration of"
                                                    : space_name(catalog, with_code[i]),
                      NULL,
                      with_code[i] == TW_SPACE_PART ? RERUN_OPENING
                      : with_code[i] == TW_SPACE_BEHAVIOUR || with_code[i] == SPACE_PANEL
                          ? RERUN_SHOWN
                          : RERUN_COMMANDS);
    EACH (listener, catalog_rules(catalog)->listeners)
        add_label(shared, &(*listener)->decl, "listener",
                  (*listener)->event ? (*listener)->event : (*listener)->changed, RERUN_COMMANDS);
    EACH (wrap, catalog_rules(catalog)->wraps)
        add_label(shared, &(*wrap)->decl, "wrapper of", NULL, RERUN_COMMANDS);
}

const CallbackLabel *running_label(const Shared *shared) {
    for (uint32_t i = LESSER(shared->label_count, MOST_LABELS);
         shared->heartbeat.running && i-- > 0;)
        if (shared->labels[i].decl == shared->heartbeat.running &&
            shared->labels[i].build < MOST_BUILDS)
            return &shared->labels[i];
    return NULL;
}

static const char *reached_text(const Heartbeat *heartbeat, Arena *arena) {
    return heartbeat->reached.running == heartbeat->running &&
                   heartbeat->reached.beats == heartbeat->beats
               ? arena_format(arena, ", near %.127s", heartbeat->reached.place)
               : "";
}

static const char *blame_callback(Shared *shared, const CallbackLabel *label, const char *ending,
                                  Arena *arena) {
    const BuildLabel *caller = &shared->builds[label->build];
    bool known = shared->faulting_build && shared->faulting_build <= MOST_BUILDS;
    shared->culprit = known ? shared->builds[shared->faulting_build - 1] : *caller;
    if (shared->culprit.digest == caller->digest)
        return arena_format(arena, "the plugin '%.127s' ended in %s in its %.100s%s", caller->name,
                            ending, label->what, reached_text(&shared->heartbeat, arena));
    return arena_format(arena,
                        "the plugin '%.127s' ended in %s when called by the %.100s of '%.127s'",
                        shared->culprit.name, ending, label->what, caller->name);
}

static const char *place_text(const Shared *shared, Arena *arena) {
    const CallbackLabel *label = running_label(shared);
    if (label)
        return arena_format(arena, " during the %.100s of '%.127s'", label->what,
                            shared->builds[label->build].name);
    return *shared->loading.file
               ? arena_format(arena, " while loading %.1023s", shared->loading.file)
               : " outside any plugin call";
}

static void describe_and_ban(const Host *host, const char *ending, bool own_fault) {
    Arena *arena = &host->options->arena;
    Shared *shared = host->shared;
    const CallbackLabel *label = own_fault ? running_label(shared) : NULL;
    bool loading = own_fault && !label && *shared->loading.file;
    const char *fault;
    shared->culprit = (BuildLabel){0};
    if (label) {
        fault = blame_callback(shared, label, ending, arena);
    } else if (loading) {
        shared->culprit.digest = shared->loading.digest;
        memcpy(shared->culprit.file, shared->loading.file, sizeof shared->culprit.file - 1);
        fault = arena_format(arena, "the plugin %s ended in %s while it was loaded or unloaded",
                             shared->culprit.file, ending);
    } else {
        fault = arena_format(arena, "the host ended in %s%s", ending, place_text(shared, arena));
    }
    snprintf(shared->tracker.fault, sizeof shared->tracker.fault, "%s", fault);
    bool in_command = own_fault && !loading && shared->tracker.in_command;
    shared->rerun = label ? label->rerun : in_command ? RERUN_COMMANDS : RERUN_UNKNOWN;
    if (own_fault && !loading && shared->in_bot)
        shared->rerun = RERUN_THINKING;
    if (shared->culprit.digest)
        build_ban(&host->options->store, shared->culprit.digest,
                  arena_format(arena, "%s; rebuild it or copy it again to retry", fault), arena);
    shared->heartbeat.running = NULL;
    shared->faulting_build = 0;
    *shared->loading.file = '\0';
}

bool blame_fault(const Host *host, const ProcessEnding *ending, Report *report) {
    Shared *shared = host->shared;
    const bool idle = shared->tracker.progress == shared->progress_at_start;
    shared->idle_restarts = idle ? shared->idle_restarts + 1 : 0;
    shared->progress_at_start = shared->tracker.progress;
    shared->restarts++;
    /* Memory runs out for whoever happens to ask next, so that is a fault only if it recurs. */
    describe_and_ban(host, ending->text,
                     !ending->killed && (!ending->exhausted || shared->idle_restarts > 1));
    return shared->idle_restarts <= MOST_IDLE_RESTARTS ||
           report_add(report, (Origin){"turnwise", 0},
                      "giving up after %d restarts with no progress: %s%s%s", MOST_IDLE_RESTARTS,
                      shared->tracker.fault,
                      *shared->save && !shared->scratch ? "; the game is safe in " : "",
                      shared->scratch ? "" : shared->save);
}
