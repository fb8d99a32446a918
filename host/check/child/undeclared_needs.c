/* Setting each plugin up with only those that it says it needs, to see what it then misses. */
#include "check/child/runner.h"
#include "mods/load/load_order.h"
#include "mods/reload/steps.h"

/* The errors of a set-up with only its needs, a line each. Those for lack of the game's own content
 * mean nothing. */
static Words errors_alone(Runner *runner, Build *build) {
    Arena *arena = &runner->arena;
    LoadPlan plan = {.abi = runner->game.options.reloader.abi};
    Report report = {0};
    builds_add_with_needs(arena, &runner->game.reloader.builds, build, false, &plan.builds);
    builds_order(&plan.builds, &report);
    EACH (each, plan.builds)
        EACH (text, (*each)->content)
            VEC_PUSH_IN(arena, plan.ini.layers,
                        (IniLayer){(*each)->content_file, *text, strlen(*text), TIER_MODS});
    catalog_free(load_plan_run(&runner->game.pool, &plan, &runner->log->loading, &report));
    return split(arena, report_text(&report), "\n");
}

/* What an error says is missing, as the whole game has it; or null. */
static const Decl *missed(Runner *runner, const char *error, tw_space *space) {
    const Catalog *catalog = runner->game.match.state->catalog;
    for (*space = 0; *space < SPACE_COUNT; ++*space) {
        const char *words =
            arena_format(&runner->arena, "no %s is called '", space_name(catalog, *space));
        const char *name = strstr(error, words);
        name = name ? name + strlen(words) : "";
        const Decl *decl =
            catalog_find(catalog, *space, arena_slice(&runner->arena, name, strcspn(name, "'")));
        if (decl)
            return decl;
    }
    return NULL;
}

static const char *cure(Arena *arena, const WatchedFile *watched, const char *other,
                        bool in_content) {
    const Build *build = watched->accepted->build;
    bool optional = false;
    EACH (each, build->manifest.optional)
        optional |= same(each->name, other);
    if (build->script && watched->marks.opens)
        return arena_format(
            arena,
            "add \"needs = %s\" to its [mod] section, which goes between a line %s and a line %s",
            other, watched->marks.opens, watched->marks.closes);
    if (build->script)
        return arena_format(arena, "add \"needs = %s\" to its [mod] section", other);
    return arena_format(
        arena, "%s \"needs = %s\" in its TW_PLUGIN line, or %s",
        optional ? "an optional plugin may be missing, so write" : "add", other,
        in_content ? arena_format(arena, "give that section 'with = %s'", other)
        : optional ? "use TW_OPTIONAL_ID"
                   : arena_format(arena, "\"optional = %s\" and use TW_OPTIONAL_ID", other));
}

static void test_build(Runner *runner, const WatchedFile *watched, Report *report) {
    Build *build = watched->accepted->build;
    Arena *arena = &runner->arena;
    const Words errors = errors_alone(runner, build);
    Words named = {0};
    EACH (error, errors) {
        const char *rest = build_after_file(build, *error);
        tw_space space;
        const Decl *decl = rest ? missed(runner, rest, &space) : NULL;
        const Build *other = decl ? decl_build(runner->game.match.state->catalog, decl) : NULL;
        if (!other || other == build || !words_add_new(arena, &named, other->manifest.name))
            continue;
        const char *place = arena_slice(arena, *error, (size_t)(strstr(rest, ": ") - *error));
        report_add(report, (Origin){place, 0},
                   "the plugin '%s' uses the %s '%s' of the plugin '%s', and does not say that it "
                   "needs it; %s",
                   build->manifest.name, space_name(runner->game.match.state->catalog, space),
                   decl->name, other->manifest.name,
                   cure(arena, watched, other->manifest.name, *rest == '('));
    }
}

/* Such a plugin is only ever loaded with the game's others, which meet its needs. */
static bool is_games_own(Runner *runner, const Build *build) {
    const Reloader *reloader = &runner->game.reloader;
    const char *fresh = reloader->options.fresh_plugins;
    return path_is_within(build->file, reloader_game_plugins(reloader, &runner->arena)) ||
           (fresh && path_is_within(build->file, fresh));
}

void needs_test(Runner *runner) {
    const char *tested = runner->playtest->plugin;
    Report report = {0};
    EACH (watched, runner->game.reloader.files) {
        const Version *version = (*watched)->accepted;
        Build *build = version ? version->build : NULL;
        if (!build || builds_find(&runner->game.reloader.builds, build->manifest.name) != build ||
            (tested && !same(build->manifest.name, tested)))
            continue;
        if (!is_games_own(runner, build))
            test_build(runner, *watched, &report);
        const Words imports =
            build->script ? (Words){0} : forbidden_calls_find(&runner->arena, version, false);
        EACH (import, imports)
            runner_output(runner,
                          "the plugin '%s' has a call of %s() that no rule was seen to make; "
                          "none may\n",
                          build->manifest.name, *import);
    }
    if (report.count)
        runner_stop(runner, UNDECLARED, "%s", report_text(&report));
}
