/* To try it: turnwise play dungeon --mods zap --dev. To ship it: turnwise build zap */
#include <turnwise/plugin.h>

TW_PLUGIN("zap", "0.1.0", "");
TW_CONTENT("[patch kind hero]\n"
           "optional = yes\n"
           "parts += zap\n"
           "abilities += zap\n");

#define STEP 1

typedef struct { int32_t uses; } Counter;

static tw_status on_use(tw_ctx *tw, const tw_use *use) {
    Counter *counter = tw_edit(tw, use->actor, TW_ID(part, "zap"));
    counter->uses += STEP;
    TW_SAY(tw, 0, TW_ID(message, "zap"), {"uses", counter->uses});
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "zap", Counter, TW_FIELD(Counter, uses, 0));
    tw_declare_message(tw, "zap", "zap! uses = {uses}");
    TW_ABILITY(tw, .name = "zap", .actor = "zap", .use = on_use);
}
