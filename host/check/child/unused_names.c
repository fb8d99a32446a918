/* Noting which names objects have in random play, and telling of content that never met one. */
#include "check/child/runner.h"
#include "open_game/object_names.h"

void names_add_once(Runner *runner, char *all, size_t size, const char *name) {
    const size_t length = strlen(all);
    const char *line = arena_format(&runner->arena, "\n%s\n", name);
    if (!strstr(all, line) && length + strlen(line) < size)
        memcpy(all + length, line, strlen(line) + 1);
}

void names_note(Runner *runner) {
    const World *world = &match_engine(&runner->game.match)->world;
    const Filter *keep = catalog_content(world->catalog)->campaign.keep;
    EACH_SLOT (slot, &world->alive) {
        const tw_name name = world_label(world, slot, ATTR_NAME);
        if (name && !bitset_has(&runner->noted_names, name)) {
            bitset_put(&runner->noted_names, name, true);
            names_add_once(runner, runner->log->object_names, sizeof runner->log->object_names,
                           catalog_text(world->catalog, name));
        }
        if (keep && !runner->log->keep_has_matched)
            runner->log->keep_has_matched = filter_matches(world, keep, handle_at(world, slot), 0);
    }
    parts_note(runner);
}

void names_tell_unused(Runner *runner) {
    const Catalog *catalog = runner->game.match.state->catalog;
    const Filter *keep = catalog_content(catalog)->campaign.keep;
    const Words seen = split(&runner->arena, runner->log->object_names, "\n");
    CLEANUP(report_free) Report remarks = {0};
    object_names_check(catalog, &seen, &remarks);
    if (keep && !runner->log->keep_has_matched)
        report_add(&remarks, section_last(config_section(catalog, "game", ""), "keep")->origin,
                   "no object ever met 'keep = %s', so none would go on to the next level",
                   keep->decl.name);
    parts_tell_unused(runner, &remarks);
    sections_tell_unused(runner, &remarks);
    runner_output(runner, "%s", report_text(&remarks));
}
