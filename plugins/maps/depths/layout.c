/* Digging a level. Rooms and corridors lie on odd rows and columns, so there is always a whole wall
 * between two that do not meet. Each step opens only cells that touch what is already joined up. */
#include "plan.h"

enum { TRIES_PER_ROOM = 40, EROSIONS = 2 };

typedef struct {
    int32_t x, y, width, height;
} Room;

/* An odd number in the range, or else the one just below. */
static int32_t roll_odd(const Plan *plan, int32_t low, int32_t high) {
    int32_t last = (high - 1) / 2;
    return 2 * plan_roll(plan, low / 2 < last ? low / 2 : last, last) + 1;
}

static int32_t roll_side(const Plan *plan, int32_t space) {
    int32_t largest = plan->depth->measures[LARGEST_ROOM];
    return roll_odd(plan, plan->depth->measures[SMALLEST_ROOM],
                    largest < space - 2 ? largest : space - 2);
}

static bool overlap(Room a, Room b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static int32_t dig_rooms(Plan *plan, Room *rooms) {
    const int32_t wanted = plan->depth->measures[ROOMS];
    int32_t count = 0;
    for (int32_t tries = wanted * TRIES_PER_ROOM; tries && count < wanted; tries--) {
        Room room = {0};
        room.width = roll_side(plan, plan->width);
        room.height = roll_side(plan, plan->height);
        room.x = roll_odd(plan, 1, plan->width - 1 - room.width);
        room.y = roll_odd(plan, 1, plan->height - 1 - room.height);
        bool fits = true;
        for (int32_t i = 0; i < count; i++)
            fits &= !overlap(room, rooms[i]);
        if (!fits)
            continue;
        rooms[count++] = room;
        for (int32_t y = room.y; y < room.y + room.height; y++)
            memset(&plan->places[y * plan->width + room.x], OPEN | IN_ROOM, (size_t)room.width);
    }
    return count;
}

/* A side of even length has two middles, of which `later` chooses one. */
static tw_cell middle_of(Room room, bool later) {
    return (tw_cell){room.x + (room.width - !later) / 2, room.y + (room.height - !later) / 2, 0};
}

/* Twice the distance between their middles, in steps across sides. */
static tw_value gap(const Plan *plan, Room a, Room b) {
    const tw_shape shape = plan->lattice->shape;
    return tw_open_distance(shape, middle_of(a, false), middle_of(b, false), 2 * TW_ONE) +
           tw_open_distance(shape, middle_of(a, true), middle_of(b, true), 2 * TW_ONE);
}

static int32_t roll_place(const Plan *plan, Room room) {
    int32_t x = roll_odd(plan, room.x, room.x + room.width - 1);
    return roll_odd(plan, room.y, room.y + room.height - 1) * plan->width + x;
}

static void dig_straight(Plan *plan, int32_t from, int32_t to) {
    int32_t step = from / plan->width == to / plan->width ? 1 : plan->width;
    for (int32_t at = from < to ? from : to; at <= (from < to ? to : from); at += step)
        plan->places[at] |= OPEN;
}

static void dig_corridor(Plan *plan, Room a, Room b) {
    int32_t from = roll_place(plan, a);
    int32_t to = roll_place(plan, b);
    int32_t shift = to % plan->width - from % plan->width;
    int32_t corner = plan_roll(plan, 0, 1) ? from + shift : to - shift;
    dig_straight(plan, from, corner);
    dig_straight(plan, corner, to);
}

/* By the shortest links that reach every room, and then some more, to give a way round. */
static void join_rooms(Plan *plan, Room *rooms, int32_t count) {
    for (int32_t joined = 1; joined < count; joined++) {
        int32_t from = 0, to = joined;
        for (int32_t i = 0; i < joined; i++) {
            for (int32_t k = joined; k < count; k++) {
                if (gap(plan, rooms[i], rooms[k]) < gap(plan, rooms[from], rooms[to])) {
                    from = i;
                    to = k;
                }
            }
        }
        const Room nearest = rooms[to];
        rooms[to] = rooms[joined];
        rooms[joined] = nearest;
        dig_corridor(plan, rooms[from], nearest);
    }
    for (int32_t i = 0; count > 2 && i < plan->depth->measures[LOOPS]; i++) {
        int32_t from = plan_roll(plan, 0, count - 1);
        dig_corridor(plan, rooms[from], rooms[(from + plan_roll(plan, 1, count - 1)) % count]);
    }
}

static bool is_inner(const Plan *plan, int32_t place) {
    tw_cell cell = plan_cell(plan, place);
    return cell.x > 0 && cell.y > 0 && cell.x < plan->width - 1 && cell.y < plan->height - 1;
}

static int32_t count_around(const Plan *plan, int32_t place, int32_t stride, uint8_t mark) {
    int32_t count = 0;
    for (int32_t turn = 0; turn < plan->ring; turn += stride)
        count += (plan->places[plan_around(plan, place, turn)] & mark) != 0;
    return count;
}

/* Eats into the walls, most where they stick out, which turns rooms into caves. */
static void erode(Plan *plan) {
    const size_t size = (size_t)plan->width * (size_t)plan->height;
    uint8_t *after = memcpy(tw_scratch(plan->tw, size), plan->places, size);
    for (int32_t place = 0; place < (int32_t)size; place++)
        if (!plan->places[place] && is_inner(plan, place) &&
            count_around(plan, place, plan->stride, OPEN) &&
            plan_roll(plan, 1, 50 * plan->ring) <=
                plan->depth->measures[RAGGED] * count_around(plan, place, 1, OPEN))
            after[place] = OPEN;
    plan->places = after;
}

/* Whether, going round by its sides, there is wall, a way, wall and a way. */
static bool is_gap_in_wall(const Plan *plan, int32_t place) {
    int32_t ways = 0;
    for (int32_t turn = 0; turn < plan->ring; turn += plan->stride)
        ways += plan_is_walkable(plan, place, turn) &&
                !plan_is_walkable(plan, place, turn + plan->stride);
    return ways == 2;
}

static bool is_doorway(const Plan *plan, int32_t place) {
    return plan->places[place] == OPEN && is_gap_in_wall(plan, place) &&
           count_around(plan, place, plan->stride, IN_ROOM) &&
           !count_around(plan, place, plan->stride, DOORWAY);
}

/* Places are joined by their sides, so that a level can be walked without diagonal steps. */
Plan plan_dig(tw_ctx *tw, const Depth *depth) {
    const tw_lattice *lattice = tw_grid_lattice(tw);
    Plan plan = {tw,
                 depth,
                 .width = depth->measures[WIDTH],
                 .height = depth->measures[HEIGHT],
                 .lattice = lattice,
                 .ring = lattice->touching,
                 .stride = lattice->touching / lattice->sides};
    const int32_t size = plan.width * plan.height;
    plan.places = tw_scratch(tw, (size_t)size);
    Room *rooms = tw_scratch(tw, (size_t)depth->measures[ROOMS] * sizeof *rooms);
    int32_t count = dig_rooms(&plan, rooms);
    join_rooms(&plan, rooms, count);
    for (int pass = 0; depth->measures[RAGGED] && pass < EROSIONS; pass++)
        erode(&plan);
    for (int32_t place = 0; depth->roles[DOOR_KIND] && place < size; place++)
        if (is_doorway(&plan, place) && plan_roll(&plan, 1, 100) <= depth->measures[DOOR_CHANCE])
            plan.places[place] |= DOORWAY | OCCUPIED | COVERED;
    /* A start in the middle would leave nothing far from it. */
    Room first = rooms[0];
    const Room whole = {0, 0, plan.width, plan.height};
    for (int32_t i = 1; i < count; i++)
        first = gap(&plan, rooms[i], whole) > gap(&plan, first, whole) ? rooms[i] : first;
    plan.start = plan_place(&plan, middle_of(first, true));
    return plan;
}
