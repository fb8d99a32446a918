/* The manual's medkit, with charges enough for a benchmark. medic.lua does the same. */
#include <turnwise/plugin.h>

TW_PLUGIN("medic", "1.0.0", "needs = life");
TW_CONTENT("[patch kind hero]\nparts += medkit\nabilities += mend\n");

typedef struct {
    int32_t charges, amount;
} Medkit;

static tw_part medkit;
static tw_event heal;

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const Medkit *kit = tw_get(tw, use->actor, medkit);
    return kit->charges > 0 ? TW_OK : tw_refuse(tw, "the medkit is empty");
}

static tw_status mend(tw_ctx *tw, const tw_use *use) {
    Medkit *kit = tw_edit(tw, use->actor, medkit);
    kit->charges--;
    return TW_SEND(tw, use->targets[0].object, heal, {"amount", kit->amount});
}

void tw_setup(tw_ctx *tw) {
    medkit = TW_PART(tw, "medkit", Medkit, TW_FIELD(Medkit, charges, 1000000),
                     TW_FIELD(Medkit, amount, 5));
    heal = tw_need_event(tw, "heal");
    TW_ABILITY(tw, .name = "mend", .actor = "medkit", .targets = "damageable within=1",
               .check = check, .use = mend);
}
