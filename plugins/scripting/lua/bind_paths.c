/* The tables of the plugins `space` and `paths`. */
#include "bindings.h"
#include "budget.h"
#include "library.h"
#include "members.h"
#include "offered.h"
#include "text.h"
#include "values.h"

#include <paths/paths.h>
#include <space/space.h>

/* A search is charged for its level, since how much of that it goes through is not known. */
enum { STEPS_PER_SEARCH = 100, STEPS_PER_CELL = 20, CELLS_PER_STEP = 64, DEAREST = 1000 };

static const space_table *space(lua_State *L) { return offered_table(L, SPACE_TABLE); }

static int has_room(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_cell at = check_cell(L, 1);
    const tw_name kind = to_name(L, 2, "the kind"), size = kind ? tw_kind_size(tw, kind) : 0;
    charge(L, tw_footprint(tw, size, at).count);
    lua_pushboolean(L, space_has_room(tw, space(L), size, at, true));
    return 1;
}

static int can_step(lua_State *L) {
    const tw_object object = check_object(L, 1);
    const tw_direction way = to_direction(L, 2, "the way");
    charge(L, STEPS_PER_CELL * tw_cells_of(host_of(L), object).count);
    const space_step step = space_look(host_of(L), space(L), object, way);
    lua_pushboolean(L, space_is_free(step));
    return 1 + push_objects(L, step.blockers);
}

static int slide(lua_State *L) {
    const tw_object object = check_object(L, 1);
    const tw_cell to = check_cell(L, 2);
    return push_status(L, space(L)->slide(host_of(L), object, to));
}

/* A search whose costs the script gives. */
typedef struct Costing {
    Script *script;
    int function; /* its index on the stack of the binding that searches */
    const char *blockers;
    tw_cell cell;
    tw_fixed cost;
} Costing;

static int call_cost(lua_State *L) {
    Costing *costing = call_of(L)->user;
    push_cell(L, costing->cell);
    if (costing->cost == PATHS_WALL)
        lua_pushboolean(L, false);
    else
        push_value(L, (FieldType){TW_FIXED, 0}, costing->cost);
    lua_call(L, 2, 1);
    const bool open = lua_toboolean(L, 1);
    const tw_value cost = open ? to_value(L, 1, "a cell's cost", (FieldType){TW_FIXED, 0}) : 0;
    if (open && (cost < TW_ONE || cost > (tw_value)DEAREST * TW_ONE))
        raise_error(L, "a cell's cost must be from 1 to %d, or false for a wall", DEAREST);
    costing->cost = open ? (tw_fixed)cost : PATHS_WALL;
    return 0;
}

static tw_fixed on_cost(tw_ctx *tw, const paths_query *query, tw_cell cell, tw_fixed usual) {
    Costing *costing = query->user;
    costing->cell = cell;
    costing->cost = usual;
    if (tw_failed(tw) ||
        call_run(&(Call){.tw = tw, .script = costing->script, .sort = CALL_COST, .user = costing},
                 -costing->function, call_cost) != TW_OK)
        return PATHS_WALL;
    tw_parse_filter(tw, costing->blockers); /* in case the script has parsed another */
    return costing->cost;
}

static paths_query read_query(lua_State *L, int table, int32_t level, Costing *costing) {
    check_members(L, table, "PathQuery");
    const tw_extent extent = tw_level_extent(host_of(L), level);
    charge(L, STEPS_PER_SEARCH + (uint64_t)extent.width * (uint64_t)extent.height / CELLS_PER_STEP);
    paths_query query = {.size = sizeof query, .neighbours = int_member(L, table, "neighbours")};
    query.diagonal = (tw_fixed)value_member(L, table, "diagonal", TW_FIXED);
    query.blocker_cost = (tw_fixed)value_member(L, table, "blocker_cost", TW_FIXED);
    query.limit = value_member(L, table, "limit", TW_FIXED);
    query.seat = name_member(L, table, "seat");
    query.mover = object_member(L, table, "mover");
    if (query.blocker_cost > DEAREST * TW_ONE)
        raise_error(L, "blocker_cost must be at most %d", DEAREST);
    query.cost = push_function_member(L, table, "cost") ? on_cost : NULL;
    *costing = (Costing){script_of(L), lua_gettop(L), text_member(L, table, "blockers"), {0}, 0};
    query.user = costing;
    lua_pushstring(L, costing->blockers);
    query.blockers = to_filter(L, -1);
    return query;
}

static int push_total(lua_State *L, tw_value total) {
    if (total == PATHS_NO_WAY)
        lua_pushnil(L);
    else
        push_value(L, (FieldType){TW_FIXED, 0}, total);
    return 1;
}

static int find(lua_State *L) {
    const tw_cell from = check_cell(L, 1), to = check_cell(L, 2);
    const paths_table *paths = offered_table(L, PATHS_TABLE);
    Costing costing;
    const paths_query query = read_query(L, 3, from.level, &costing);
    const paths_route route = paths->find(host_of(L), &query, from, to);
    call_check(L);
    if (!route.count)
        return push_total(L, PATHS_NO_WAY);
    lua_createtable(L, 0, 3);
    push_cells(L, route.cells, route.count);
    lua_setfield(L, -2, "cells");
    set_member(L, "cost", TW_FIXED, route.cost);
    set_member(L, "first", TW_DIRECTION, route.first);
    return 1;
}

static int step_toward(lua_State *L) {
    const tw_object mover = check_object(L, 1);
    const tw_cell goal = check_cell(L, 2);
    const paths_table *paths = offered_table(L, PATHS_TABLE);
    Costing costing;
    paths_query query = read_query(L, 3, goal.level, &costing);
    query.mover = mover;
    if (tw_read(host_of(L), mover, TW_SIZE)) { /* which takes a map of distances */
        const tw_extent extent = tw_level_extent(host_of(L), goal.level);
        charge(L, (uint64_t)extent.width * (uint64_t)extent.height);
    }
    push_direction(L, paths_step_toward(host_of(L), paths, &query, goal, 1));
    return 1;
}

/* It holds a copy, since the host's is gone when the callback that asked for it returns. */
static int push_distances(lua_State *L, paths_map map) {
    const size_t cells = (size_t)map.extent.width * (size_t)map.extent.height;
    charge(L, cells);
    paths_map *copy =
        push_userdata(L, USERDATA_DISTANCES, sizeof map + cells * (sizeof *map.costs + 1));
    *copy = map;
    if (cells) {
        copy->costs = memcpy(copy + 1, map.costs, cells * sizeof *map.costs);
        copy->steps = memcpy((void *)(copy->costs + cells), map.steps, cells);
    }
    return 1;
}

static int distances(lua_State *L) {
    const paths_table *paths = offered_table(L, PATHS_TABLE);
    lua_settop(L, 2);
    const tw_list list = tw_to_list(to_value(L, 1, "a goal", (FieldType){TW_LIST, TW_CELL}));
    tw_cell *goals = lua_newuserdatauv(L, list.count * sizeof *goals, 0);
    for (uint32_t i = 0; i < list.count; i++)
        goals[i] = tw_to_cell(tw_item(host_of(L), list, i));
    Costing costing;
    const paths_query query = read_query(L, 2, list.count ? goals[0].level : 0, &costing);
    const paths_map map = paths->distances(host_of(L), &query, goals, list.count);
    call_check(L);
    return push_distances(L, map);
}

static int distances_cost(lua_State *L) {
    const paths_map *map = check_userdata(L, 1, USERDATA_DISTANCES);
    return push_total(L, paths_cost(map, check_cell(L, 2)));
}

static int distances_step(lua_State *L) {
    const paths_map *map = check_userdata(L, 1, USERDATA_DISTANCES);
    push_direction(L, paths_step(map, check_cell(L, 2)));
    return 1;
}

static int distances_index(lua_State *L) { return index_class(L, "Distances"); }

static void open_paths(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", distances_index}, {NULL, NULL}};
    set_metamethods(L, USERDATA_DISTANCES, methods);
}

static const Binding rows[] = {
    {"tw.space", NULL, "What stands in the way. It needs the plugin `space`."},
    {"tw.space.has_room", "fun(at: Cell, kind: string?): boolean",
     "Whether a cell, or every cell that one of this kind would cover, has terrain and nothing "
     "`solid`.",
     has_room, WHEN_READING},
    {"tw.space.can_step", "fun(object: Object, direction: string): boolean, Object[]",
     "Whether an object of any size is free to step that way, and the objects in its way.",
     can_step, WHEN_READING},
    {"tw.space.slide", "fun(object: Object, to: Cell): boolean",
     "Moves an object, whatever is there, and animates that.", slide, WHEN_WRITING},
    {"tw.paths", NULL, "Shortest paths. It needs the plugin `paths`."},
    {"tw.paths.find", "fun(from: Cell, to: Cell, query: PathQuery?): Route?",
     "The cheapest path. A blocker at either end does not count.", find, WHEN_READING},
    {"tw.paths.step_toward", "fun(mover: Object, goal: Cell, query: PathQuery?): string?",
     "The first step of an object of any size. A large one need only come beside the goal.",
     step_toward, WHEN_READING},
    {"tw.paths.distances", "fun(goals: Cell[], query: PathQuery?): Distances",
     "The way from every cell to the nearest of the goals.", distances, WHEN_READING},
    {"PathQuery", NULL, "How to search."},
    {"PathQuery.blockers", "string?", "A filter for the objects that stand in the way."},
    {"PathQuery.blocker_cost", "number?",
     "Added where one stands. By default it cannot be passed."},
    {"PathQuery.mover", "Object?", "The origin of that filter. The path has room for its size."},
    {"PathQuery.limit", "number?", "The greatest total that is worth finding."},
    {"PathQuery.seat", "string?", "Go by the terrain that this seat remembers."},
    {"PathQuery.neighbours", "integer?", "4 or 8. By default the game's."},
    {"PathQuery.diagonal", "number?", "How much longer a diagonal step is, from 1 to 2."},
    {"PathQuery.cost", "(fun(cell: Cell, usual: number|false): number|false)?",
     "Gives a cell another cost, from 1 to 1000, or false for a wall. It may only read."},
    {"Route", NULL, "A path."},
    {"Route.cells", "Cell[]", "With both ends."},
    {"Route.cost", "number", "Its total."},
    {"Route.first", "string?", "The direction of its first step."},
    {"Distances", NULL, "A map of the ways to some goals."},
    {"Distances.cost", "fun(self: Distances, from: Cell): number?",
     "What it costs to get to the nearest goal.", distances_cost, WHEN_READING},
    {"Distances.step", "fun(self: Distances, from: Cell): string?", "The first step of that way.",
     distances_step, WHEN_READING},
    {NULL}};

const Topic path_topic = {"Space and paths", rows, open_paths};
