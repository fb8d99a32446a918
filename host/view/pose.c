#include "view/pose.h"

#include "world/footprint.h"

tw_point board_point(const World *world, tw_cell cell) {
    return tw_position(geometry_shape(world->geometry), cell);
}

tw_point footprint_middle(const World *world, tw_name size) {
    if (!size)
        return (tw_point){0};
    const Footprint footprint = footprint_at(world, size, (tw_cell){0});
    const tw_point first = board_point(world, footprint.items[0]);
    const tw_point last = board_point(world, footprint.items[footprint.count - 1]);
    return (tw_point){(last.x - first.x) / 2, (last.y - first.y) / 2};
}

tw_pose resting_pose(const World *world, tw_object object) {
    const Visual *visual = visual_of_object(world, object);
    const tw_point point = board_point(world, world_where(world, object));
    return (tw_pose){.size = sizeof(tw_pose),
                     .colour = visual ? visual->colour : PLAIN_COLOUR,
                     .x = point.x,
                     .y = point.y,
                     .scale = 1,
                     .opacity = 1,
                     .tint = 0xffffff,
                     .visual = visual ? visual->decl.id : 0};
}

/* The index of the object's entry, or the index at which to insert it. */
static size_t place_of(const PosedObjects *posed_objects, tw_object object) {
    size_t low = 0;
    for (size_t high = posed_objects->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (posed_objects->items[middle].object < object)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

PosedObject *posed_find(const PosedObjects *posed_objects, tw_object object) {
    size_t place = place_of(posed_objects, object);
    return place < posed_objects->count && posed_objects->items[place].object == object
               ? &posed_objects->items[place]
               : NULL;
}

PosedObject *posed_add(PosedObjects *posed_objects, const World *world, tw_object object) {
    PosedObject *posed = posed_find(posed_objects, object);
    if (posed)
        return posed;
    const tw_pose rest = resting_pose(world, object);
    size_t place = place_of(posed_objects, object);
    VEC_PUSH(*posed_objects, (PosedObject){0});
    posed = &posed_objects->items[place];
    memmove(posed + 1, posed, (posed_objects->count - 1 - place) * sizeof *posed);
    *posed = (PosedObject){object, rest, rest, rest, .level = -1};
    return posed;
}

void posed_update(PosedObject *posed, const World *world) {
    bool placed = world_alive(world, posed->object) &&
                  world_attribute(world, posed->object, ATTR_AT) != NOWHERE;
    if (placed) {
        posed->rest = resting_pose(world, posed->object);
        posed->size = world_size(world, posed->object);
        posed->level = world_where(world, posed->object).level;
    }
    tw_pose rest = posed->rest;
    rest.opacity = placed; /* it is invisible once it has left the grid */
    const tw_pose *old = &posed->begun;
    tw_pose *pose = &posed->pose;
    if (pose->x == old->x && pose->y == old->y) {
        pose->x = rest.x;
        pose->y = rest.y;
    }
    pose->opacity = pose->opacity == old->opacity ? rest.opacity : pose->opacity;
    pose->colour = pose->colour == old->colour ? rest.colour : pose->colour;
    pose->visual = pose->visual == old->visual ? rest.visual : pose->visual;
    posed->begun = rest;
}
