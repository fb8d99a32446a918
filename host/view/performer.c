#include "view/performer.h"

tw_pose resting_pose(const World *world, tw_object object) {
    const Visual *visual = visual_of_object(world, object);
    tw_cell cell = world_where(world, object);
    return (tw_pose){.size = sizeof(tw_pose),
                     .colour = visual ? visual->colour : PLAIN_COLOUR,
                     .x = (float)cell.x,
                     .y = (float)cell.y,
                     .scale = 1,
                     .opacity = 1,
                     .tint = 0xffffff,
                     .visual = visual ? visual->decl.id : 0};
}

/* Where it is, or else where it belongs. */
static size_t place_of(const Performers *performers, tw_object object) {
    size_t low = 0;
    for (size_t high = performers->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (performers->items[middle].object < object)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Performer *performers_find(const Performers *performers, tw_object object) {
    size_t place = place_of(performers, object);
    return place < performers->count && performers->items[place].object == object
               ? &performers->items[place]
               : NULL;
}

Performer *performers_enlist(Performers *performers, const World *world, tw_object object) {
    Performer *performer = performers_find(performers, object);
    if (performer)
        return performer;
    const tw_pose rest = resting_pose(world, object);
    size_t place = place_of(performers, object);
    VEC_PUSH(*performers, (Performer){0});
    performer = &performers->items[place];
    memmove(performer + 1, performer, (performers->count - 1 - place) * sizeof *performer);
    *performer = (Performer){object, rest, rest, rest, .level = -1};
    return performer;
}

/* Returns the pose at which it rests now, which is an unseen one if it has left the grid. */
static tw_pose catch_up(Performer *performer, const World *world) {
    bool placed = world_alive(world, performer->object) &&
                  world_attribute(world, performer->object, ATTR_AT) != NOWHERE;
    if (placed) {
        performer->rest = resting_pose(world, performer->object);
        performer->level = world_where(world, performer->object).level;
    }
    tw_pose rest = performer->rest;
    rest.opacity = placed;
    return rest;
}

void performer_rebase(Performer *performer, const World *world) {
    const tw_pose rest = catch_up(performer, world);
    const tw_pose *old = &performer->begun;
    tw_pose *pose = &performer->pose;
    if (pose->x == old->x && pose->y == old->y) {
        pose->x = rest.x;
        pose->y = rest.y;
    }
    pose->opacity = pose->opacity == old->opacity ? rest.opacity : pose->opacity;
    pose->colour = pose->colour == old->colour ? rest.colour : pose->colour;
    pose->visual = pose->visual == old->visual ? rest.visual : pose->visual;
    performer->begun = rest;
}
