/* The plugin that the benchmarks run. STAMP tells its builds apart; WIDE changes its layout. */
#include <turnwise/plugin.h>

#include <stdlib.h>

TW_PLUGIN("load", "1.0.0", "");
TW_CONTENT("[game]\nbudget = 100000000\n[patch kind game]\nparts += counter, flood\n"
           "[patch kind hero]\nabilities += flood\n[kind ballast]\nparts = counter, life\n");

typedef struct {
#ifdef WIDE
    int64_t count;
#else
    int32_t count;
#endif
} Counter;

typedef struct {
    int32_t left;
} Tick;

/* What the ability `flood` queues: `count` actions, each of which runs `rounds` times. */
typedef struct {
    int32_t count, rounds, noisy;
} Flood;

static tw_part counter, flood;
static tw_action tick, noisy_tick;
static tw_trigger doom;
static tw_filter ballast;

/* The bare loop's callback. */
__attribute__((visibility("default"))) void bare_tick(int32_t *count);
void bare_tick(int32_t *count) { ++*count; }

static tw_status run_tick(tw_ctx *tw, const tw_act *act) {
    const Tick next = {((const Tick *)act->args)->left - 1};
    ((Counter *)tw_edit(tw, act->owner, counter))->count++;
    return next.left ? tw_append(tw, tick, act->owner, &next) : TW_OK;
}

/* Also queues an action and cancels it, so that half of what waits is cancelled. */
static tw_status run_noisy_tick(tw_ctx *tw, const tw_act *act) {
    const Tick next = {((const Tick *)act->args)->left - 1};
    ((Counter *)tw_edit(tw, act->owner, counter))->count++;
    tw_queue(tw, TW_APPEND, tick, act->owner, NULL, doom);
    tw_raise(tw, TW_GAME, doom);
    tw_lower(tw, TW_GAME, doom);
    return next.left ? tw_append(tw, noisy_tick, act->owner, &next) : TW_OK;
}

static tw_status fill_queue(tw_ctx *tw, const tw_use *use) {
    (void)use;
    const Flood wanted = *(const Flood *)tw_get(tw, TW_GAME, flood);
    const tw_objects owners = tw_find(tw, ballast, 0);
    const Tick first = {wanted.rounds};
    for (size_t i = 0, owner = 0; i < (size_t)wanted.count; i++) {
        tw_append(tw, wanted.noisy ? noisy_tick : tick, owners.items[owner], &first);
        owner = owner + 1 < owners.count ? owner + 1 : 0;
    }
    return TW_OK;
}

static tw_status populate(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    for (tw_value i = tw_get_arg(tw, "count"); i > 0; i--)
        tw_spawn(tw, tw_intern(tw, "ballast"), (tw_cell){1 + (int32_t)i % 10, 1, 0});
    return TW_OK;
}

static tw_status stamp(tw_ctx *tw, const tw_heard *heard) {
    ((Counter *)tw_edit(tw, heard->object, counter))->count = STAMP;
    return TW_OK;
}

static tw_status crash(tw_ctx *tw, const tw_heard *heard) {
    (void)tw, (void)heard;
    abort();
}

void tw_setup(tw_ctx *tw) {
    counter = TW_PART(tw, "counter", Counter, TW_FIELD(Counter, count, 0));
    doom = tw_declare_trigger(tw, "doom");
    ballast = tw_make_filter(tw, "kind=ballast");
    tick = TW_ACTION(tw, .name = "tick", .run = run_tick,
                     .args = TW_SCHEMA(Tick, TW_FIELD(Tick, left, 1)));
    noisy_tick = TW_ACTION(tw, .name = "noisy_tick", .run = run_noisy_tick,
                           .args = TW_SCHEMA(Tick, TW_FIELD(Tick, left, 1)));
    flood = TW_PART(tw, "flood", Flood, TW_FIELD(Flood, count, 0), TW_FIELD(Flood, rounds, 1),
                    TW_FIELD(Flood, noisy, 0));
    TW_ABILITY(tw, .name = "flood", .use = fill_queue);
    TW_EVENT(tw, .name = "populate", .fields = "count");
    TW_EVENT(tw, .name = "stamp");
    TW_EVENT(tw, .name = "crash");
    TW_LISTEN(tw, .event = "populate", .hear = populate);
    TW_LISTEN(tw, .event = "stamp", .hear = stamp);
    TW_LISTEN(tw, .event = "crash", .hear = crash);
}
