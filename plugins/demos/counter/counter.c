/* The ability `count`: an action that adds one to a `counter` and expands into itself. */
#include <turnwise/plugin.h>

TW_PLUGIN("counter", "1.0.0", "");

typedef struct {
    int64_t value;
} Counter;

typedef struct {
    int32_t steps;
} Count;

static tw_status run_tick(tw_ctx *tw, const tw_act *act) {
    const Count *left = act->args;
    Counter *own = tw_add(tw, act->owner, TW_ID(part, "counter"));
    own->value += own->value < INT32_MAX;
    return left->steps > 1
               ? tw_yield(tw, TW_ID(action, "tick"), act->owner, &(Count){left->steps - 1})
               : TW_OK;
}

static tw_status count(tw_ctx *tw, const tw_use *use) {
    return tw_yield(tw, TW_ID(action, "tick"), use->actor, use->params);
}

void tw_setup(tw_ctx *tw) {
    const tw_schema steps = TW_SCHEMA(Count, TW_FIELD_AS(Count, steps, "int 1.. = 3"));
    TW_PART(tw, "counter", Counter, TW_FIELD(Counter, value, 0));
    TW_ACTION(tw, .name = "tick", .args = steps, .run = run_tick);
    TW_ABILITY(tw, .name = "count", .params = steps, .use = count);
}
