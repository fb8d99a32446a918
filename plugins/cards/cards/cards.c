/* Cards and piles. All is done through parts and events, so C, Lua and INI rules use it alike.
 * docs/cards.md describes it. */
#include "packs.h"
#include "piles.h"
#include "sampler.h"
#include "table.h"

TW_PLUGIN("cards", "1.1.0", "");

void tw_setup(tw_ctx *tw) {
    Packs *packs = packs_declare(tw);
    piles_declare(tw);
    sampler_declare(tw, packs);
    table_declare(tw, packs);
}
