/* To try it: turnwise play dungeon --mods @NAME@ --dev. To ship it: turnwise build @NAME@ */
#include <turnwise/plugin.h>

TW_PLUGIN("@NAME@", "0.1.0", "");
TW_CONTENT("[patch kind hero]\n"
           "optional = yes\n"
           "parts += @NAME@\n"
           "abilities += @NAME@\n");

#define STEP 1

typedef struct { int32_t uses; } Counter;

static tw_status on_use(tw_ctx *tw, const tw_use *use) {
    Counter *counter = tw_edit(tw, use->actor, TW_ID(part, "@NAME@"));
    counter->uses += STEP;
    TW_SAY(tw, 0, TW_ID(message, "@NAME@"), {"uses", counter->uses});
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "@NAME@", Counter, TW_FIELD(Counter, uses, 0));
    tw_declare_message(tw, "@NAME@", "@NAME@! uses = {uses}");
    TW_ABILITY(tw, .name = "@NAME@", .actor = "@NAME@", .use = on_use);
}
