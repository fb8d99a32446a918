#include "targets.h"

#include "call.h"
#include "fields.h"
#include "values.h"

static FieldType target_type(lua_State *L, tw_name ability, size_t place) {
    static const char *const names[TW_MAX_TARGETS] = {"target1", "target2", "target3", "target4"};
    return field_find(L, TW_SPACE_ABILITY, ability, tw_intern(host_of(L), names[place])).holds;
}

void push_target(lua_State *L, tw_name ability, size_t place, tw_target target) {
    const FieldType holds = target_type(L, ability, place);
    push_value(L, holds,
               holds.type == TW_CELL        ? tw_from_cell(target.cell)
               : holds.type == TW_DIRECTION ? target.direction
                                            : tw_from_target(target));
}

tw_target to_target(lua_State *L, int index, tw_name ability, size_t place) {
    const FieldType holds =
        place < TW_MAX_TARGETS ? target_type(L, ability, place) : (FieldType){0};
    const char *name = tw_text(host_of(L), ability);
    if (place >= TW_MAX_TARGETS || (!holds.type && tw_declared(host_of(L), TW_SPACE_ABILITY, name)))
        raise_error(L, "the ability '%s' has no target %d", name, (int)place + 1);
    const tw_value value = to_value(L, index, "the target", holds);
    if (holds.type == TW_CELL)
        return (tw_target){.cell = tw_to_cell(value)};
    if (holds.type == TW_DIRECTION)
        return (tw_target){.direction = (tw_direction)value};
    return tw_to_target(value);
}

void check_enough_targets(lua_State *L, tw_name ability, size_t count) {
    if (count < TW_MAX_TARGETS && target_type(L, ability, count).type)
        raise_error(L, "target %d of the ability '%s' is missing", (int)count + 1,
                    tw_text(host_of(L), ability));
}
