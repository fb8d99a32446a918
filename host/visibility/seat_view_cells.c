/* The grid of a seat view. A remembered landmark is an object with a kind, a visual and no parts.
 */
#include "visibility/seat_view_state.h"
#include "world/known.h"

void seat_view_add_levels(SeatView *seat_view) {
    World *perceived = &seat_view->engine.world;
    const World *world = &seat_view->truth->world;
    for (size_t level = perceived->levels.count; level < world->levels.count; level++)
        world_set_level(perceived, (uint32_t)level, world->levels.items[level].extent,
                        world->levels.items[level].geometry);
}

void seat_view_copy_terrain(SeatView *seat_view) {
    const Level *source = seat_view->truth->world.levels.items;
    seat_view_add_levels(seat_view);
    EACH (level, seat_view->engine.world.levels) {
        for (int32_t i = 0; i < level->extent.width * level->extent.height; i++)
            level->cells[i].terrain = source->cells[i].terrain;
        source++;
    }
}

static bool has_landmark(const Known *known, const World *perceived, uint32_t slot, bool *found) {
    for (size_t i = 0; i < MOST_LANDMARKS; i++) {
        const tw_name *pair = known->facts + KNOWN_LANDMARKS + 2 * i;
        if (pair[0] == world_label(perceived, slot, ATTR_KIND) &&
            pair[1] == world_label(perceived, slot, ATTR_VISUAL))
            return found[i] = true;
    }
    return false;
}

static void show_landmarks(SeatView *seat_view, tw_cell cell, const Known *known) {
    World *perceived = &seat_view->engine.world;
    bool found[MOST_LANDMARKS] = {0};
    tw_object forgotten[MOST_LANDMARKS];
    size_t count = 0;
    EACH_IN_RING (slot, perceived, world_cell(perceived, cell)->first)
        if (!seat_view_real(seat_view, handle_at(perceived, slot)) &&
            !has_landmark(known, perceived, slot, found) && count < MOST_LANDMARKS)
            forgotten[count++] = handle_at(perceived, slot);
    for (size_t i = 0; i < count; i++)
        seat_view_remove(seat_view, forgotten[i]);
    for (size_t i = 0; i < MOST_LANDMARKS; i++) {
        const tw_name *pair = known->facts + KNOWN_LANDMARKS + 2 * i;
        tw_object landmark = pair[0] && !found[i] ? world_spawn(perceived, NULL) : 0;
        if (landmark) {
            world_set(perceived, landmark, ATTR_KIND, pair[0]);
            world_set(perceived, landmark, ATTR_VISUAL, pair[1]);
            world_set(perceived, landmark, ATTR_AT, tw_from_cell(cell));
        }
    }
}

static void show_cell(SeatView *seat_view, tw_cell cell) {
    World *perceived = &seat_view->engine.world;
    const World *world = &seat_view->truth->world;
    tw_fog fog = seat_view_fog(seat_view, cell);
    const Known *known = world_known(world, seat_view->seat, cell);
    if (!world_cell(perceived, cell))
        return;
    world_set_terrain(perceived, cell,
                      fog ? world_cell(world, cell)->terrain : known->facts[KNOWN_TERRAIN]);
    if (!seat_view->visible_set)
        return;
    world_set_known(perceived, seat_view->seat, cell, KNOWN_IN_SIGHT,
                    fog == TW_IN_SIGHT ? seat_view->seat : 0);
    show_landmarks(seat_view, cell, fog == TW_IN_SIGHT ? &(const Known){0} : known);
}

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const tw_value *)a, *(const tw_value *)b);
}

/* Only undo takes a level away, and with it all that was known there. */
void seat_view_show_cells(SeatView *seat_view) {
    World *perceived = &seat_view->engine.world;
    VEC_SORT(seat_view->cells, by_value);
    EACH (cell, seat_view->cells)
        if (cell == seat_view->cells.items || cell[0] != cell[-1])
            show_cell(seat_view, tw_to_cell(*cell));
    seat_view->cells.count = 0;
    while (perceived->levels.count > seat_view->truth->world.levels.count)
        world_set_level(perceived, (uint32_t)perceived->levels.count - 1, (tw_extent){0},
                        NO_GEOMETRY);
}

static void add_sight(const SeatView *seat_view, bool in_sight, Changes *changes) {
    EACH (cell, seat_view->scanned_cells)
        if (world_fog(&seat_view->engine.world, tw_to_cell(*cell)) == TW_IN_SIGHT)
            VEC_PUSH(*changes, (Change){CHANGE_KNOWN, FIELD_STAYS, KNOWN_IN_SIGHT, seat_view->seat,
                                        *cell, 0, in_sight ? seat_view->seat : 0});
}

/* The grids can differ only where one of the seats has seen something. */
void seat_view_grid_changes(const SeatView *from, const SeatView *to, Changes *changes) {
    const World *world = &from->truth->world;
    Cells known = {0};
    for (size_t level = 0; world->has_fog && level < world->levels.count; level++) {
        world_list_known(world, from->seat, (int32_t)level, &known);
        world_list_known(world, to->seat, (int32_t)level, &known);
    }
    VEC_APPEND_IN(NULL, known, from->scanned_cells);
    VEC_APPEND_IN(NULL, known, to->scanned_cells);
    EACH (cell, known) {
        const tw_name before = world_cell(&from->engine.world, tw_to_cell(*cell))->terrain;
        const tw_name after = world_cell(&to->engine.world, tw_to_cell(*cell))->terrain;
        if (before != after)
            VEC_PUSH(*changes, (Change){.op = CHANGE_TERRAIN, .object = *cell, .after = after});
    }
    add_sight(from, false, changes);
    add_sight(to, true, changes);
    VEC_FREE(known);
}
