/* The grid of a seat view. A remembered landmark is an object with a kind, a visual, a size and no
 * parts. */
#include "visibility/seat_view_state.h"
#include "world/footprint.h"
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

typedef struct Landmark {
    tw_name kind, visual, size;
} Landmark;

enum { MOST_AT_A_CELL = MOST_LANDMARKS + 1 };

static bool is_in_sight(const SeatView *seat_view, tw_name size, tw_cell at) {
    const Footprint footprint = footprint_at(&seat_view->truth->world, size, at);
    EACH (cell, footprint)
        if (seat_view_fog(seat_view, *cell) == TW_IN_SIGHT)
            return true;
    return false;
}

/* Takes the object's landmark off the list, if it is there. */
static bool tick_off(Landmark *wanted, const World *perceived, uint32_t slot) {
    for (Landmark *each = wanted; each < wanted + MOST_AT_A_CELL; each++) {
        if (each->kind == world_label(perceived, slot, ATTR_KIND) &&
            each->visual == world_label(perceived, slot, ATTR_VISUAL) &&
            each->size == world_label(perceived, slot, ATTR_SIZE)) {
            each->kind = 0;
            return true;
        }
    }
    return false;
}

/* What is in sight stands for itself. */
static void show_landmarks(SeatView *seat_view, tw_cell cell, tw_fog fog, const tw_name *facts) {
    World *perceived = &seat_view->engine.world;
    Landmark wanted[MOST_AT_A_CELL] = {0};
    for (size_t i = 0; fog != TW_IN_SIGHT && i < MOST_LANDMARKS; i++)
        wanted[i] =
            (Landmark){facts[KNOWN_LANDMARKS + 2 * i], facts[KNOWN_LANDMARKS + 2 * i + 1], 0};
    if (facts[KNOWN_LARGE_KIND] && !is_in_sight(seat_view, facts[KNOWN_LARGE_SIZE], cell))
        wanted[MOST_LANDMARKS] =
            (Landmark){facts[KNOWN_LARGE_KIND], facts[KNOWN_LARGE_VISUAL], facts[KNOWN_LARGE_SIZE]};
    tw_object forgotten[MOST_AT_A_CELL];
    size_t count = 0;
    EACH_IN_RING (slot, perceived, world_cell(perceived, cell)->first)
        if (!seat_view_real(seat_view, handle_at(perceived, slot)) &&
            perceived->objects.items[slot].at == tw_from_cell(cell) &&
            !tick_off(wanted, perceived, slot) && count < MOST_AT_A_CELL)
            forgotten[count++] = handle_at(perceived, slot);
    for (size_t i = 0; i < count; i++)
        seat_view_remove(seat_view, forgotten[i]);
    for (const Landmark *each = wanted; each < wanted + MOST_AT_A_CELL; each++) {
        const tw_object landmark = each->kind ? world_spawn(perceived, NULL) : 0;
        if (landmark) {
            world_set(perceived, landmark, ATTR_KIND, each->kind);
            world_set(perceived, landmark, ATTR_VISUAL, each->visual);
            world_set(perceived, landmark, ATTR_SIZE, each->size);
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
    if (world_cell(perceived, cell)->first || known->facts[KNOWN_LANDMARKS] ||
        known->facts[KNOWN_LARGE_KIND])
        show_landmarks(seat_view, cell, fog, known->facts);
}

static int by_value(const void *a, const void *b) {
    return COMPARE(*(const tw_value *)a, *(const tw_value *)b);
}

/* Only undo takes a level away, and with it all that was known there. */
void seat_view_show_cells(SeatView *seat_view) {
    World *perceived = &seat_view->engine.world;
    const World *world = &seat_view->truth->world;
    Cells corners = {0};
    for (size_t i = 0; world->recalls_large && i < seat_view->cells.count; i++)
        world_list_known_over(world, seat_view->seat, tw_to_cell(seat_view->cells.items[i]),
                              &corners);
    VEC_APPEND_IN(NULL, seat_view->cells, corners);
    VEC_FREE(corners);
    VEC_SORT(seat_view->cells, by_value);
    EACH (cell, seat_view->cells)
        if (cell == seat_view->cells.items || cell[0] != cell[-1])
            show_cell(seat_view, tw_to_cell(*cell));
    seat_view->cells.count = 0;
    while (perceived->levels.count > world->levels.count)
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
    CLEANUP(vec_free) Cells known = {0};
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
}
