/* Edits to the world that let code run which random moves would seldom reach: an ability in the
 * actor's hands, a kind at its side, an object for a listener or a processor to take. */
#include "check/child/runner.h"
#include "turn/event.h"
#include "turn/processor.h"

enum { NEAR = 2, PLACES_TRIED = 24, OFTEN = 20, MOST_SPOTS = 64 };

typedef struct Editor {
    Runner *runner;
    Arena *arena;
    Engine *engine;
    const World *world;
    tw_object actor; /* may be 0 */
    Words *lines;
} Editor;

#define ADD_LINE(s, ...) words_format((s)->arena, (s)->lines, __VA_ARGS__)

static const char *name_of(const Editor *s, tw_object object) {
    return object_text(s->arena, s->world, object);
}

/* An empty cell near the actor, on the ground that it stands on; or null. */
static const char *free_place(const Editor *s) {
    const tw_cell centre = world_where(s->world, s->actor);
    const GridCell *here = world_cell(s->world, centre);
    for (int i = 0; here && i < PLACES_TRIED; i++) {
        int32_t reach = i < PLACES_TRIED / 4 ? 1 : NEAR;
        tw_cell cell = centre;
        cell.x += (int32_t)runner_draw(s->runner, 2 * (size_t)reach + 1) - reach;
        cell.y += (int32_t)runner_draw(s->runner, 2 * (size_t)reach + 1) - reach;
        const GridCell *there = world_cell(s->world, cell);
        if (there && !there->first && there->terrain == here->terrain) {
            Text text = {0};
            cell_print(&text, cell);
            return arena_take_text(s->arena, &text);
        }
    }
    return NULL;
}

static bool can_spawn(const Editor *s, const Kind *kind) {
    return !world_named(s->world, (tw_name)kind->attributes[ATTR_NAME]);
}

/* Returns the place that it is spawned at, or null. */
static const char *spawn(const Editor *s, const Kind *kind, bool carried) {
    const char *place = carried && s->actor ? name_of(s, s->actor) : free_place(s);
    if (!place || !can_spawn(s, kind))
        return NULL;
    ADD_LINE(s, "spawn %s %s", kind->decl.name, place);
    return place;
}

static bool grants_abilities(const Editor *s, const Kind *kind) {
    const AbilityLists *lists =
        (const void *)kind_row(kind, catalog_rules(s->world->catalog)->abilities);
    return lists && lists->grants.count;
}

static bool kind_has_any(const Catalog *catalog, const Kind *kind, const NameList *parts) {
    EACH (id, *parts) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *id);
        if (kind_row(kind, *id) || (part && kind_has_any(catalog, kind, &part->implementers)))
            return true;
    }
    return false;
}

/* Whether a filter could take an object of a kind, leaving aside where it is and whose. */
static bool kind_suits(const Catalog *catalog, const Kind *kind, const Filter *filter) {
    EACH (term, filter->terms) {
        bool of_kind = term->sort == TERM_LABEL && term->attribute == ATTR_KIND;
        bool met = of_kind ? name_list_has(&term->ids, kind->decl.id)
                           : term->sort == TERM_PART && kind_has_any(catalog, kind, &term->ids);
        if ((of_kind || term->sort == TERM_PART) && met == term->negated)
            return false;
    }
    return true;
}

static const Kind *kind_for(const Editor *s, const Filter *filter) {
    const Kind *chosen = NULL;
    size_t count = 0;
    EACH_DECL (const Kind, kind, s->world->catalog, TW_SPACE_KIND)
        if (can_spawn(s, kind) && kind_suits(s->world->catalog, kind, filter) &&
            !runner_draw(s->runner, ++count))
            chosen = kind;
    return chosen;
}

/* Only the parts of a mod under test, which may have been shipped with no content to give them. */
static void give_parts(const Editor *s, const Filter *filter, const char *object) {
    const char *tested = s->runner->playtest->plugin;
    EACH (term, filter->terms) {
        const Part *part = term->sort == TERM_PART && !term->negated
                               ? catalog_get(s->world->catalog, TW_SPACE_PART, term->ids.items[0])
                               : NULL;
        if (tested && part && part_is_stored(part) && part->decl.plugin &&
            same(part->decl.plugin->decl.name, tested))
            ADD_LINE(s, DIRECTIVE "give %s %s", object, part->decl.name);
    }
}

static tw_object any_match(const Editor *s, const Filter *filter) {
    CLEANUP(vec_free) Objects found = {0};
    filter_find(s->world, filter, s->actor, &found);
    return found.count ? found.items[runner_draw(s->runner, found.count)] : 0;
}

static void provide(const Editor *s, const Filter *filter, bool carried) {
    if (!filter)
        return;
    const Kind *kind = kind_for(s, filter);
    EACH (term, filter->terms)
        carried |= term->sort == TERM_INSIDE && !term->negated;
    if (kind) {
        spawn(s, kind, carried);
        return;
    }
    tw_object object = s->actor && runner_draw(s->runner, 2) ? s->actor : any_match(s, NULL);
    if (object != TW_GAME && !any_match(s, filter))
        give_parts(s, filter, name_of(s, object));
}

/* Whether the actor could use an ability if it stood on a cell. The script has the lines that ask
 * the same, in case the asking crashes. */
static bool is_legal_from(const Editor *s, const Ability *ability, const char *move, tw_cell cell) {
    PlaytestLog *log = s->runner->log;
    Engine *engine = s->engine;
    uint32_t size = log->output_size;
    runner_output(s->runner, "%s\nlegal\n", move);
    log->reached += 2;
    const Transaction transaction = engine_begin(engine, NULL);
    world_set(&engine->world, s->actor, ATTR_AT, tw_from_cell(cell));
    bool legal = ability_has_legal(engine, &(Use){ability, s->actor, 0, {{0}}});
    engine_rollback(engine, &transaction);
    log->reached -= 2;
    log->output_size = size;
    return legal;
}

/* For an ability that needs a place, such as stairs. It tries a cell of each terrain, and the cell
 * of an object of each kind. */
static void go_where_legal(const Editor *s, const Ability *ability) {
    const World *world = s->world;
    tw_cell cell = world_where(world, s->actor);
    if (!world_cell(world, cell) ||
        ability_has_legal(s->engine, &(Use){ability, s->actor, 0, {{0}}}))
        return;
    const tw_extent extent = world->levels.items[cell.level].extent;
    NameList tried = {0};
    for (int32_t i = 0; i < extent.width * extent.height && tried.count < MOST_SPOTS; i++) {
        cell = (tw_cell){i % extent.width, i / extent.width, cell.level};
        const GridCell *there = world_cell(world, cell);
        tw_name sort = there->first ? world_label(world, ring_first(world, there->first), ATTR_KIND)
                                    : there->terrain;
        if (name_list_has(&tried, sort))
            continue;
        VEC_PUSH_IN(s->arena, tried, sort);
        const char *move = arena_format(s->arena, "set %s.object.at = %d,%d,%d",
                                        name_of(s, s->actor), cell.x, cell.y, cell.level);
        if (is_legal_from(s, ability, move, cell)) {
            ADD_LINE(s, "%s", move);
            return;
        }
    }
}

static const char *any_value(const Editor *s, const TargetSpec *spec) {
    if (spec->type == TW_NAME)
        return catalog_text(s->world->catalog,
                            spec->names.items[runner_draw(s->runner, spec->names.count)]);
    const int64_t count = LESSER((int64_t)spec->most - spec->least + 1, MOST_LISTED_NUMBERS);
    return arena_format(s->arena, "%d",
                        spec->least + (int32_t)runner_draw(s->runner, (size_t)count));
}

/* An ability that offers its own candidates may take targets that `legal` never lists. */
static void use_blindly(const Editor *s, const Ability *ability, const char *actor) {
    const char *line = arena_format(s->arena, "use %s", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++) {
        const TargetSpec *spec = &ability->targets[i];
        uint32_t way = 1 + runner_draw(s->runner, (size_t)geometry_neighbours(s->world->geometry));
        const char *target = target_is_value(spec->type) ? any_value(s, spec)
                             : spec->type == TW_DIRECTION
                                 ? direction_name(s->world->geometry, (tw_direction)way)
                             : spec->type == TW_CELL ? free_place(s)
                                                     : name_of(s, any_match(s, spec->filter));
        if (!target)
            return;
        line = arena_format(s->arena, "%s %s", line, target);
    }
    ADD_LINE(s, "%s by %s", line, actor);
}

static void prepare_for_ability(const Editor *s, const Ability *ability) {
    if (!s->actor)
        return;
    const World *world = s->world;
    const char *actor = name_of(s, s->actor);
    bool able = filter_matches(world, ability->actor, s->actor, s->actor);
    const Kind *kind = able ? NULL : kind_for(s, ability->actor);
    const char *place = kind ? spawn(s, kind, false) : NULL;
    if (place) {
        actor = arena_format(s->arena, "%s@%s", kind->decl.name, place);
        ADD_LINE(s, "set %s.object.seat = %s", actor,
                 catalog_text(world->catalog, seat_to_move(s->engine)));
    } else if (!able) {
        give_parts(s, ability->actor, actor);
    }
    if (place || !ability_is_held(s->engine, &(Use){ability, s->actor, 0, {{0}}}))
        ADD_LINE(s, "set %s.abilities.own += %s", actor, ability->decl.name);
    else if (!ability->target_count)
        go_where_legal(s, ability);
    if (ability->refresh)
        ADD_LINE(s, "refresh %s abilities", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++)
        if (!ability->targets[i].without && !target_is_value(ability->targets[i].type))
            provide(s, ability->targets[i].filter, false);
    if (ability->candidates)
        use_blindly(s, ability, actor);
}

static void prepare_for_listener(const Editor *s, const Listener *listener, uint32_t runs) {
    const Event *event = catalog_find(s->world->catalog, TW_SPACE_EVENT, listener->event);
    tw_object object = listener->held ? s->actor : any_match(s, listener->filter);
    provide(s, listener->held, true);
    if (!object || runner_draw(s->runner, 2))
        provide(s, listener->filter, false);
    const FieldPath *path = catalog_find(s->world->catalog, TW_SPACE_FIELD, listener->changed);
    path = path && path->part->decl.origin.file ? world_resolve(s->world, object, path) : NULL;
    if (path && path->field->length == 1 && type_is_integer(path->field->type) && runs < OFTEN)
        ADD_LINE(s, "set %s.%s = %lld", name_of(s, object), path->decl.name,
                 (long long)world_read(s->world, object, path, 0) / 2 + runner_draw(s->runner, 2));
    /* A made-up event could break the rules' assumptions, so only a mod gets any, and none of the
     * host's. */
    if (object && event && !event->final && s->runner->playtest->plugin && runs < OFTEN)
        ADD_LINE(s, "%s %s %s", event->question ? "ask" : "send", name_of(s, object),
                 event->decl.name);
    /* Random play may lose all that is kept before the level ends. */
    if (event && same(event->decl.name, "carried_in") && runner_has_next_level(s->runner) &&
        runs < OFTEN)
        ADD_LINE(s, "level next");
}

void guiding_edits_for(Runner *runner, const Feature *feature, uint32_t runs, Words *lines) {
    Engine *engine = match_engine(&runner->game.match);
    const Editor s = {runner,         &runner->arena,           engine,
                      &engine->world, seat_first_actor(engine), lines};
    const void *decl = feature->decl;
    if (feature->sort == FEATURE_ABILITY)
        prepare_for_ability(&s, decl);
    else if (feature->sort == FEATURE_WRAP)
        prepare_for_ability(&s, catalog_get(s.world->catalog, TW_SPACE_ABILITY, feature->decl->id));
    else if (feature->sort == FEATURE_KIND)
        spawn(&s, decl, grants_abilities(&s, decl) || !runner_draw(runner, 8));
    else if (feature->sort == FEATURE_PROCESSOR)
        provide(&s, ((const Processor *)decl)->filter, false);
    else if (feature->sort == FEATURE_LISTENER)
        prepare_for_listener(&s, decl, runs);
    else if (feature->sort == FEATURE_BOT)
        ADD_LINE(&s, DIRECTIVE "think %s", feature->decl->name);
}
