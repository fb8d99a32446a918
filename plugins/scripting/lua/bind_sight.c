/* The table of the plugin `sight`. */
#include "bindings.h"
#include "budget.h"
#include "offered.h"
#include "values.h"

#include <sight/sight.h>

static const sight_table *sight(lua_State *L) { return offered_table(L, SIGHT_TABLE); }

/* There is no line to a cell of another level. */
static void charge_line(lua_State *L, tw_cell from, tw_cell to) {
    const int32_t steps = tw_distance(host_of(L), from, to);
    charge(L, steps == TW_FAR ? 0 : (uint64_t)steps);
}

static int is_opaque(lua_State *L) {
    const tw_cell cell = check_cell(L, 1);
    lua_pushboolean(L, sight(L)->is_opaque(host_of(L), cell));
    return 1;
}

static int is_clear(lua_State *L) {
    const tw_cell from = check_cell(L, 1), to = check_cell(L, 2);
    charge_line(L, from, to);
    lua_pushboolean(L, sight(L)->is_clear(host_of(L), from, to));
    return 1;
}

static int line(lua_State *L) {
    const tw_cell from = check_cell(L, 1), to = check_cell(L, 2);
    const sight_line found = sight(L)->line(host_of(L), from, to);
    return push_cells(L, found.cells, found.reach);
}

static int field(lua_State *L) {
    const tw_cell centre = check_cell(L, 1);
    const int32_t radius = (int32_t)to_integer(L, 2, "the radius", 0, INT16_MAX);
    const sight_field found = sight(L)->field(host_of(L), centre, radius);
    charge(L, 2 * (uint64_t)found.extent.width * (uint64_t)found.extent.height);
    lua_newtable(L);
    lua_Integer count = 0;
    for (int32_t y = 0; y < found.extent.height; y++) {
        for (int32_t x = 0; x < found.extent.width; x++) {
            const tw_cell cell = {found.corner.x + x, found.corner.y + y, centre.level};
            if (!sight_field_has(&found, cell))
                continue;
            charge(L, 2);
            push_cell(L, cell);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int sees(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_object viewer = check_object(L, 1), seen = test_object(L, 2);
    const tw_cell cell = seen ? tw_where(tw, seen) : check_cell(L, 2);
    charge_line(L, tw_where(tw, viewer), cell);
    lua_pushboolean(L, seen ? sight(L)->sees(tw, viewer, seen)
                            : sight(L)->sees_cell(tw, viewer, cell));
    return 1;
}

static const Binding rows[] = {
    {"tw.sight", NULL, "Lines of sight and fields of view. It needs the plugin `sight`."},
    {"tw.sight.is_opaque", "fun(cell: Cell): boolean",
     "Whether its terrain, or an object there, is `opaque`.", is_opaque, WHEN_READING},
    {"tw.sight.is_clear", "fun(from: Cell, to: Cell): boolean",
     "Whether nothing opaque lies between them.", is_clear, WHEN_READING},
    {"tw.sight.line", "fun(from: Cell, to: Cell): Cell[]",
     "The cells after `from`, as far as `to` or the first that is opaque.", line, WHEN_READING},
    {"tw.sight.field", "fun(centre: Cell, radius: integer): Cell[]",
     "The cells that can be seen within a circle, row by row.", field, WHEN_READING},
    {"tw.sight.sees", "fun(viewer: Object, what: Object|Cell): boolean",
     "Whether it is within the viewer's `sight.radius`, with a clear line.", sees, WHEN_READING},
    {NULL}};

const Topic sight_topic = {"Sight", rows, NULL};
