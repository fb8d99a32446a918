/* Running a move on a seat's view, through ABI tables that notice when a rule asks for something
 * that the seat view may lack. That it finds nothing there proves nothing, so the run ends. */
#include "turn/processor.h"
#include "turn/run.h"
#include "turn/tables.h"
#include "visibility/mask.h"
#include "visibility/seat_view_state.h"
#include "visibility/secret.h"
#include "world/footprint.h"

enum { MOST_STAND_INS = 64 };

static SeatView *seat_view_of(tw_ctx *tw) {
    return (SeatView *)(void *)((char *)tw - offsetof(SeatView, engine));
}

static bool is_guessed(const SeatView *seat_view, tw_object shown) {
    return seat_view->prediction.guessed && world_alive(&seat_view->engine.world, shown) &&
           bitset_has(seat_view->prediction.guessed, slot_of(shown));
}

/* Whether or not the object has the part, which the seat cannot know. */
static bool may_hide(SeatView *seat_view, const Part *part, tw_object shown) {
    if (!world_alive(&seat_view->engine.world, shown) || part->sort == PART_OBJECT)
        return false;
    const Catalog *catalog = seat_view->engine.world.catalog;
    EACH (id, part->implementers)
        if (may_hide(seat_view, catalog_get(catalog, TW_SPACE_PART, *id), shown))
            return true;
    const tw_object real = seat_view_real(seat_view, shown);
    return part_is_stored(part) &&
           (part_is_kept_from(&seat_view->engine.world, part, shown, seat_view->seat) ||
            (mask_in_force(catalog, part->decl.id) && !seat_view->prediction.guessed) ||
            (real && !world_has(&seat_view->engine.world, shown, part) &&
             !visibility_shows(seat_view->truth, seat_view->seat, real, part->decl.id)));
}

static void ask_if_hidden(SeatView *seat_view, tw_name id, tw_object shown) {
    const Part *part = catalog_get(seat_view->engine.world.catalog, TW_SPACE_PART, id);
    seat_view->prediction.unsure =
        seat_view->prediction.unsure || (part && may_hide(seat_view, part, shown));
}

static void ask_part(SeatView *seat_view, tw_name id, tw_object shown) {
    seat_view->prediction.unsure |= is_guessed(seat_view, shown);
    ask_if_hidden(seat_view, id, shown);
}

static void ask_part_of_all(SeatView *seat_view, tw_name id) {
    const World *perceived = &seat_view->engine.world;
    if (bitset_has(&seat_view->prediction.open_parts, id))
        return;
    bitset_put(&seat_view->prediction.open_parts, id, true);
    EACH_SLOT (slot, &perceived->alive)
        ask_if_hidden(seat_view, id, handle_at(perceived, slot));
}

/* Of one object, or with 0 of all. */
static void ask_filter(Engine *engine, const Filter *filter, tw_object shown) {
    SeatView *seat_view = seat_view_of(&engine->abi);
    seat_view->prediction.unsure |= filter && is_guessed(seat_view, shown);
    for (size_t i = 0; filter && i < filter->terms.count; i++) {
        const Term *term = &filter->terms.items[i];
        for (size_t k = 0; term->sort == TERM_PART && k < term->ids.count; k++) {
            if (shown)
                ask_part(seat_view, term->ids.items[k], shown);
            else
                ask_part_of_all(seat_view, term->ids.items[k]);
        }
    }
}

static const Filter *filter_of(tw_ctx *tw, tw_filter id) {
    return engine_get_filter(engine_of(tw), id);
}

static void ask_cells(SeatView *seat_view, tw_cell centre, int64_t radius) {
    const World *perceived = &seat_view->engine.world;
    bool *unsure = &seat_view->prediction.unsure;
    if ((size_t)centre.level >= perceived->levels.count || !seat_view->truth->world.has_fog)
        return;
    const tw_extent extent = perceived->levels.items[centre.level].extent;
    const int64_t right = LESSER(centre.x + radius + 1, extent.width);
    const int64_t bottom = LESSER(centre.y + radius + 1, extent.height);
    for (int64_t y = GREATER(centre.y - radius, 0); y < bottom && !*unsure; y++) {
        for (int64_t x = GREATER(centre.x - radius, 0); x < right && !*unsure; x++) {
            const tw_cell cell = {(int32_t)x, (int32_t)y, centre.level};
            *unsure = cell_distance(perceived->geometry, centre, cell) <= radius &&
                      world_fog(perceived, cell) != TW_IN_SIGHT;
        }
    }
}

/* By the parts and the kind that the filter asks for. Its other terms depend on play. */
static bool may_take_kind(const Filter *filter, const Kind *kind) {
    for (size_t i = 0; filter && i < filter->terms.count; i++) {
        const Term *term = &filter->terms.items[i];
        bool met = term->negated || term->sort != TERM_PART;
        EACH (id, term->ids)
            met = met || kind_row(kind, *id);
        if (!met)
            return false;
    }
    return !filter || !filter->kind || filter->kind == kind->decl.id;
}

/* For a search of some cells. Even one in sight may hold a hidden object. And what a guess
 * has put anywhere on the grid, another could have put there. */
static void ask_occupants(SeatView *seat_view, const Filter *filter) {
    const World *perceived = &seat_view->engine.world;
    ask_filter(&seat_view->engine, filter, 0);
    if (!seat_view->prediction.guessed) {
        seat_view->prediction.unsure |= seat_view->hiders.any_kind;
        EACH (kind, seat_view->hiders.kinds)
            seat_view->prediction.unsure |= may_take_kind(filter, *kind);
        return;
    }
    if (!seat_view->truth->world.masks_objects)
        return;
    EACH_SLOT (slot, seat_view->prediction.guessed)
        seat_view->prediction.unsure |= perceived->objects.items[slot].at != NOWHERE &&
                                        !seat_view_real(seat_view, handle_at(perceived, slot)) &&
                                        (!filter || filter_admits(perceived, filter, slot));
}

static void ask_field(tw_ctx *tw, tw_object object, tw_field field) {
    const FieldPath *path = field_path(engine_of(tw)->world.catalog, field.id);
    if (path)
        ask_part(seat_view_of(tw), path->part->decl.id, object);
}

/* For a row that the seat view lacks. Once the run is unsure nothing that it does counts, but a
 * callback cannot be stopped midway. One that takes the row for granted, and so works in the true
 * world, gets a copy of the true row, or for a missing object a few times the part's default. */
static void *stand_in(tw_ctx *tw, tw_object shown, tw_part part) {
    SeatView *seat_view = seat_view_of(tw);
    const Column *column = world_column(&seat_view->truth->world, part.id);
    if (!seat_view->prediction.unsure || !column)
        return NULL;
    const uint8_t *row =
        shown ? world_row(&seat_view->truth->world, column, seat_view_real(seat_view, shown))
        : seat_view->prediction.stand_ins++ < MOST_STAND_INS ? column->part->schema.initial
                                                             : NULL;
    uint8_t *copy = row ? arena_copy(&seat_view->engine.scratch, row, column->size) : NULL;
    if (copy)
        seat_view_translate_row(seat_view, &column->part->schema, copy);
    return copy;
}

static bool may_lack_objects(const SeatView *seat_view) {
    return seat_view->truth->world.has_fog || seat_view->truth->world.masks_objects;
}

static tw_object named(tw_ctx *tw, tw_name name) {
    const tw_object object = world_table.named(tw, name);
    seat_view_of(tw)->prediction.unsure |=
        object ? is_guessed(seat_view_of(tw), object) : name && may_lack_objects(seat_view_of(tw));
    return object;
}

static bool has(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(seat_view_of(tw), part.id, object);
    return world_table.has(tw, object, part);
}

static const void *get(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(seat_view_of(tw), part.id, object);
    const void *row = world_table.get(tw, object, part);
    return row ? row : stand_in(tw, object, part);
}

static void *edit(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(seat_view_of(tw), part.id, object);
    void *row = world_table.edit(tw, object, part);
    return row ? row : stand_in(tw, object, part);
}

static void *add(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(seat_view_of(tw), part.id, object);
    void *row = world_table.add(tw, object, part);
    return row ? row : stand_in(tw, object, part);
}

static tw_value read_field(tw_ctx *tw, tw_object object, tw_field field, uint32_t index) {
    ask_field(tw, object, field);
    return world_table.read(tw, object, field, index);
}

static tw_status write_field(tw_ctx *tw, tw_object object, tw_field field, uint32_t index,
                             tw_value value) {
    ask_field(tw, object, field);
    return world_table.write(tw, object, field, index, value);
}

static bool matches(tw_ctx *tw, tw_object object, tw_filter filter, tw_object origin) {
    if (object)
        ask_filter(engine_of(tw), filter_of(tw, filter), object);
    return world_table.matches(tw, object, filter, origin);
}

/* A search of a holder depends on all that was guessed into it, whatever it takes this time. */
static void ask_for_guessed(SeatView *seat_view, const Filter *filter, const Term *narrowing,
                            tw_object origin) {
    const World *perceived = &seat_view->engine.world;
    const Filter wider = {.terms = {(Term *)narrowing, 1, 1}, .has_more = true};
    EACH_SLOT (slot, seat_view->prediction.guessed)
        seat_view->prediction.unsure |= filter_matches(perceived, narrowing ? &wider : filter,
                                                       handle_at(perceived, slot), origin);
}

/* Whether a search with a filter could take an object that the seat view lacks. Turn orders, timers
 * and scoring search the whole world at every move, so such a search counts only where it is the
 * point of the move: in the ability itself, or as the turn passes and a round may be settled. */
static void ask_for_unseen(SeatView *seat_view, const Filter *filter, tw_object origin) {
    const World *perceived = &seat_view->engine.world;
    const Term *term =
        filter && filter->narrowing ? &filter->terms.items[filter->narrowing - 1] : NULL;
    bool *unsure = &seat_view->prediction.unsure;
    if (term && term->sort == TERM_NEAR)
        ask_occupants(seat_view, filter);
    if (seat_view->prediction.guessed)
        ask_for_guessed(seat_view, filter, term, origin);
    if (!(seat_view->prediction.guessed ? seat_view->truth->world.has_fog
                                        : may_lack_objects(seat_view)) ||
        seat_view->engine.frame->callback == IN_TURN_ORDER)
        return;
    if (!term && seat_view->engine.frame->callback == IN_USE)
        *unsure = true;
    else if (!term)
        seat_view->prediction.searched = true;
    else if (term->sort == TERM_NEAR)
        ask_cells(seat_view,
                  term->centre.level >= 0 ? term->centre : world_where(perceived, origin),
                  term_reach(perceived, term, origin));
    else if (term->sort == TERM_INSIDE)
        *unsure |= !object_is_with_seat(
            perceived, term->subject ? world_named(perceived, term->subject) : origin,
            seat_view->seat);
    else
        *unsure |= !world_named(perceived, term->ids.items[0]);
}

static tw_objects find(tw_ctx *tw, tw_filter filter, tw_object origin) {
    ask_filter(engine_of(tw), filter_of(tw, filter), 0);
    ask_for_unseen(seat_view_of(tw), filter_of(tw, filter), origin);
    return world_table.find(tw, filter, origin);
}

static tw_name terrain(tw_ctx *tw, tw_cell cell) {
    ask_cells(seat_view_of(tw), cell, 0);
    return grid_table.terrain(tw, cell);
}

static const void *terrain_part_at(tw_ctx *tw, tw_cell cell, tw_part part) {
    ask_cells(seat_view_of(tw), cell, 0);
    return grid_table.terrain_part_at(tw, cell, part);
}

static tw_object first_at(tw_ctx *tw, tw_cell cell, tw_filter filter, tw_object origin) {
    ask_cells(seat_view_of(tw), cell, 0);
    ask_occupants(seat_view_of(tw), filter_of(tw, filter));
    return grid_table.first_at(tw, cell, filter, origin);
}

static tw_objects find_near(tw_ctx *tw, tw_cell centre, int32_t radius, tw_filter filter,
                            tw_object origin) {
    ask_cells(seat_view_of(tw), centre, radius);
    ask_occupants(seat_view_of(tw), filter_of(tw, filter));
    return grid_table.find_near(tw, centre, radius, filter, origin);
}

static tw_objects find_around(tw_ctx *tw, tw_object centre, int32_t radius, tw_filter filter,
                              tw_object origin) {
    const Footprint footprint = footprint_of(&engine_of(tw)->world, centre);
    EACH (cell, footprint)
        ask_cells(seat_view_of(tw), *cell, radius);
    ask_occupants(seat_view_of(tw), filter_of(tw, filter));
    return grid_table.find_around(tw, centre, radius, filter, origin);
}

/* Planners read whole blocks, of which they use a few cells; so the fog in one does not count. */
static uint64_t match_block(tw_ctx *tw, const tw_cell *corner, tw_filter filter, tw_object origin) {
    ask_occupants(seat_view_of(tw), filter_of(tw, filter));
    return grid_table.match_block(tw, corner, filter, origin);
}

/* The filters that the host applies in running an action. */
static void ask_for_action(Engine *perceived, const Action *action) {
    const Catalog *catalog = perceived->world.catalog;
    const Processor *processor =
        action->op == ACT_SWEEP ? catalog_get(catalog, TW_SPACE_PROCESSOR, action->type) : NULL;
    const Ability *ability =
        action->op == ACT_USE ? catalog_get(catalog, TW_SPACE_ABILITY, action->type) : NULL;
    if (processor) {
        ask_filter(perceived, processor->filter, 0);
        ask_filter(perceived, catalog_get(catalog, SPACE_FILTER, action->extra), 0);
    } else if (ability) {
        ask_filter(perceived, ability->actor, action->actor);
        EACH (wrap, ability->wraps)
            ask_filter(perceived, (*wrap)->actor, action->actor);
        for (size_t i = 0; i < ability->target_count; i++)
            if (ability->targets[i].type == TW_CELL && ability->targets[i].filter)
                ask_occupants(seat_view_of(&perceived->abi), ability->targets[i].filter);
    }
}

static void run_while_sure(SeatView *seat_view, const Move *seen) {
    Engine *perceived = &seat_view->engine;
    Prediction *prediction = &seat_view->prediction;
    prediction->unsure |= seat_submit(perceived, seen) != TW_OK;
    for (bool first = true;
         !prediction->unsure && !prediction->record.rolled && engine_has_work(perceived);
         first = false) {
        ask_for_action(perceived, queue_at(&perceived->queue, 0));
        tw_status status = prediction->unsure ? TW_OK : engine_step(perceived);
        prediction->unsure |= status == TW_FAILED || (first && status != TW_OK);
    }
    prediction->unsure |= prediction->searched && seat_to_move(perceived) != seat_view->seat;
}

/* The tables that notice, and the context that they stand in for. */
typedef struct Watch {
    tw_world_1 world;
    tw_grid_1 grid;
    tw_ctx plain;
} Watch;

static void watch_begin(Watch *watch, Engine *perceived) {
    watch->world = world_table;
    watch->world.named = named;
    watch->world.has = has;
    watch->world.get = get;
    watch->world.edit = edit;
    watch->world.add = add;
    watch->world.read = read_field;
    watch->world.write = write_field;
    watch->world.matches = matches;
    watch->world.find = find;
    watch->grid = grid_table;
    watch->grid.terrain = terrain;
    watch->grid.terrain_part_at = terrain_part_at;
    watch->grid.first_at = first_at;
    watch->grid.find_near = find_near;
    watch->grid.find_around = find_around;
    watch->grid.match_block = match_block;

    watch->plain = perceived->abi;
    perceived->abi.world = &watch->world;
    perceived->abi.grid = &watch->grid;
    perceived->on_filter = ask_filter;
}

static void watch_end(const Watch *watch, Engine *perceived) {
    perceived->on_filter = NULL;
    perceived->abi = watch->plain;
}

void prediction_run(SeatView *seat_view, const Move *seen, void (*inspect)(SeatView *seat_view)) {
    Engine *perceived = &seat_view->engine;
    Watch watch;
    watch_begin(&watch, perceived);
    const Transaction transaction = engine_begin(perceived, &seat_view->prediction.record);
    run_while_sure(seat_view, seen);
    inspect(seat_view);
    engine_rollback(perceived, &transaction);
    watch_end(&watch, perceived);
}

bool prediction_run_on_guess(SeatView *seat_view, const Bitset *guessed,
                             bool (*submit)(Engine *seen, const void *data), const void *data) {
    Engine *perceived = &seat_view->engine;
    Prediction *prediction = &seat_view->prediction;
    const Prediction outer = *prediction;
    *prediction = (Prediction){.guessed = guessed};
    Watch watch;
    watch_begin(&watch, perceived);
    size_t sure_changes = 0;
    const bool submitted = submit(perceived, data);
    prediction->unsure |= !submitted;
    while (!prediction->unsure && engine_has_work(perceived)) {
        sure_changes = perceived->record->changes.count;
        ask_for_action(perceived, queue_at(&perceived->queue, 0));
        const tw_status status = prediction->unsure ? TW_OK : engine_step(perceived);
        prediction->unsure |= status == TW_FAILED;
    }
    const bool sure = !prediction->unsure;
    if (!sure)
        perceived->record->changes.count = sure_changes;
    watch_end(&watch, perceived);
    prediction_free(prediction);
    *prediction = outer;
    return sure;
}

void prediction_free(Prediction *prediction) {
    record_free(&prediction->record);
    bitset_free(&prediction->open_parts);
    *prediction = (Prediction){0};
}
