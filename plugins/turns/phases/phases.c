/* The phases that every bundled turn order runs, so that a processor works under any of them:
 *   settle  after each use by a seat that costs something
 *   act     for an object that no seat commands, when its turn comes
 *   upkeep  once a round */
#include <turnwise/plugin.h>

TW_PLUGIN("phases", "1.0.0", "");

void tw_setup(tw_ctx *tw) {
    tw_declare_phase(tw, "settle");
    tw_declare_phase(tw, "act");
    tw_declare_phase(tw, "upkeep");
}
