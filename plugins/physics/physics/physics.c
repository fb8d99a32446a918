/* The events through which things that move, hit and burst act on each other. It has no rules:
 *   push     something sets the object going, for `force` cells
 *   advance  the object is about to go a cell that way; a veto stops it
 *   impact   the object has hit something or been hit: `other`, or with none the terrain */
#include <turnwise/plugin.h>

TW_PLUGIN("physics", "1.0.0", "");

void tw_setup(tw_ctx *tw) {
    TW_EVENT(tw, .name = "push", .fields = "direction: direction, force: int = 1");
    TW_EVENT(tw, .name = "advance", .fields = "direction: direction");
    TW_EVENT(tw, .name = "impact", .fields = "other: object");
}
