/* Objects: making them, finding them, and their parts and places. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "fields.h"
#include "keys.h"
#include "parts.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_SPAWN = 50, STEPS_PER_SEARCH = 40 };

static Owner self(lua_State *L) { return (Owner){check_object(L, 1), 0}; }

static tw_name object_part(lua_State *L) { return tw_intern(host_of(L), "object"); }

static int game(lua_State *L) {
    push_object(L, TW_GAME);
    return 1;
}

static int named(lua_State *L) {
    push_object(L, tw_named(host_of(L), to_name(L, 1, "an object's name")));
    return 1;
}

static int find(lua_State *L) {
    const tw_object origin = to_object(L, 2, "the origin");
    charge(L, STEPS_PER_SEARCH);
    return push_objects(L, tw_find(host_of(L), to_filter(L, 1), origin));
}

static int declare_filter(lua_State *L) {
    tw_make_filter(host_of(L), to_text(L, 1, "a filter"));
    lua_settop(L, 1);
    return 1;
}

static int spawn(lua_State *L) {
    tw_ctx *tw = host_of(L);
    const tw_name kind = to_name(L, 1, "the kind");
    const tw_cell at = to_cell(L, 2, "the place");
    const Arguments values = to_arguments(L, 3, TW_SPACE_FIELD, 0);
    charge(L, STEPS_PER_SPAWN);
    push_object(L, tw->world->spawn(tw, kind, at, values.items, values.count));
    return 1;
}

static int attribute(lua_State *L) { return read_field(L, self(L), object_part(L)); }

static int cell(lua_State *L) {
    push_cell(L, tw_where(host_of(L), check_object(L, 1)));
    return 1;
}

static int cells(lua_State *L) {
    const tw_cells covered = tw_cells_of(host_of(L), check_object(L, 1));
    return push_cells(L, covered.items, covered.count);
}

static int alive(lua_State *L) {
    lua_pushboolean(L, tw_alive(host_of(L), check_object(L, 1)));
    return 1;
}

static int title(lua_State *L) {
    charge(L, STEPS_PER_SEARCH);
    lua_pushstring(L, tw_title(host_of(L), check_object(L, 1)));
    return 1;
}

static int part(lua_State *L) {
    const Owner owner = self(L);
    return push_part(L, owner, check_name(L, 2, "a part"));
}

static int has(lua_State *L) {
    const tw_object object = check_object(L, 1);
    lua_pushboolean(L, tw_has(host_of(L), object, (tw_part){check_name(L, 2, "a part")}));
    return 1;
}

static int add(lua_State *L) {
    const Owner owner = self(L);
    const tw_name name = check_name(L, 2, "a part");
    charge(L, STEPS_PER_SPAWN);
    tw_add(host_of(L), owner.object, (tw_part){name});
    call_check(L);
    if (!lua_isnoneornil(L, 3)) {
        luaL_checktype(L, 3, LUA_TTABLE);
        const Keys *keys = push_sorted_keys(L, 3);
        for (size_t i = 0; i < keys->count; i++, lua_pop(L, 1)) {
            push_key(L, &keys->items[i]);
            const tw_name field = check_name(L, -1, "a field");
            lua_gettable(L, 3);
            write_field(L, owner, name, field, lua_gettop(L));
        }
    }
    return push_part(L, owner, name);
}

static int take_away(lua_State *L) {
    const tw_object object = check_object(L, 1);
    tw_remove(host_of(L), object, (tw_part){check_name(L, 2, "a part")});
    return 0;
}

static int erase(lua_State *L) {
    tw_delete(host_of(L), check_object(L, 1));
    return 0;
}

static int move_to(lua_State *L) {
    const tw_object object = check_object(L, 1), holder = test_object(L, 2);
    return push_status(L, holder ? tw_move_into(host_of(L), object, holder)
                                 : tw_move(host_of(L), object, to_cell(L, 2, "the place")));
}

static int matches(lua_State *L) {
    const tw_object object = check_object(L, 1), origin = to_object(L, 3, "the origin");
    lua_pushboolean(L, tw_matches(host_of(L), object, to_filter(L, 2), origin));
    return 1;
}

static int relation_to(lua_State *L) {
    static const char *const names[] = {
        [TW_NEUTRAL] = "neutral", [TW_ALLIED] = "allied", [TW_HOSTILE] = "hostile"};
    const tw_object object = check_object(L, 1);
    lua_pushstring(L, names[tw_relation_of(host_of(L), object, check_object(L, 2))]);
    return 1;
}

static int object_index(lua_State *L) {
    if (push_class_member(L, "Object"))
        return 1;
    binding_begin(L, "an object's part", WHEN_READING);
    return part(L);
}

static int object_newindex(lua_State *L) {
    binding_begin(L, "a change to an object", WHEN_WRITING);
    const tw_name name = check_name(L, 2, "a field");
    if (!field_find(L, TW_SPACE_PART, object_part(L), name).holds.type)
        raise_error(L,
                    "an object's '%s' cannot be assigned to; change its fields, or use :add, "
                    ":remove or :move_to",
                    lua_tostring(L, 2));
    write_field(L, self(L), object_part(L), name, 3);
    return 0;
}

static int object_tostring(lua_State *L) {
    tw_ctx *tw = binding_begin(L, "an object's name", WHEN_READING);
    charge(L, STEPS_PER_SEARCH);
    const char *text = tw_field_text(tw, check_object(L, 1), (tw_field){0});
    lua_pushstring(L, text ? text : "a deleted object");
    return 1;
}

static void open_objects(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", object_index},
                                       {"__newindex", object_newindex},
                                       {"__tostring", object_tostring},
                                       {NULL, NULL}};
    set_metamethods(L, USERDATA_OBJECT, methods);
}

static const Binding rows[] = {
    {"tw.game", "Object", "The object that holds state which belongs to no one.", game},
    {"tw.named", "fun(name: string): Object?", "The object with this unique name.", named,
     WHEN_READING},
    {"tw.find", "fun(filter: string?, origin: Object?): Object[]",
     "All that a filter takes. Terms such as `hostile` and `within` are measured from the origin.",
     find, WHEN_READING},
    {"tw.filter", "fun(filter: string): string",
     "Returns the filter, which is then checked as the mod loads and compiled only once.",
     declare_filter, WHEN_LOADING},
    {"tw.spawn", "fun(kind: string?, at: Cell?, values: table<string, any>?): Object",
     "Makes an object, first setting such values as `{ side = \"red\", [\"life.hp\"] = 3 }`.",
     spawn, WHEN_WRITING},
    {"Object", NULL,
     "A handle, which stays safe when its object is deleted. It can be compared with `==` and be a "
     "table's key. The members from `at` to `visual` can be assigned to."},
    {"Object.[string]", "Part", "A part by its name, or nil if the object lacks it."},
    {"Object.at", "Cell?", "Its cell, if it is directly on the grid.", attribute, WHEN_READING},
    {"Object.inside", "Object?", "Its holder.", attribute, WHEN_READING},
    {"Object.name", "string?", "Its unique name.", attribute, WHEN_READING},
    {"Object.side", "string?", "Its side.", attribute, WHEN_READING},
    {"Object.seat", "string?", "Who commands it.", attribute, WHEN_READING},
    {"Object.facing", "string?", "A direction.", attribute, WHEN_READING},
    {"Object.size", "string?",
     "Such as `\"2x2\"`; nil for one cell. `at` is then its top left cell.", attribute,
     WHEN_READING},
    {"Object.visual", "string?", "How it is drawn.", attribute, WHEN_READING},
    {"Object.kind", "string?", "What it was spawned from.", attribute, WHEN_READING},
    {"Object.cell", "Cell?", "Its cell, or that of whatever holds it.", cell, WHEN_READING},
    {"Object.cells", "Cell[]", "All that it covers.", cells, WHEN_READING},
    {"Object.alive", "boolean", "Whether it still exists.", alive, WHEN_READING},
    {"Object.title", "string", "What messages call it.", title, WHEN_READING},
    {"Object.part", "fun(self: Object, name: string): Part?",
     "A part, even one that is named like a member of Object.", part, WHEN_READING},
    {"Object.has", "fun(self: Object, part: string): boolean",
     "Whether it has a part, a label or an interface.", has, WHEN_READING},
    {"Object.add", "fun(self: Object, part: string, values: table<string, any>?): Part",
     "Adds a part if it lacks it, and sets those fields.", add, WHEN_WRITING},
    {"Object.remove", "fun(self: Object, part: string)", "Takes a part away.", take_away,
     WHEN_WRITING},
    {"Object.delete", "fun(self: Object)", "Deletes it, with all that it holds.", erase,
     WHEN_WRITING},
    {"Object.move_to", "fun(self: Object, place: Cell|Object?): boolean",
     "Puts it at a cell, inside a holder or nowhere, whatever is there.", move_to, WHEN_WRITING},
    {"Object.matches", "fun(self: Object, filter: string, origin: Object?): boolean",
     "Whether a filter takes it.", matches, WHEN_READING},
    {"Object.relation_to", "fun(self: Object, other: Object): \"neutral\"|\"allied\"|\"hostile\"",
     "How their sides stand.", relation_to, WHEN_READING},
    {NULL}};

const Topic object_topic = {"Objects", rows, open_objects};
