/* Turn order: each round, everything with `energy` gains its speed, and acts while it has 100. A
 * use takes 100 times its cost, which may leave a debt. Within a round, what a seat commands goes
 * first. */
#include <turnwise/plugin.h>

TW_PLUGIN("energy", "1.0.0", "needs = phases");

/* A command runs no more rounds for a seat of speed 0 than it would for one of speed 1. */
enum { ACTION_COST = 100, LONGEST_STALL = ACTION_COST };

typedef struct {
    int32_t speed, stored;
} Energy;

/* On the game, while no seated object has the energy to act or any speed. */
typedef struct {
    int32_t rounds;
} Stall;

#define ENERGY TW_ID(part, "energy")
#define STALL TW_ID(part, "energy-stall")
#define UNSEATED TW_ID(filter, "energy !seat=*")
/* A label on the game, after a use by what has no energy to pay with. */
#define ROUND_DUE TW_ID(part, "energy-round-due")

static void add_energy(Energy *own, int64_t amount) {
    const int64_t sum = own->stored + amount;
    own->stored = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

static tw_status gain(tw_ctx *tw, const tw_process *run) {
    Energy *all = tw_bulk_edit(tw, ENERGY);
    for (uint32_t i = 0; i < run->count; i++)
        add_energy(&all[i], all[i].speed);
    return TW_OK;
}

static void pay(tw_ctx *tw, tw_object object, int32_t cost) {
    Energy *own = tw_edit(tw, object, ENERGY);
    if (own)
        add_energy(own, -(int64_t)cost * ACTION_COST);
}

/* An object under no seat has paid 1 for its turn already, so that it cannot act without end by
 * doing nothing or what is free. */
static tw_status pay_the_rest(tw_ctx *tw, const tw_turn *turn) {
    if (turn->cost > 1 && tw_matches(tw, turn->actor, UNSEATED, 0))
        pay(tw, turn->actor, turn->cost - 1);
    return TW_OK;
}

static bool let_others_act(tw_ctx *tw) {
    tw_objects others = tw_find(tw, UNSEATED, 0);
    bool any = false;
    for (size_t i = 0; i < others.count; i++) {
        if (((const Energy *)tw_get(tw, others.items[i], ENERGY))->stored >= ACTION_COST) {
            pay(tw, others.items[i], 1);
            TW_RUN(tw, .phase = TW_ID(phase, "act"), .only = others.items[i]);
            any = true;
        }
    }
    return any;
}

/* Only a stall gives the turn to an object that cannot pay for it. */
static bool is_stalled(tw_ctx *tw, tw_object actor) {
    const Energy *own = tw_has(tw, TW_GAME, STALL) ? tw_get(tw, actor, ENERGY) : NULL;
    return own && own->speed <= 0 && own->stored < ACTION_COST;
}

static tw_status allows(tw_ctx *tw, const tw_turn *turn) {
    return is_stalled(tw, turn->actor) && tw_get_cause(tw).ability != TW_ID(name, "wait")
               ? tw_refuse(tw, "%s has speed 0, and can only wait", tw_title(tw, turn->actor))
               : TW_OK;
}

static void end_stall(tw_ctx *tw) {
    if (tw_has(tw, TW_GAME, STALL))
        tw_remove(tw, TW_GAME, STALL);
}

static tw_status give_turn(tw_ctx *tw, tw_object actor) {
    tw_give_turn(tw, actor ? tw_read_name(tw, actor, TW_SEAT) : tw_seat(tw, 0), actor);
    return TW_OK;
}

/* Lets the others act, or else ends the round. Returns whether it ended. */
static bool advance(tw_ctx *tw) {
    if (let_others_act(tw))
        return false;
    TW_RUN(tw, .phase = TW_ID(phase, "upkeep"));
    TW_RUN(tw, .processor = TW_ID(processor, "charge"));
    return true;
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    if (turn->actor) {
        if (!is_stalled(tw, turn->actor))
            pay(tw, turn->actor, turn->cost);
        if (tw_alive(tw, turn->actor) && !tw_has(tw, turn->actor, ENERGY))
            tw_add(tw, TW_GAME, ROUND_DUE);
        end_stall(tw);
        TW_RUN(tw, .phase = TW_ID(phase, "settle"));
        return tw_queue_turn_order(tw);
    }
    if (tw_has(tw, TW_GAME, ROUND_DUE)) {
        if (advance(tw))
            tw_remove(tw, TW_GAME, ROUND_DUE);
        return tw_queue_turn_order(tw);
    }
    tw_objects players = tw_find(tw, TW_ID(filter, "energy seat=*"), 0);
    bool any_will_be_ready = false;
    for (size_t i = 0; i < players.count; i++) {
        const Energy *own = tw_get(tw, players.items[i], ENERGY);
        any_will_be_ready |= own->speed > 0;
        if (own->stored >= ACTION_COST) {
            end_stall(tw);
            return give_turn(tw, players.items[i]);
        }
    }
    /* With no seat to wait for, rounds would go on for ever. */
    if (!players.count) {
        end_stall(tw);
        return give_turn(tw, 0);
    }
    const Stall *so_far = any_will_be_ready ? NULL : tw_get(tw, TW_GAME, STALL);
    const int32_t stalled_rounds = so_far ? so_far->rounds : 0;
    if (stalled_rounds >= LONGEST_STALL)
        return give_turn(tw, players.items[0]);
    if (advance(tw) && !any_will_be_ready)
        ((Stall *)tw_add(tw, TW_GAME, STALL))->rounds = stalled_rounds + 1;
    return tw_queue_turn_order(tw);
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "energy", Energy, TW_FIELD_AS(Energy, speed, "int 0..10000 = 100"),
            TW_FIELD(Energy, stored, ACTION_COST));
    TW_PART(tw, "energy-stall", Stall, TW_FIELD_AS(Stall, rounds, "int 0..100 = 0"));
    TW_LABEL(tw, "energy-round-due");
    TW_PROCESSOR(tw, .name = "charge", .filter = "energy", .bulk = gain);
    TW_TURN_ORDER(tw, .name = "energy", .next = next, .allows = allows, .charge = pay_the_rest);
}
