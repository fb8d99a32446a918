/* A monster's mind: it goes for the nearest hostile within `chase.range`, with whichever of
 * `attack` and `move` it has. A `careful` one tries each step first, and takes none that hurts. */
#include <life/life.h>

TW_PLUGIN("chase", "1.0.0", "needs = phases, walk, melee");

typedef struct {
    int32_t range;
} Chase;

#define HIT_POINTS TW_ID(field, "damageable.hit_points")

static tw_object prey_within(tw_ctx *tw, tw_object hunter, int32_t steps) {
    tw_objects seen =
        tw_find_around(tw, hunter, steps, TW_ID(filter, "damageable hostile"), hunter);
    tw_object nearest = 0;
    int32_t best = TW_FAR;
    for (size_t i = 0; i < seen.count; i++) {
        int32_t distance = tw_gap_between(tw, hunter, seen.items[i]).distance;
        if (distance < best && tw_read(tw, seen.items[i], HIT_POINTS) > 0) {
            best = distance;
            nearest = seen.items[i];
        }
    }
    return nearest;
}

/* In a fight the prey is within half the range, which is a quarter of the ground. */
static tw_object nearest_prey(tw_ctx *tw, tw_object hunter) {
    const int32_t range = ((const Chase *)tw_get(tw, hunter, TW_ID(part, "chase")))->range;
    const tw_object close = prey_within(tw, hunter, range / 2);
    return close ? close : prey_within(tw, hunter, range);
}

static tw_status unhurt(tw_ctx *tw, const tw_use *tried) {
    const tw_value *before = tried->user;
    return tw_alive(tw, tried->actor) && tw_read(tw, tried->actor, HIT_POINTS) >= *before
               ? TW_OK
               : TW_REFUSED;
}

static bool would_step(tw_ctx *tw, tw_object hunter, tw_direction way) {
    const tw_request *step = TW_REQUEST(.ability = TW_ID(ability, "move"), .actor = hunter,
                                        .targets = {{.direction = way}});
    if (!tw_has(tw, hunter, TW_ID(part, "careful")))
        return tw_can(tw, step) == TW_OK;
    tw_value before = tw_read(tw, hunter, HIT_POINTS);
    return tw_try(tw, step, unhurt, &before) == TW_OK;
}

/* Of the legal steps that bring it nearer, each is as likely. */
static tw_direction step_toward(tw_ctx *tw, tw_object hunter, tw_gap gap) {
    const int32_t directions = tw_directions(tw);
    tw_direction chosen = 0;
    int32_t found = 0;
    for (tw_direction way = 1; way <= directions; way++)
        if (tw_distance(tw, tw_neighbour(tw, gap.from, way), gap.to) < gap.distance &&
            would_step(tw, hunter, way) &&
            (++found == 1 || tw_roll(tw, TW_ID(dice, "chase"), 1, found) == 1))
            chosen = way;
    return chosen;
}

static tw_status hunt(tw_ctx *tw, const tw_process *process) {
    tw_object hunter = process->object;
    if (life_is_dead(tw, hunter))
        return TW_OK;
    tw_object prey = nearest_prey(tw, hunter);
    if (!prey)
        return TW_OK;
    const tw_request *blow = TW_REQUEST(.ability = TW_ID(ability, "attack"), .actor = hunter,
                                        .targets = {{.object = prey}});
    if (tw_can(tw, blow) == TW_OK)
        return tw_queue_use(tw, TW_YIELD, blow, (tw_trigger){0});
    tw_direction way = step_toward(tw, hunter, tw_gap_between(tw, hunter, prey));
    if (!way)
        return TW_OK;
    return tw_queue_use(tw, TW_YIELD,
                        TW_REQUEST(.ability = TW_ID(ability, "move"), .actor = hunter,
                                   .targets = {{.direction = way}}),
                        (tw_trigger){0});
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "chase", Chase, TW_FIELD_AS(Chase, range, "int 0..1000 = 8"));
    TW_LABEL(tw, "careful");
    TW_PROCESSOR(tw, .name = "chase", .phase = "act", .filter = "chase", .each = hunt);
}
