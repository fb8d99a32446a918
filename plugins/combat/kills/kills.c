/* The part `kills` counts the deaths that its object was the cause of, by however long a chain. */
#include <turnwise/plugin.h>

TW_PLUGIN("kills", "1.0.0", "needs = life");

typedef struct {
    int32_t count;
} Kills;

static tw_status credit(tw_ctx *tw, const tw_heard *heard) {
    tw_object killer = tw_get_arg(tw, "killer");
    Kills *own = killer == heard->object ? NULL : tw_edit(tw, killer, TW_ID(part, "kills"));
    if (own)
        own->count += own->count < INT32_MAX;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "kills", Kills, TW_FIELD(Kills, count, 0));
    TW_LISTEN(tw, .event = "died", .order = 10, .hear = credit);
}
