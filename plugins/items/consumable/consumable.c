/* An item with the label `consumable` is deleted once an ability that it grants has been used. */
#include <turnwise/plugin.h>

TW_PLUGIN("consumable", "1.0.0", "");

static tw_status use_up(tw_ctx *tw, const tw_heard *heard) {
    if (heard->item == tw_get_cause(tw).item)
        tw_delete(tw, heard->item);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "consumable");
    TW_LISTEN(tw, .event = "used", .held = "consumable", .order = 1000, .hear = use_up);
}
