#include "piles.h"

/* Before any rule of a game hears of a card, it has its place. */
enum { FIRST = -1000 };

#define OWN_CARDS TW_ID(filter, "card inside")

tw_objects pile_cards(tw_ctx *tw, tw_object pile) {
    const Pile *own = tw_get(tw, pile, PILE_PART);
    const size_t count = own ? (size_t)own->count : 0;
    const tw_objects inside = tw_find(tw, OWN_CARDS, pile);
    tw_object *cards = tw_scratch(tw, count * sizeof *cards);
    for (size_t i = 0; i < inside.count; i++) {
        const Card *card = tw_get(tw, inside.items[i], CARD_PART);
        if (card->pile == pile && (size_t)card->place < count)
            cards[card->place] = inside.items[i];
    }
    return (tw_objects){cards, count};
}

tw_name pile_seat(tw_ctx *tw, tw_object pile) {
    while (pile && !tw_read(tw, pile, TW_SEAT))
        pile = tw_read(tw, pile, TW_INSIDE);
    return tw_read_name(tw, pile, TW_SEAT);
}

size_t roll_below(tw_ctx *tw, size_t count) {
    return (size_t)tw_roll(tw, TW_ID(dice, "cards"), 0, (int32_t)count - 1);
}

/* Moves the cards at `place` and above up or down by one, and notes which is then on top. */
static void shift(tw_ctx *tw, tw_object pile, Pile *own, int32_t place, int32_t by) {
    const tw_objects inside = tw_find(tw, OWN_CARDS, pile);
    own->count += by;
    own->top = 0;
    for (size_t i = 0; i < inside.count; i++) {
        const Card *card = tw_get(tw, inside.items[i], CARD_PART);
        if (card->pile != pile)
            continue;
        const int32_t now = card->place >= place ? card->place + by : card->place;
        if (now != card->place)
            ((Card *)tw_edit(tw, inside.items[i], CARD_PART))->place = now;
        own->top = now == own->count - 1 ? inside.items[i] : own->top;
    }
}

static void close_gap(tw_ctx *tw, tw_object pile, int32_t place) {
    Pile *own = tw_edit(tw, pile, PILE_PART);
    if (own && own->count)
        shift(tw, pile, own, place + 1, -1);
}

/* The card may be 0, for one that is hidden. Returns its place. */
static int32_t lay_on_top(tw_ctx *tw, Pile *own, tw_object card) {
    if (own->count == MOST_IN_PILE)
        tw_fail(tw, "a pile cannot hold over %d cards", MOST_IN_PILE);
    own->top = card;
    return own->count++;
}

static void leave_pile(tw_ctx *tw, Card *card) {
    const tw_object pile = card->pile;
    card->pile = 0;
    close_gap(tw, pile, card->place);
    card->place = 0;
}

static void turn_down(Card *card) {
    card->face_up = false;
    card->seen_by = (tw_list){0};
}

/* However a card comes to be inside a pile, it goes on top. */
static tw_status follow_card(tw_ctx *tw, const tw_heard *heard) {
    const tw_object holder = tw_read(tw, heard->object, TW_INSIDE);
    const tw_object from = ((const Card *)tw_get(tw, heard->object, CARD_PART))->pile;
    if (holder == from)
        return TW_OK;
    Card *card = tw_edit(tw, heard->object, CARD_PART);
    Pile *own = tw_edit(tw, holder, PILE_PART);
    leave_pile(tw, card);
    if (from)
        turn_down(card);
    card->pile = own ? holder : 0;
    card->place = own ? lay_on_top(tw, own, heard->object) : 0;
    return TW_OK;
}

static tw_status forget_card(tw_ctx *tw, const tw_heard *heard) {
    leave_pile(tw, tw_edit(tw, heard->object, CARD_PART));
    return TW_OK;
}

void pile_shuffle(tw_ctx *tw, tw_object pile) {
    const tw_objects cards = pile_cards(tw, pile);
    tw_object *order = tw_scratch(tw, cards.count * sizeof *order);
    for (size_t i = 0; i < cards.count; i++) {
        const size_t other = roll_below(tw, i + 1);
        order[i] = order[other];
        order[other] = cards.items[i];
    }
    for (size_t i = 0; i < cards.count; i++) {
        Card *card = tw_edit(tw, order[i], CARD_PART);
        if (!card)
            continue;
        card->place = (int32_t)i;
        turn_down(card);
    }
    ((Pile *)tw_edit(tw, pile, PILE_PART))->top = cards.count ? order[cards.count - 1] : 0;
}

static tw_status hear_shuffle(tw_ctx *tw, const tw_heard *heard) {
    pile_shuffle(tw, heard->object);
    return TW_OK;
}

/* False if there is none. On a seat's view the card may be missing, and only the counts change. */
static bool move_top(tw_ctx *tw, tw_object from, tw_object to) {
    const Pile *own = tw_get(tw, from, PILE_PART);
    if (!own || !own->count || !tw_alive(tw, to))
        return false;
    if (own->top)
        return tw_move_into(tw, own->top, to) == TW_OK;
    close_gap(tw, from, own->count - 1);
    Pile *other = tw_edit(tw, to, PILE_PART);
    if (other)
        lay_on_top(tw, other, 0);
    return true;
}

static tw_status hear_draw(tw_ctx *tw, const tw_heard *heard) {
    const tw_object to = tw_get_arg(tw, "to");
    const tw_value wanted = tw_get_arg(tw, "count");
    if (!tw_alive(tw, to) || to == heard->object)
        return tw_fail(tw, "`draw` needs another holder for the cards; give it as `to`");
    tw_value drawn = 0;
    while (drawn < wanted && move_top(tw, heard->object, to))
        drawn++;
    tw_amend(tw, "count", drawn);
    return TW_OK;
}

static tw_status hear_deal(tw_ctx *tw, const tw_heard *heard) {
    const tw_objects piles = tw_find(tw, ALL_PILES, 0);
    bool dealt = true;
    for (tw_value left = tw_get_arg(tw, "count"); dealt && left > 0; left--) {
        dealt = false;
        for (size_t i = 0; i < piles.count; i++) {
            const Pile *own = tw_get(tw, piles.items[i], PILE_PART);
            if (own && own->hand && piles.items[i] != heard->object)
                dealt |= move_top(tw, heard->object, piles.items[i]);
        }
    }
    return TW_OK;
}

static tw_status hear_put(tw_ctx *tw, const tw_heard *heard) {
    const tw_object pile = tw_get_arg(tw, "to");
    const tw_value wanted = tw_get_arg(tw, "place");
    if (!tw_has(tw, pile, PILE_PART))
        return tw_fail(tw, "`put` needs a pile for the card; give it as `to`");
    const tw_status status = tw_move_into(tw, heard->object, pile);
    Card *card = tw_edit(tw, heard->object, CARD_PART);
    Pile *own = tw_edit(tw, pile, PILE_PART);
    if (status != TW_OK || !card || !own || card->pile != pile)
        return status;
    leave_pile(tw, card);
    const int32_t place = wanted < 0 || wanted > own->count ? own->count : (int32_t)wanted;
    shift(tw, pile, own, place, 1);
    card->pile = pile;
    card->place = place;
    own->top = place == own->count - 1 ? heard->object : own->top;
    return TW_OK;
}

static bool is_shown_to(tw_ctx *tw, const Card *card, tw_name seat) {
    for (uint32_t i = 0; i < card->seen_by.count; i++)
        if (tw_item(tw, card->seen_by, i) == seat)
            return true;
    return card->face_up;
}

static tw_status hear_show(tw_ctx *tw, const tw_heard *heard) {
    const tw_name seat = (tw_name)tw_get_arg(tw, "seat");
    Card *card = tw_edit(tw, heard->object, CARD_PART);
    if (!seat)
        card->face_up = true;
    else if (!is_shown_to(tw, card, seat))
        card->seen_by = tw_push(tw, card->seen_by, seat);
    return TW_OK;
}

/* A hidden card is not in the seat's view at all, so there is nothing of it to follow. */
static tw_status mask_card(tw_ctx *tw, const tw_masking *masking) {
    Card *card = masking->row;
    const tw_object holder = tw_read(tw, masking->object, TW_INSIDE);
    const Pile *own = tw_get(tw, holder, PILE_PART);
    const bool seen = !own || own->face_up || is_shown_to(tw, card, masking->seat) ||
                      (own->hand && pile_seat(tw, holder) == masking->seat);
    card->seen_by = (tw_list){0};
    return seen ? TW_OK : TW_REFUSED;
}

/* It hides nothing. But all masks run again when a masked part changes, as when a pile is turned
 * face up. */
static tw_status mask_pile(tw_ctx *tw, const tw_masking *masking) {
    (void)tw, (void)masking;
    return TW_OK;
}

/* The cue goes by the count alone, so it tells nothing of hidden cards that change places. */
static tw_status cue_arrival(tw_ctx *tw, const tw_heard *heard) {
    if (tw_get_arg(tw, "new") > tw_get_arg(tw, "old"))
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "cards_arrive"), .object = heard->object);
    return TW_OK;
}

static void declare_events(tw_ctx *tw) {
    TW_EVENT(tw, .name = "shuffle");
    TW_EVENT(tw, .name = "draw", .fields = "to: object, count: int 0..4096 = 1");
    TW_EVENT(tw, .name = "deal", .fields = "count: int 0..4096 = 1");
    TW_EVENT(tw, .name = "put", .fields = "to: object, place: int = -1");
    TW_EVENT(tw, .name = "show", .fields = "seat: name of seat");
    TW_LISTEN(tw, .event = "shuffle", .filter = "pile", .hear = hear_shuffle);
    TW_LISTEN(tw, .event = "draw", .filter = "pile", .hear = hear_draw);
    TW_LISTEN(tw, .event = "deal", .filter = "pile", .hear = hear_deal);
    TW_LISTEN(tw, .event = "put", .filter = "card", .hear = hear_put);
    TW_LISTEN(tw, .event = "show", .filter = "card", .hear = hear_show);
}

void piles_declare(tw_ctx *tw) {
    TW_PART(tw, "card", Card, TW_FIELD_AS(Card, suit, "name"), TW_FIELD(Card, rank, 0),
            TW_FIELD(Card, face_up, false), TW_FIELD_AS(Card, seen_by, "list of name"),
            TW_FIELD(Card, pile, 0), TW_FIELD_AS(Card, place, "int 0..4095"));
    TW_PART(tw, "pile", Pile, TW_FIELD_AS(Pile, pack, "name of pack"), TW_FIELD(Pile, hand, false),
            TW_FIELD(Pile, face_up, false), TW_FIELD_AS(Pile, count, "int 0..4096"),
            TW_FIELD(Pile, top, 0));
    declare_events(tw);
    TW_LISTEN(tw, .event = "spawned", .filter = "card", .order = FIRST, .hear = follow_card);
    TW_LISTEN(tw, .event = "moved", .filter = "card", .order = FIRST, .hear = follow_card);
    TW_LISTEN(tw, .event = "deleted", .filter = "card", .order = -FIRST, .hear = forget_card);
    TW_LISTEN(tw, .changed = "pile.count", .hear = cue_arrival);
    TW_MASK(tw, .part = "card", .flags = TW_HIDES_OBJECT, .edit = mask_card);
    TW_MASK(tw, .part = "pile", .edit = mask_pile);
}
