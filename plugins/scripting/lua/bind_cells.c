/* Cells, directions and terrain, and how far apart cells and objects are. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "parts.h"
#include "text.h"
#include "values.h"

enum { FURTHEST = (1 << 23) - 1, STEPS_PER_SEARCH = 40, STEPS_PER_CELL = 8 };

static int make_cell(lua_State *L) {
    const tw_value x = to_integer(L, 1, "x", -FURTHEST, FURTHEST);
    const tw_value y = to_integer(L, 2, "y", -FURTHEST, FURTHEST);
    const tw_value level = lua_isnoneornil(L, 3) ? 0 : to_integer(L, 3, "the level", 0, INT16_MAX);
    push_cell(L, (tw_cell){(int32_t)x, (int32_t)y, (int32_t)level});
    return 1;
}

static int directions(lua_State *L) {
    lua_newtable(L);
    for (tw_direction way = 1; way <= tw_directions(host_of(L)); way++) {
        push_direction(L, way);
        lua_rawseti(L, -2, way);
    }
    return 1;
}

static int turned(lua_State *L) {
    const tw_direction way = to_direction(L, 1, "the way");
    const int32_t turns = (int32_t)to_integer(L, 2, "the turns", INT32_MIN, INT32_MAX);
    push_direction(L, tw_turned(host_of(L), way, turns));
    return 1;
}

static int opposite(lua_State *L) {
    tw_ctx *tw = host_of(L);
    push_direction(L, tw_turned(tw, to_direction(L, 1, "the way"), tw_directions(tw) / 2));
    return 1;
}

static int level_size(lua_State *L) {
    const tw_value level = lua_isnoneornil(L, 1) ? 0 : to_integer(L, 1, "the level", 0, INT32_MAX);
    const tw_extent extent = tw_level_extent(host_of(L), (int32_t)level);
    lua_pushinteger(L, extent.width);
    lua_pushinteger(L, extent.height);
    return 2;
}

static int coordinate(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    const char axis = *lua_tostring(L, 2);
    lua_pushinteger(L, axis == 'x' ? cell.x : axis == 'y' ? cell.y : cell.level);
    return 1;
}

static int terrain(lua_State *L) {
    push_name(L, tw_terrain(host_of(L), check_cell(L, 1)));
    return 1;
}

static int part(lua_State *L) {
    const Owner owner = {0, tw_terrain(host_of(L), check_cell(L, 1))};
    return push_part(L, owner, check_name(L, 2, "a part"));
}

static int neighbour(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    push_cell(L, tw_neighbour(host_of(L), cell, to_direction(L, 2, "the way")));
    return 1;
}

static int neighbours(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_cell cell = check_cell(L, 1);
    tw_cell found[8];
    size_t count = 0;
    for (tw_direction way = 1; way <= tw_directions(tw) && count < COUNT_OF(found); way++) {
        found[count] = tw_neighbour(tw, cell, way);
        count += tw_terrain(tw, found[count]) != 0;
    }
    return push_cells(L, found, count);
}

/* Where the first two arguments, each an object or a cell, are nearest to each other. */
static tw_gap check_gap(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_object first = test_object(L, 1), second = test_object(L, 2);
    if (first && second)
        return tw_gap_between(tw, first, second);
    const tw_cell from = first ? tw_nearest_cell(tw, first, check_cell(L, 2)) : check_cell(L, 1);
    const tw_cell to = second ? tw_nearest_cell(tw, second, from) : check_cell(L, 2);
    return (tw_gap){from, to, tw_distance(tw, from, to)};
}

static int direction_to(lua_State *L) {
    const tw_gap gap = check_gap(L);
    push_direction(L, tw_toward(host_of(L), gap.from, gap.to));
    return 1;
}

static int distance_to(lua_State *L) {
    lua_pushinteger(L, check_gap(L).distance);
    return 1;
}

static int within(lua_State *L) {
    const tw_cell centre = check_cell(L, 1);
    const tw_value radius = to_integer(L, 2, "the radius", 0, FURTHEST);
    const tw_cells cells = tw_cells_within(host_of(L), centre, (int32_t)radius);
    return push_cells(L, cells.items, cells.count);
}

static int line_to(lua_State *L) {
    const tw_cell from = check_cell(L, 1), to = check_cell(L, 2);
    const int32_t steps = tw_line_steps(host_of(L), from, to);
    lua_newtable(L);
    for (int32_t step = 1; steps != TW_FAR && step <= steps; step++) {
        charge(L, STEPS_PER_CELL);
        push_cell(L, tw_line_cell(host_of(L), from, to, step, false));
        lua_rawseti(L, -2, step);
    }
    return 1;
}

static int position(lua_State *L) {
    const tw_point point = tw_position(tw_grid_shape(host_of(L)), check_cell(L, 1));
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

static int first(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    const tw_object origin = to_object(L, 3, "the origin");
    push_object(L, tw_first_at(host_of(L), cell, to_filter(L, 2), origin));
    return 1;
}

static int near(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_object centre = test_object(L, 1);
    const tw_cell cell = centre ? TW_NOWHERE : check_cell(L, 1);
    const int32_t radius = (int32_t)to_integer(L, 2, "the radius", 0, FURTHEST);
    const tw_object origin = centre ? centre : to_object(L, 4, "the origin");
    charge(L, STEPS_PER_SEARCH);
    const tw_filter filter = to_filter(L, 3);
    return push_objects(L, centre ? tw_find_around(tw, centre, radius, filter, origin)
                                  : tw_find_near(tw, cell, radius, filter, origin));
}

static int remember(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    tw_remember(host_of(L), check_name(L, 2, "the seat"), cell);
    return 0;
}

static int recall(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    push_name(L, tw_recall(host_of(L), to_name(L, 2, "the seat"), cell));
    return 1;
}

static int cell_index(lua_State *L) {
    if (push_class_member(L, "Cell"))
        return 1;
    binding_begin(L, "a terrain's part", WHEN_READING);
    return part(L);
}

static int cell_newindex(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "terrain") != 0)
        raise_error(L, "a cell is a value, and cannot be changed; make another with tw.cell");
    tw_ctx *tw = binding_begin(L, "a change to the terrain", WHEN_WRITING);
    const tw_cell cell = check_cell(L, 1);
    tw_set_terrain(tw, cell, to_name(L, 3, "a terrain"));
    call_check(L);
    return 0;
}

static int cell_tostring(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    lua_pushfstring(L, cell.level ? "%d,%d,%d" : "%d,%d", cell.x, cell.y, cell.level);
    return 1;
}

static void open_cells(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", cell_index},
                                       {"__newindex", cell_newindex},
                                       {"__tostring", cell_tostring},
                                       {NULL, NULL}};
    set_metamethods(L, USERDATA_CELL, methods);
}

static const Binding rows[] = {
    {"tw.cell", "fun(x: integer, y: integer, level: integer?): Cell",
     "A cell. 0,0 is the top left, and levels count from 0.", make_cell},
    {"tw.directions", "fun(): string[]",
     "The ways to a cell's neighbours, such as `\"left\"` and `\"up-right\"`.", directions,
     WHEN_READING},
    {"tw.turned", "fun(direction: string, turns: integer): string",
     "A direction, turned clockwise by so many of the grid's.", turned, WHEN_READING},
    {"tw.opposite", "fun(direction: string): string", "The other way.", opposite, WHEN_READING},
    {"tw.level_size", "fun(level: integer?): integer, integer",
     "A level's width and height; 0 if there is no such level.", level_size, WHEN_READING},
    {"Cell", NULL, "A value, which can be compared with `==` and be a table's key."},
    {"Cell.[string]", "Part", "A part of its terrain, as in `cell.solid`, or nil."},
    {"Cell.x", "integer", "Its column.", coordinate},
    {"Cell.y", "integer", "Its row.", coordinate},
    {"Cell.level", "integer", "Its level.", coordinate},
    {"Cell.terrain", "string?", "Its terrain, which can be assigned to; nil off the grid.", terrain,
     WHEN_READING},
    {"Cell.part", "fun(self: Cell, name: string): Part?",
     "A part of its terrain, even one that is named like a member of Cell.", part, WHEN_READING},
    {"Cell.neighbour", "fun(self: Cell, direction: string): Cell",
     "The next cell that way, which may be off the grid.", neighbour, WHEN_READING},
    {"Cell.neighbours", "fun(self: Cell): Cell[]", "The cells beside it that have terrain.",
     neighbours, WHEN_READING},
    {"Cell.direction_to", "fun(self: Cell, other: Cell|Object): string?",
     "The direction that points most nearly to another; nil at the same cell or on another level.",
     direction_to, WHEN_READING},
    {"Cell.distance_to", "fun(self: Cell, other: Cell|Object): integer",
     "The steps to another on an empty grid; 2147483647 between levels.", distance_to,
     WHEN_READING},
    {"Cell.within", "fun(self: Cell, radius: integer): Cell[]",
     "The cells of the grid within so many steps, row by row.", within, WHEN_READING},
    {"Cell.line_to", "fun(self: Cell, other: Cell): Cell[]",
     "The cells after it on a straight line, up to the other.", line_to, WHEN_READING},
    {"Cell.position", "fun(self: Cell): number, number",
     "Where it lies, as a pose's x and y. Hexes are staggered.", position, WHEN_READING},
    {"Cell.first", "fun(self: Cell, filter: string?, origin: Object?): Object?",
     "The first object there that a filter takes.", first, WHEN_READING},
    {"Cell.near", "fun(self: Cell, radius: integer, filter: string?, origin: Object?): Object[]",
     "The objects within so many steps that a filter takes.", near, WHEN_READING},
    {"Cell.remember", "fun(self: Cell, seat: string)",
     "Has a seat remember it as it is now, as a map would.", remember, WHEN_WRITING},
    {"Cell.recall", "fun(self: Cell, seat: string): string?", "Its terrain as a seat last saw it.",
     recall, WHEN_READING},
    {"Object.direction_to", "fun(self: Object, other: Cell|Object): string?",
     "As for a cell, from the object's nearest one.", direction_to, WHEN_READING},
    {"Object.distance_to", "fun(self: Object, other: Cell|Object): integer",
     "As for a cell, from the object's nearest one.", distance_to, WHEN_READING},
    {"Object.near", "fun(self: Object, radius: integer, filter: string?): Object[]",
     "As for a cell, around all of the object's, and with it as the origin.", near, WHEN_READING},
    {NULL}};

const Topic cell_topic = {"Cells", rows, open_cells};
