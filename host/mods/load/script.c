#include "mods/load/script.h"

#include "base/hash.h"
#include "base/path.h"
#include "mods/load/load_plan.h"

static const char no_version[] = "0.0.0";

/* What a loader made of a script for one catalog. A catalog outlives the versions that it was built
 * from, so this holds on to both builds. */
typedef struct ScriptState {
    Build *script, *loader;
    Probe *probe;
    void *state;
} ScriptState;

static void tear_down(void *data) {
    const ScriptState *made = data;
    probe_entering(made->probe, made->script);
    made->loader->free_script(made->state);
    probe_entering(made->probe, NULL);
    build_free(made->script);
    build_free(made->loader);
}

/* The host's errors may begin with the C function that was called, which means nothing to the
 * author of a script. */
static void add_without_function(Text *text, const char *cause) {
    const char *rest = cause;
    if (!strncasecmp(cause, "tw_", strlen("tw_")))
        rest += strcspn(cause, ": ");
    if (rest != cause && *rest == ' ')
        text_add(text, "this function");
    text_add(text, rest != cause && after_prefix(rest, ": ") ? rest + strlen(": ") : rest);
}

/* Puts a line of the running callback in place of its declaration's, as engine_fail wrote that.
 * A failure within another callback, which this one set off, stays where it is. */
static void move_failure(Engine *engine, Origin origin) {
    const Decl *decl = engine->frame->decl;
    const char *reason = text_string(&engine->reason);
    const char *callback = after_prefix(
        reason, arena_format(&engine->scratch, "%s:%d: ", decl->origin.file, decl->origin.line));
    const char *end = callback ? strstr(callback, "': ") : NULL;
    if (!end && engine->frame->callback != IN_MAP_FORMAT)
        return;
    Text moved = {0};
    text_format(&moved, "%s:%d: ", origin.file, origin.line);
    if (end) {
        reason = end + strlen("': ");
        text_bytes(&moved, callback, (size_t)(reason - callback));
    }
    add_without_function(&moved, reason);
    VEC_FREE(engine->reason);
    engine->reason = moved;
}

static void note_reached(Heartbeat *heartbeat, Origin origin) {
    heartbeat->reached.running = heartbeat->running;
    heartbeat->reached.beats = heartbeat->beats;
    snprintf(heartbeat->reached.place, sizeof heartbeat->reached.place, "%s:%d",
             path_name(origin.file), origin.line);
}

static void at_line(tw_ctx *tw, uint32_t source, int32_t line) {
    Engine *engine = engine_of(tw);
    Catalog *catalog = engine->frame->callback == IN_SETUP ? engine->building : NULL;
    const Decl *decl = engine->frame->decl;
    const PluginDecl *plugin = catalog ? catalog->plugin : decl ? decl->plugin : NULL;
    const Script *script = plugin ? plugin_build(plugin)->script : NULL;
    if (!script || source >= script->files.count || line < 0) {
        engine_fail(engine, "at_line is for a script, and takes one of its sources");
        return;
    }
    const Origin origin = {script->files.items[source], line};
    if (catalog)
        catalog->origin = (Origin){arena_string(&catalog->arena, origin.file), line};
    else if (engine->failed)
        move_failure(engine, origin);
    else
        note_reached(engine->heartbeat, origin);
}

static void set_up(tw_ctx *tw) {
    Catalog *catalog = engine_of(tw)->building;
    Build *build = plugin_build(catalog->plugin);
    const Script *script = build->script;
    const tw_script given = {sizeof given, (uint32_t)script->sources.count, build->manifest.name,
                             script->sources.items, at_line};
    void *state = script->loader->load_script(tw, &given);
    if (!state)
        return;
    EACH (source, script->sources)
        VEC_PUSH_IN(&catalog->arena, catalog_rules(catalog)->script_texts, source->text);
    const ScriptState made = {build_hold(build), build_hold(script->loader), script->probe, state};
    VEC_PUSH_IN(&catalog->arena, catalog->teardowns,
                (Teardown){tear_down, arena_copy(&catalog->arena, &made, sizeof made)});
}

bool is_script_file(const char *path) {
    return !ends_with(path, PLUGIN_SUFFIX) && !ends_with(path, ".ini");
}

static void read_sources(Build *build, const Text *bytes) {
    Arena *arena = &build->arena;
    Script *script = build->script;
    Words strings = {0};
    for (size_t at = 0; at < bytes->count; at += strnlen(bytes->items + at, bytes->count - at) + 1)
        VEC_PUSH_IN(
            arena, strings,
            arena_slice(arena, bytes->items + at, strnlen(bytes->items + at, bytes->count - at)));
    if (strings.count && *strings.items[0])
        VEC_PUSH_IN(arena, build->content, strings.items[0]);
    for (size_t i = 1; i + 1 < strings.count; i += 2) {
        VEC_PUSH_IN(arena, script->sources, (tw_source){strings.items[i], strings.items[i + 1]});
        VEC_PUSH_IN(arena, script->files,
                    i == 1 ? build->file
                           : path_join(arena, path_folder(arena, build->file), strings.items[i]));
    }
}

Build *script_read(const char *file, const Text *bytes, Report *report) {
    Build *build = mem_zeroed(1, sizeof *build);
    Arena *arena = &build->arena;
    const size_t errors = report->count;
    build->content_file = build->file = arena_string(arena, file);
    build->digest = hash_bytes(bytes->items, bytes->count);
    build->setup = set_up;
    build->script = ARENA_NEW(arena, Script);
    build->script->loader_name = strrchr(build->file, '.') + 1;
    read_sources(build, bytes);
    Manifest *manifest = &build->manifest;
    *manifest = (Manifest){.name = "", .version = ""};
    EACH (text, build->content)
        manifest_add_section(arena, *text, strlen(*text), file, manifest, report);
    if (!*manifest->name)
        manifest->name = lower_case(arena_string(arena, path_stem(arena, file)));
    if (!is_identifier(manifest->name))
        report_add(
            report, (Origin){file, 0},
            "'%s' cannot name a plugin; use letters, digits, '_' and '-' in the file's name, "
            "or give one under [mod]",
            manifest->name);
    build->script->states_version = *manifest->version;
    script_default_version(build, "");
    if (report->count == errors)
        return build;
    build_free(build);
    return NULL;
}

void script_default_version(Build *build, const char *version) {
    version = *version ? version : no_version;
    if (build->script && !build->script->states_version && !same(build->manifest.version, version))
        build->manifest.version = arena_string(&build->arena, version);
}

const char *script_own_version(const Build *build) {
    return build->script && !build->script->states_version ? no_version : build->manifest.version;
}

Build *script_loader(const Build *build, const Builds *builds) {
    Build *found = build->script ? builds_find(builds, build->script->loader_name) : NULL;
    return found && found->manifest.is_loader ? found : NULL;
}

bool script_is_sandboxed(const Build *build, const Builds *builds) {
    const Build *loader = script_loader(build, builds);
    return loader && loader->manifest.sandboxes;
}

bool script_bind(Build *build, const Builds *builds, Probe *probe, Report *report) {
    build->script->probe = probe;
    build->script->loader = script_loader(build, builds);
    return build->script->loader ||
           report_add(report, (Origin){build->file, 0},
                      "it needs the loader '%s', which is not loaded; see to that first",
                      build->script->loader_name);
}
