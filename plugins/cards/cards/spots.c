#include "spots.h"

const Spot *spot_of(tw_ctx *tw, const Spots *spots, tw_object pile) {
    const Spot *spot = spots->first;
    while (spot && !tw_matches(tw, pile, spot->piles, 0))
        spot = spot->next;
    return spot;
}

static bool *switch_named(Spot *spot, const char *key) {
    return strcmp(key, "spread") == 0    ? &spot->spread
           : strcmp(key, "sorted") == 0  ? &spot->sorted
           : strcmp(key, "closed") == 0  ? &spot->closed
           : strcmp(key, "titled") == 0  ? &spot->titled
           : strcmp(key, "counted") == 0 ? &spot->counted
                                         : NULL;
}

static tw_status read_spot(tw_ctx *tw, const tw_section *section) {
    Spots *spots = section->user;
    Spot *spot = tw_keep(tw, sizeof *spot);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        bool *on = switch_named(spot, entry->key);
        if (*entry->op != '=')
            tw_fail(tw, "%s is no list, so '%s' does not apply; use '='", entry->key, entry->op);
        else if (on)
            *on = tw_section_value(tw, i, "bool");
        else if (strcmp(entry->key, "piles") == 0)
            spot->piles = tw_make_filter(tw, entry->value);
        else if (strcmp(entry->key, "x") == 0 || strcmp(entry->key, "y") == 0)
            *(*entry->key == 'x' ? &spot->x : &spot->y) =
                (int32_t)tw_section_value(tw, i, "int -100..100");
        else
            tw_fail(tw,
                    "[spot] has no key '%s'; it takes piles, x, y, spread, sorted, closed, titled "
                    "and counted",
                    entry->key);
    }
    if (!spot->piles.id)
        return tw_fail(tw, "the spot '%s' is for no pile; give a filter as `piles`", section->name);
    spot->next = spots->first;
    spots->first = spot;
    return TW_OK;
}

Spots *spots_declare(tw_ctx *tw) {
    Spots *spots = tw_keep(tw, sizeof *spots);
    TW_SECTION(tw, .name = "spot", .read = read_spot, .user = spots);
    return spots;
}
