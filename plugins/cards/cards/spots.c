#include "spots.h"

#include "piles.h"

static const Spot *given_spot(tw_ctx *tw, const Spots *spots, tw_object pile) {
    const Spot *spot = spots->first;
    while (spot && !tw_matches(tw, pile, spot->piles, 0))
        spot = spot->next;
    return spot;
}

/* Without a [spot], a hand is spread before its seat, that seat's other piles stand in a row in
 * front of it, and the rest in a row in the middle. */
static Spot usual_spot(tw_ctx *tw, const Spots *spots, tw_objects piles, size_t index) {
    const tw_name seat = pile_seat(tw, piles.items[index]);
    int32_t offset = 0;
    for (size_t i = 0; i < piles.count; i++) {
        const bool hand = seat && ((const Pile *)tw_get(tw, piles.items[i], PILE_PART))->hand;
        if (hand && i == index)
            return (Spot){.y = 100, .spread = true, .sorted = true, .titled = true};
        if (!hand && pile_seat(tw, piles.items[i]) == seat &&
            !given_spot(tw, spots, piles.items[i]))
            offset += (i < index) - (i > index);
    }
    return (Spot){.x = 18 * offset, .y = seat ? 45 : 0, .titled = !seat, .counted = true};
}

Spot spot_of(tw_ctx *tw, const Spots *spots, tw_objects piles, size_t index) {
    const Spot *given = given_spot(tw, spots, piles.items[index]);
    return given ? *given : usual_spot(tw, spots, piles, index);
}

/* False if the key is none of the spot's switches. */
static bool read_switch(tw_ctx *tw, Spot *spot, const char *key, uint32_t entry) {
    static const char *const keys[] = {"spread", "sorted", "closed", "titled", "counted"};
    bool *const switches[] = {&spot->spread, &spot->sorted, &spot->closed, &spot->titled,
                              &spot->counted};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (strcmp(key, keys[i]) == 0) {
            *switches[i] = tw_section_value(tw, entry, "bool");
            return true;
        }
    }
    return false;
}

static tw_status read_spot(tw_ctx *tw, const tw_section *section) {
    Spots *spots = section->user;
    Spot *spot = tw_keep(tw, sizeof *spot);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (*entry->op != '=')
            tw_fail(tw, "%s is no list, so '%s' does not apply; use '='", entry->key, entry->op);
        else if (strcmp(entry->key, "piles") == 0)
            spot->piles = tw_make_filter(tw, entry->value);
        else if (strcmp(entry->key, "x") == 0 || strcmp(entry->key, "y") == 0)
            *(*entry->key == 'x' ? &spot->x : &spot->y) =
                (int32_t)tw_section_value(tw, i, "int -100..100");
        else if (!read_switch(tw, spot, entry->key, i))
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
