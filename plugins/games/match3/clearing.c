/* The processor `clearing`: takes all that is `matched` or `broken` off the board. */
#include "cascade.h"

static tw_status delete_owner(tw_ctx *tw, const tw_act *act) {
    tw_delete(tw, act->owner);
    return TW_OK;
}

/* Deleting is an action of its own, as a cue needs its object until it has played. */
static tw_status clear(tw_ctx *tw, const tw_process *process) {
    (void)process;
    const tw_objects all = tw_find(tw, TW_ID(filter, "matched|broken"), 0);
    for (size_t i = 0; i < all.count; i++) {
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "pop_out"), .object = all.items[i],
               .flags = TW_BESIDE);
        tw_yield(tw, TW_ID(action, "take_off"), all.items[i], NULL);
    }
    if (all.count)
        cascade_edit(tw)->stirred = true;
    return TW_OK;
}

void clearing_setup(tw_ctx *tw) {
    TW_ACTION(tw, .name = "take_off", .run = delete_owner);
    TW_PROCESSOR(tw, .name = "clearing", .phase = "cascade", .after = "blockers", .each = clear);
}
