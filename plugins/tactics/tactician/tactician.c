/* A mind for the units of a squad. In its turn a unit marches and then uses one other ability. It
 * tries each place that it can reach, and from there each ability on each fighter, and takes what
 * does most harm, gives most cover and brings it nearest. A veto of `ready` costs the turn. */
#include "fight.h"

#include <life/life.h>
#include <march/march.h>

TW_PLUGIN("tactician", "1.0.0",
          "needs = phases, life, march\n optional = sight, defence, announce, hunt");

/* In hundredths of a hit point, as fight_gain is: what a point of movement still to go costs, and
 * a step too near. */
enum { PER_POINT_AWAY = 20, PER_STEP_TOO_NEAR = 30 };

typedef struct {
    tw_cell goal;
    tw_name moves;
    int32_t range, keeps, caution;
} Tactician;

typedef struct {
    tw_value gain;
    tw_name ability; /* none if nothing is worth using */
    tw_target target;
} Attack;

typedef struct {
    Tactician own;
    Fight fight;
    paths_map approach;
    tw_value away_now; /* the points of movement between it and where it wants to be */
    tw_value score;    /* of the place that was tried last */
    tw_value gain;     /* of the attack that was */
} Mind;

static tw_status note_gain(tw_ctx *tw, const tw_use *tried) {
    Mind *mind = tried->user;
    mind->gain = fight_gain(tw, &mind->fight);
    return TW_OK;
}

/* An ability takes whichever of a target's three members it needs. */
static Attack best_attack(tw_ctx *tw, Mind *mind) {
    const tw_object self = mind->fight.self;
    const tw_list abilities = tw_to_list(tw_read(tw, self, TW_ID(field, "abilities.own")));
    Attack best = {.gain = fight_gain(tw, &mind->fight)};
    for (size_t i = 0; i < mind->fight.count; i++) {
        const tw_object other = mind->fight.fighters[i].object;
        const tw_gap gap = tw_gap_between(tw, self, other);
        const tw_target target = {other, gap.to, tw_toward(tw, gap.from, gap.to)};
        for (uint32_t k = 0; k < abilities.count; k++) {
            const tw_name ability = (tw_name)tw_item(tw, abilities, k);
            if (ability != mind->own.moves &&
                tw_try(tw, TW_REQUEST(.ability = ability, .actor = self, .targets = {target}),
                       note_gain, mind) == TW_OK &&
                mind->gain > best.gain)
                best = (Attack){mind->gain, ability, target};
        }
    }
    return best;
}

/* Where the terrain gives no way, it goes by the straight distance. */
static tw_value points_away(tw_ctx *tw, const Mind *mind) {
    const tw_cell here = tw_where(tw, mind->fight.self);
    const tw_value cost = paths_cost(&mind->approach, here);
    if (cost == PATHS_NO_WAY)
        return 1000 +
               (mind->own.goal.level < 0 ? 0 : (tw_value)tw_distance(tw, here, mind->own.goal));
    const tw_value away = cost / TW_ONE - (mind->fight.enemies ? mind->own.keeps - 1 : 0);
    return away > 0 ? away : 0;
}

static int32_t steps_too_near(tw_ctx *tw, const Mind *mind) {
    int32_t nearest = mind->own.keeps;
    for (size_t i = 0; i < mind->fight.enemies; i++) {
        const int32_t distance =
            tw_gap_between(tw, mind->fight.self, mind->fight.fighters[i].object).distance;
        nearest = distance < nearest ? distance : nearest;
    }
    return mind->own.keeps - nearest;
}

/* Cover counts only on the way to the enemy, or a unit might never leave it. */
static tw_value score_here(tw_ctx *tw, Mind *mind) {
    const Attack attack = best_attack(tw, mind);
    const tw_value away = points_away(tw, mind);
    const bool engages = attack.ability || !away || away < mind->away_now;
    return attack.gain - away * PER_POINT_AWAY -
           (tw_value)steps_too_near(tw, mind) * PER_STEP_TOO_NEAR +
           (engages ? fight_cover(tw, &mind->fight) * mind->own.caution / 100 : 0);
}

static tw_status note_score(tw_ctx *tw, const tw_use *tried) {
    Mind *mind = tried->user;
    mind->score = score_here(tw, mind);
    return TW_OK;
}

/* To the places beside the enemies, or with none in sight to its goal. */
static paths_map find_approach(tw_ctx *tw, const Mind *mind) {
    const march_table *march = tw_table(tw, TW_ID(table, MARCH_TABLE));
    const tw_object self = mind->fight.self;
    const tw_name size = tw_read_name(tw, self, TW_SIZE);
    const int32_t limit = 4 * mind->own.range + 40;
    if (!mind->fight.enemies)
        return march->distances(tw, self, paths_places_near(tw, size, mind->own.goal, 1), limit);
    tw_cells *each = tw_scratch(tw, mind->fight.enemies * sizeof *each);
    size_t count = 0;
    for (size_t i = 0; i < mind->fight.enemies; i++) {
        each[i] = paths_places_near(tw, size,
                                    tw_gap_between(tw, self, mind->fight.fighters[i].object).to, 1);
        count += each[i].count;
    }
    tw_cell *goals = tw_scratch(tw, count * sizeof *goals), *next = goals;
    for (size_t i = 0; i < mind->fight.enemies; next += each[i++].count)
        memcpy(next, each[i].items, each[i].count * sizeof *goals);
    return march->distances(tw, self, (tw_cells){goals, count}, limit);
}

#define MARCH_TO(mind, place)                                                                      \
    TW_REQUEST(.ability = (mind)->own.moves, .actor = (mind)->fight.self,                          \
               .targets = {{.cell = (place)}})

/* Of places that are as good it takes the nearest, which may be where it stands. */
static tw_cell best_place(tw_ctx *tw, Mind *mind) {
    const march_table *march = tw_table(tw, TW_ID(table, MARCH_TABLE));
    const tw_cell here = tw_where(tw, mind->fight.self);
    const tw_cells places = march->reach(tw, mind->fight.self);
    mind->approach = find_approach(tw, mind);
    mind->away_now = points_away(tw, mind);
    tw_cell best = here;
    tw_value most = score_here(tw, mind);
    for (const tw_cell *place = places.items; place < places.items + places.count; place++) {
        if (tw_try(tw, MARCH_TO(mind, *place), note_score, mind) != TW_OK || mind->score < most ||
            (mind->score == most && tw_distance(tw, here, *place) >= tw_distance(tw, here, best)))
            continue;
        best = *place;
        most = mind->score;
    }
    return best;
}

/* It thinks with the seed turned over, so that its tries do not tell it how the true dice will
 * fall. A second call puts the seed back. */
static void swap_dice(tw_ctx *tw) {
    tw_write(tw, TW_GAME, TW_ID(field, "match.seed"),
             tw_read(tw, TW_GAME, TW_ID(field, "match.seed")) ^ INT64_MAX);
}

static Mind mind_of(tw_ctx *tw, tw_object self) {
    const Tactician *own = tw_get(tw, self, TW_ID(part, "tactician"));
    return (Mind){.own = *own, .fight = fight_of(tw, self, own->range)};
}

/* The goal is the nearest enemy, so that it goes to look for one that has left its sight. It is
 * given up on arrival. */
static void update_goal(tw_ctx *tw, Mind *mind) {
    const tw_object self = mind->fight.self;
    tw_gap nearest = {.to = mind->own.goal, .distance = TW_FAR};
    if (tw_distance(tw, tw_nearest_cell(tw, self, nearest.to), nearest.to) <= 1 ||
        nearest.to.level != tw_where(tw, self).level)
        nearest.to = TW_NOWHERE;
    for (size_t i = 0; i < mind->fight.enemies; i++) {
        const tw_gap gap = tw_gap_between(tw, self, mind->fight.fighters[i].object);
        nearest = gap.distance < nearest.distance ? gap : nearest;
    }
    if (!tw_same_cell(nearest.to, mind->own.goal))
        ((Tactician *)tw_edit(tw, self, TW_ID(part, "tactician")))->goal = mind->own.goal =
            nearest.to;
}

static tw_status take_turn(tw_ctx *tw, const tw_process *process) {
    const tw_object self = process->object;
    if (tw_where(tw, self).level < 0 || life_is_dead(tw, self) ||
        tw_send(tw, self, TW_ID(event, "ready"), NULL, 0) != TW_OK)
        return TW_OK;
    Mind mind = mind_of(tw, self);
    update_goal(tw, &mind);
    if (mind.own.goal.level >= 0) {
        swap_dice(tw);
        const tw_cell place = best_place(tw, &mind);
        swap_dice(tw);
        if (!tw_same_cell(place, tw_where(tw, self)))
            tw_queue_use(tw, TW_YIELD, MARCH_TO(&mind, place), (tw_trigger){0});
    }
    return tw_yield(tw, TW_ID(action, "choose_attack"), self, NULL);
}

/* It chooses afresh, since the march may have been cut short or have shown it more. */
static tw_status attack(tw_ctx *tw, const tw_act *act) {
    if (!tw_has(tw, act->owner, TW_ID(part, "tactician")))
        return TW_OK;
    Mind mind = mind_of(tw, act->owner);
    swap_dice(tw);
    const Attack best = best_attack(tw, &mind);
    swap_dice(tw);
    return best.ability ? tw_queue_use(tw, TW_YIELD,
                                       TW_REQUEST(.ability = best.ability, .actor = act->owner,
                                                  .targets = {best.target}),
                                       (tw_trigger){0})
                        : TW_OK;
}

void tw_setup(tw_ctx *tw) {
    fight_declare(tw);
    TW_PART(tw, "tactician", Tactician, TW_FIELD_AS(Tactician, goal, "cell = nowhere"),
            TW_FIELD_AS(Tactician, moves, "name of ability = march"),
            TW_FIELD_AS(Tactician, range, "int 1..100 = 12"),
            TW_FIELD_AS(Tactician, keeps, "int 1..100 = 1"),
            TW_FIELD_AS(Tactician, caution, "int 0..1000 = 100"));
    if (!tw_declared(tw, TW_SPACE_EVENT, "ready"))
        TW_EVENT(tw, .name = "ready", .flags = TW_QUESTION);
    TW_ACTION(tw, .name = "choose_attack", .run = attack);
    TW_PROCESSOR(tw, .name = "tactician", .phase = "act", .filter = "tactician", .each = take_turn);
}
