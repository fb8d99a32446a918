#include "parts.h"

#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "fields.h"
#include "members.h"
#include "text.h"
#include "values.h"

typedef struct PartView {
    Owner owner;
    tw_name part;
} PartView;

typedef struct ListView {
    Owner owner;
    KnownField field;
    tw_list items; /* of a list: as it was read, with what has been written through this view */
} ListView;

static tw_value get(lua_State *L, Owner owner, const KnownField *field, uint32_t index) {
    const tw_value value = owner.object
                               ? tw_read_at(host_of(L), owner.object, field->path, index)
                               : tw_terrain_field(host_of(L), owner.terrain, field->path, index);
    call_check(L);
    return value;
}

static void set(lua_State *L, Owner owner, const KnownField *field, uint32_t index,
                tw_value value) {
    if (!owner.object)
        raise_error(L, "a terrain's fields cannot be changed; give the cell another terrain");
    const tw_status status = tw_write_at(host_of(L), owner.object, field->path, index, value);
    call_check(L);
    if (status == TW_REFUSED && tw_alive(host_of(L), owner.object))
        call_refuse(L);
}

int push_part(lua_State *L, Owner owner, tw_name part) {
    tw_ctx *tw = host_of(L);
    const bool has = owner.object ? tw_has(tw, owner.object, (tw_part){part})
                                  : tw_terrain_part(tw, owner.terrain, (tw_part){part}) != NULL;
    if (!has && tw_failed(tw) && !tw_declared(tw, TW_SPACE_PART, tw_text(tw, part))) {
        const char *meant = member_near(L, owner.object ? "Object" : "Cell", tw_text(tw, part));
        if (meant)
            tw_add_to_failure(tw, lua_pushfstring(L, "; or did you mean the member '%s'?", meant));
    }
    call_check(L);
    if (has)
        *(PartView *)push_userdata(L, USERDATA_PART, sizeof(PartView)) = (PartView){owner, part};
    else
        lua_pushnil(L);
    return 1;
}

int read_field(lua_State *L, Owner owner, tw_name part) {
    const KnownField field = field_find(L, TW_SPACE_PART, part, check_name(L, 2, "a field"));
    const tw_value value = get(L, owner, &field, 0);
    if (field.holds.type == TW_LIST || field.length > 1)
        *(ListView *)push_userdata(L, USERDATA_LIST, sizeof(ListView)) =
            (ListView){owner, field, tw_to_list(value)};
    else
        push_value(L, field.holds, value);
    return 1;
}

void write_field(lua_State *L, Owner owner, tw_name part, tw_name name, int value) {
    const KnownField field = field_find(L, TW_SPACE_PART, part, name);
    const char *path = field_path_text(L, &field);
    if (field.length <= 1) {
        set(L, owner, &field, 0, to_value(L, value, path, field.holds));
        return;
    }
    const tw_list items =
        tw_to_list(to_value(L, value, path, (FieldType){TW_LIST, field.holds.type}));
    if (items.count != field.length)
        raise_error(L, "%s has %d elements, not %d", path, (int)field.length, (int)items.count);
    for (uint32_t i = 0; i < items.count; i++)
        set(L, owner, &field, i, tw_item(host_of(L), items, i));
}

static int part_index(lua_State *L) {
    const PartView *view = check_userdata(L, 1, USERDATA_PART);
    binding_begin(L, "a field", WHEN_READING);
    return read_field(L, view->owner, view->part);
}

static int part_newindex(lua_State *L) {
    const PartView *view = check_userdata(L, 1, USERDATA_PART);
    binding_begin(L, "a change to a field", WHEN_WRITING);
    write_field(L, view->owner, view->part, check_name(L, 2, "a field"), 3);
    return 0;
}

static bool is_array(const ListView *view) { return view->field.holds.type != TW_LIST; }

static uint32_t count_of(const ListView *view) {
    return is_array(view) ? view->field.length : view->items.count;
}

static FieldType items_of(const ListView *view) {
    return is_array(view) ? view->field.holds
                          : (FieldType){view->field.holds.item_type, TW_NO_TYPE};
}

static int list_len(lua_State *L) {
    lua_pushinteger(L, count_of(check_userdata(L, 1, USERDATA_LIST)));
    return 1;
}

static void push_item(lua_State *L, const ListView *view, lua_Integer place) {
    charge(L, 2);
    if (place < 1 || place > count_of(view))
        lua_pushnil(L);
    else
        push_value(L, items_of(view),
                   is_array(view) ? get(L, view->owner, &view->field, (uint32_t)place - 1)
                                  : tw_item(host_of(L), view->items, (uint32_t)place - 1));
}

static int list_index(lua_State *L) {
    push_item(L, check_userdata(L, 1, USERDATA_LIST),
              to_integer(L, 2, "a list's index", INT64_MIN, INT64_MAX));
    return 1;
}

/* Nil at the last index takes that item off. The host copies a list for any change but a push. */
static int list_newindex(lua_State *L) {
    ListView *view = check_userdata(L, 1, USERDATA_LIST);
    tw_ctx *tw = binding_begin(L, "a change to a list", WHEN_WRITING);
    const char *path = field_path_text(L, &view->field);
    const uint32_t count = count_of(view);
    if (!is_array(view) && !count && lua_isnil(L, 3))
        return 0; /* as table.remove does */
    const uint32_t index = (uint32_t)to_integer(L, 2, "the index", 1, count + !is_array(view)) - 1;
    const bool removes = !is_array(view) && lua_isnil(L, 3) && index + 1 >= count;
    const tw_value item = removes ? 0 : to_value(L, 3, path, items_of(view));
    if (is_array(view)) {
        set(L, view->owner, &view->field, index, item);
        return 0;
    }
    const tw_list now = tw_to_list(get(L, view->owner, &view->field, 0));
    if (view->owner.object && !tw_alive(tw, view->owner.object))
        return 0;
    if (now.count != count)
        raise_error(L, "%s has changed since this list was read from it; read it again", path);
    charge(L, count / (index == count ? 64 : 4));
    view->items = tw_splice(tw, now, index, index < count, &item, !removes);
    set(L, view->owner, &view->field, 0, tw_from_list(view->items));
    return 0;
}

static int list_next(lua_State *L) {
    const ListView *view = check_userdata(L, 1, USERDATA_LIST);
    const lua_Integer place = to_integer(L, 2, "a list's index", 0, INT32_MAX) + 1;
    if (place > count_of(view))
        return 0;
    lua_pushinteger(L, place);
    push_item(L, view, place);
    return 2;
}

static int list_pairs(lua_State *L) {
    lua_pushcfunction(L, list_next);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

void parts_open(lua_State *L) {
    static const luaL_Reg of_part[] = {
        {"__index", part_index}, {"__newindex", part_newindex}, {NULL, NULL}};
    static const luaL_Reg of_list[] = {{"__index", list_index},
                                       {"__newindex", list_newindex},
                                       {"__len", list_len},
                                       {"__pairs", list_pairs},
                                       {NULL, NULL}};
    set_metamethods(L, USERDATA_PART, of_part);
    set_metamethods(L, USERDATA_LIST, of_list);
}
