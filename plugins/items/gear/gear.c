/* The abilities `wear` and `take_off`, for carried `gear`. While it is worn, gear adds to its
 * holder's answer to the question `strength`; no field of the holder changes. Putting one on takes
 * off any other of the same `slot`. */
#include <turnwise/plugin.h>

TW_PLUGIN("gear", "1.0.0", "needs = melee");

typedef struct {
    int32_t strength;
    tw_name slot;
} Gear;

#define WORN TW_ID(part, "worn")

static tw_status wear(tw_ctx *tw, const tw_use *use) {
    const tw_name slot =
        ((const Gear *)tw_get(tw, use->targets[0].object, TW_ID(part, "gear")))->slot;
    tw_objects others = tw_find(tw, TW_ID(filter, "gear inside worn"), use->actor);
    for (size_t i = 0; slot && i < others.count; i++)
        if (((const Gear *)tw_get(tw, others.items[i], TW_ID(part, "gear")))->slot == slot)
            tw_remove(tw, others.items[i], WORN);
    tw_add(tw, use->targets[0].object, WORN);
    return TW_OK;
}

static tw_status take_off(tw_ctx *tw, const tw_use *use) {
    tw_remove(tw, use->targets[0].object, WORN);
    return TW_OK;
}

static tw_status change_hands(tw_ctx *tw, const tw_heard *heard) {
    tw_remove(tw, heard->object, WORN);
    return TW_OK;
}

static tw_status add_strength(tw_ctx *tw, const tw_heard *heard) {
    const Gear *item = tw_get(tw, heard->item, TW_ID(part, "gear"));
    tw_amend(tw, "amount", tw_get_arg(tw, "amount") + item->strength);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "gear", Gear, TW_FIELD_AS(Gear, strength, "int -1000..1000 = 0"),
            TW_FIELD_AS(Gear, slot, "name"));
    TW_LABEL(tw, "worn");
    TW_ABILITY(tw, .name = "wear", .targets = "gear inside !worn", .use = wear);
    TW_ABILITY(tw, .name = "take_off", .targets = "gear inside worn", .use = take_off);
    TW_LISTEN(tw, .event = "moved", .filter = "worn", .hear = change_hands);
    TW_LISTEN(tw, .event = "strength", .held = "gear worn", .order = -10, .hear = add_strength);
}
