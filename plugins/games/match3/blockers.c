/* The processor `blockers`: a blocker loses a layer in each pass that has a match beside it, and
 * with its last is `broken`. */
#include "cascade.h"

typedef struct {
    int32_t layers;
    tw_name last_visual; /* what it looks like once worn down to one layer */
} Blocker;

static tw_status crack(tw_ctx *tw, const tw_process *process) {
    const tw_object object = process->object;
    if (!tw_find_around(tw, object, 1, TW_ID(filter, "matched"), 0).count)
        return TW_OK;
    Blocker *own = tw_edit(tw, object, TW_ID(part, "blocker"));
    if (own->layers <= 1) {
        tw_add(tw, object, TW_ID(part, "broken"));
        return TW_OK;
    }
    own->layers--;
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "throb"), .object = object, .flags = TW_BESIDE);
    return own->layers == 1 ? tw_write(tw, object, TW_VISUAL, own->last_visual) : TW_OK;
}

void blockers_setup(tw_ctx *tw) {
    TW_PART(tw, "blocker", Blocker, TW_FIELD_AS(Blocker, layers, "int 1..99 = 1"),
            TW_FIELD_AS(Blocker, last_visual, "name of visual"));
    TW_LABEL(tw, "broken");
    TW_PROCESSOR(tw, .name = "blockers", .phase = "cascade", .after = "score", .filter = "blocker",
                 .each = crack);
}
