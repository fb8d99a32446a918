#include "world/ownership.h"

#include "world/store.h"

static OwnedMarks marks_of(const World *world, uint32_t slot) {
    return slot < world->owned.count ? world->owned.items[slot] : (OwnedMarks){0};
}

static OwnedMark *find(const World *world, uint32_t slot, uint16_t sort, tw_name name) {
    const OwnedMarks marks = marks_of(world, slot);
    EACH (mark, marks)
        if (mark->name == name && mark->sort == sort)
            return mark;
    return NULL;
}

bool world_owns(const World *world, tw_object object, OwnedSort sort, tw_name name) {
    return find(world, slot_of(object), (uint16_t)sort, name) != NULL;
}

void store_owned(World *world, uint32_t slot, uint16_t sort, tw_name name, bool owned) {
    OwnedMark *mark = find(world, slot, sort, name);
    VEC_REACH(world->owned, slot);
    OwnedMarks *marks = &world->owned.items[slot];
    if (owned && !mark) {
        VEC_PUSH(*marks, (OwnedMark){name, sort});
        world->slot_kinds[slot].has_attributes = true;
    } else if (!owned && mark) {
        *mark = marks->items[--marks->count];
    }
}

static Change mark_change(tw_object object, OwnedMark mark, bool owned) {
    return (Change){CHANGE_OWNED, FIELD_STAYS, mark.sort, mark.name, object, !owned, owned};
}

void world_set_owned(World *world, tw_object object, OwnedSort sort, tw_name name, bool owned) {
    if (world_owns(world, object, sort, name) == owned)
        return;
    VEC_PUSH(world->journal, mark_change(object, (OwnedMark){name, (uint16_t)sort}, owned));
    store_owned(world, slot_of(object), (uint16_t)sort, name, owned);
}

void world_disown_all(World *world, tw_object object) {
    for (OwnedMarks marks; (marks = marks_of(world, slot_of(object))).count;)
        world_set_owned(world, object, marks.items->sort, marks.items->name, false);
}

void world_describe_owned(const World *world, tw_object object, Changes *changes) {
    const OwnedMarks marks = marks_of(world, slot_of(object));
    EACH (mark, marks)
        VEC_PUSH(*changes, mark_change(object, *mark, true));
}
