/* Running a move on a seat's view, through ABI tables that notice when a rule asks for something
 * that the view may lack. That it finds nothing there proves nothing, so the run ends. */
#include "turn/mask.h"
#include "turn/processor.h"
#include "turn/run.h"
#include "turn/secret.h"
#include "turn/tables.h"
#include "visibility/lens_state.h"

enum { MOST_STAND_INS = 64 };

static Lens *lens_of(tw_ctx *tw) { return (Lens *)(void *)((char *)tw - offsetof(Lens, view)); }

/* Whether or not the object has the part, which the seat cannot know. */
static bool may_hide(Lens *lens, const Part *part, tw_object shown) {
    if (!world_alive(&lens->view.world, shown) || part->sort == PART_OBJECT)
        return false;
    const Catalog *catalog = lens->view.world.catalog;
    EACH (id, part->implementers)
        if (may_hide(lens, catalog_get(catalog, TW_SPACE_PART, *id), shown))
            return true;
    const tw_object real = lens_real(lens, shown);
    return part_is_stored(part) &&
           (part_is_kept_from(&lens->view.world, part, shown, lens->seat) ||
            mask_in_force(catalog, part->decl.id) ||
            (real && !world_has(&lens->view.world, shown, part) &&
             !visibility_shows(lens->truth, lens->seat, real, part->decl.id)));
}

static void ask_part(Lens *lens, tw_name id, tw_object shown) {
    const Part *part = catalog_get(lens->view.world.catalog, TW_SPACE_PART, id);
    lens->prediction.unsure = lens->prediction.unsure || (part && may_hide(lens, part, shown));
}

static void ask_part_of_all(Lens *lens, tw_name id) {
    const World *view = &lens->view.world;
    if (bitset_has(&lens->prediction.open_parts, id))
        return;
    bitset_put(&lens->prediction.open_parts, id, true);
    EACH_SLOT (slot, &view->alive)
        ask_part(lens, id, handle_at(view, slot));
}

/* Of one object, or with 0 of all. */
static void ask_filter(Engine *engine, const Filter *filter, tw_object shown) {
    Lens *lens = lens_of(&engine->abi);
    for (size_t i = 0; filter && i < filter->terms.count; i++) {
        const Term *term = &filter->terms.items[i];
        for (size_t k = 0; term->sort == TERM_PART && k < term->ids.count; k++) {
            if (shown)
                ask_part(lens, term->ids.items[k], shown);
            else
                ask_part_of_all(lens, term->ids.items[k]);
        }
    }
}

static const Filter *filter_of(tw_ctx *tw, tw_filter id) {
    return catalog_get(engine_of(tw)->world.catalog, SPACE_FILTER, id.id);
}

static void ask_cells(Lens *lens, tw_cell centre, int64_t radius) {
    const World *view = &lens->view.world;
    bool *unsure = &lens->prediction.unsure;
    if ((size_t)centre.level >= view->levels.count || !lens->truth->world.has_fog)
        return;
    const tw_extent extent = view->levels.items[centre.level].extent;
    const int64_t right = LESSER(centre.x + radius + 1, extent.width);
    const int64_t bottom = LESSER(centre.y + radius + 1, extent.height);
    for (int64_t y = GREATER(centre.y - radius, 0); y < bottom && !*unsure; y++) {
        for (int64_t x = GREATER(centre.x - radius, 0); x < right && !*unsure; x++) {
            const tw_cell cell = {(int32_t)x, (int32_t)y, centre.level};
            *unsure = cell_distance(view->catalog->geometry, centre, cell) <= radius &&
                      world_fog(view, cell) != TW_IN_SIGHT;
        }
    }
}

static void ask_field(tw_ctx *tw, tw_object object, tw_field field) {
    const FieldPath *path = field_path(engine_of(tw)->world.catalog, field.id);
    if (path)
        ask_part(lens_of(tw), path->part->decl.id, object);
}

/* For a row that the view lacks. Once the run is unsure nothing that it does counts, but a callback
 * cannot be stopped midway. One that takes the row for granted, and so works in the true world,
 * gets a copy of the true row, or for a missing object a few times the part's default. */
static void *stand_in(tw_ctx *tw, tw_object shown, tw_part part) {
    Lens *lens = lens_of(tw);
    const Column *column = world_column(&lens->truth->world, part.id);
    if (!lens->prediction.unsure || !column)
        return NULL;
    const uint8_t *row = shown ? world_row(&lens->truth->world, column, lens_real(lens, shown))
                         : lens->prediction.stand_ins++ < MOST_STAND_INS
                             ? column->part->schema.initial
                             : NULL;
    uint8_t *copy = row ? arena_copy(&lens->view.scratch, row, column->size) : NULL;
    if (copy)
        lens_translate_row(lens, &column->part->schema, copy);
    return copy;
}

static tw_object named(tw_ctx *tw, tw_name name) {
    const tw_object object = world_table.named(tw, name);
    lens_of(tw)->prediction.unsure |= name && !object && lens_of(tw)->truth->world.has_fog;
    return object;
}

static bool has(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(lens_of(tw), part.id, object);
    return world_table.has(tw, object, part);
}

static const void *get(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(lens_of(tw), part.id, object);
    const void *row = world_table.get(tw, object, part);
    return row ? row : stand_in(tw, object, part);
}

static void *edit(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(lens_of(tw), part.id, object);
    void *row = world_table.edit(tw, object, part);
    return row ? row : stand_in(tw, object, part);
}

static void *add(tw_ctx *tw, tw_object object, tw_part part) {
    ask_part(lens_of(tw), part.id, object);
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

/* Whether a search with a filter could take an object that the view lacks. Turn orders, timers and
 * scoring search the whole world at every move, so such a search counts only where it is the point
 * of the move: in the ability itself, or as the turn passes and a round may be settled. */
static void ask_for_unseen(Lens *lens, const Filter *filter, tw_object origin) {
    const World *view = &lens->view.world;
    const Term *term =
        filter && filter->pointing ? &filter->terms.items[filter->pointing - 1] : NULL;
    bool *unsure = &lens->prediction.unsure;
    if (!lens->truth->world.has_fog || lens->view.frame->callback == IN_TURN_ORDER)
        return;
    if (!term && lens->view.frame->callback == IN_USE)
        *unsure = true;
    else if (!term)
        lens->prediction.searched = true;
    else if (term->sort == TERM_NEAR)
        ask_cells(lens, term->centre.level >= 0 ? term->centre : world_where(view, origin),
                  term->radius);
    else if (term->sort == TERM_INSIDE)
        *unsure |= !object_is_with_seat(
            view, term->subject ? world_named(view, term->subject) : origin, lens->seat);
    else
        *unsure |= !world_named(view, term->ids.items[0]);
}

static tw_objects find(tw_ctx *tw, tw_filter filter, tw_object origin) {
    ask_filter(engine_of(tw), filter_of(tw, filter), 0);
    ask_for_unseen(lens_of(tw), filter_of(tw, filter), origin);
    return world_table.find(tw, filter, origin);
}

static tw_name terrain(tw_ctx *tw, tw_cell cell) {
    ask_cells(lens_of(tw), cell, 0);
    return grid_table.terrain(tw, cell);
}

static const void *terrain_part_at(tw_ctx *tw, tw_cell cell, tw_part part) {
    ask_cells(lens_of(tw), cell, 0);
    return grid_table.terrain_part_at(tw, cell, part);
}

static tw_object first_at(tw_ctx *tw, tw_cell cell, tw_filter filter, tw_object origin) {
    ask_cells(lens_of(tw), cell, 0);
    ask_filter(engine_of(tw), filter_of(tw, filter), 0);
    return grid_table.first_at(tw, cell, filter, origin);
}

static tw_objects find_near(tw_ctx *tw, tw_cell centre, int32_t radius, tw_filter filter,
                            tw_object origin) {
    ask_cells(lens_of(tw), centre, radius);
    ask_filter(engine_of(tw), filter_of(tw, filter), 0);
    return grid_table.find_near(tw, centre, radius, filter, origin);
}

/* Planners read whole blocks, of which they use a few cells; so the fog in one does not count. */
static uint64_t match_block(tw_ctx *tw, const tw_cell *corner, tw_filter filter, tw_object origin) {
    ask_filter(engine_of(tw), filter_of(tw, filter), 0);
    return grid_table.match_block(tw, corner, filter, origin);
}

/* The filters that the host applies in running an action. */
static void ask_for_action(Engine *view, const Action *action) {
    const Catalog *catalog = view->world.catalog;
    const Processor *processor =
        action->op == ACT_SWEEP ? catalog_get(catalog, TW_SPACE_PROCESSOR, action->type) : NULL;
    const Ability *ability =
        action->op == ACT_USE ? catalog_get(catalog, TW_SPACE_ABILITY, action->type) : NULL;
    if (processor) {
        ask_filter(view, processor->filter, 0);
        ask_filter(view, catalog_get(catalog, SPACE_FILTER, action->extra), 0);
    } else if (ability) {
        ask_filter(view, ability->actor, action->actor);
        EACH (wrap, ability->wraps)
            ask_filter(view, (*wrap)->actor, action->actor);
    }
}

static void run_while_sure(Lens *lens, const Move *seen) {
    Engine *view = &lens->view;
    Prediction *prediction = &lens->prediction;
    prediction->unsure |= seat_submit(view, seen) != TW_OK;
    for (bool first = true;
         !prediction->unsure && !prediction->record.rolled && engine_has_work(view);
         first = false) {
        ask_for_action(view, queue_at(&view->queue, 0));
        tw_status status = prediction->unsure ? TW_OK : engine_step(view);
        prediction->unsure |= status == TW_FAILED || (first && status != TW_OK);
    }
    prediction->unsure |= prediction->searched && seat_to_move(view) != lens->seat;
}

void prediction_run(Lens *lens, const Move *seen, void (*inspect)(Lens *lens)) {
    Engine *view = &lens->view;
    tw_world_1 world = world_table;
    world.named = named;
    world.has = has;
    world.get = get;
    world.edit = edit;
    world.add = add;
    world.read = read_field;
    world.write = write_field;
    world.matches = matches;
    world.find = find;
    tw_grid_1 grid = grid_table;
    grid.terrain = terrain;
    grid.terrain_part_at = terrain_part_at;
    grid.first_at = first_at;
    grid.find_near = find_near;
    grid.match_block = match_block;

    const tw_ctx plain = view->abi;
    view->abi.world = &world;
    view->abi.grid = &grid;
    view->on_filter = ask_filter;
    const Transaction transaction = engine_begin(view, &lens->prediction.record);
    run_while_sure(lens, seen);
    inspect(lens);
    engine_rollback(view, &transaction);
    view->on_filter = NULL;
    view->abi = plain;
}

void prediction_free(Prediction *prediction) {
    record_free(&prediction->record);
    bitset_free(&prediction->open_parts);
    *prediction = (Prediction){0};
}
