/* Reading cards, which belong to the plugin `cards`. */
#include "state.h"

static const char *const names[SUITS] = {TW_WORDS("clubs"), TW_WORDS("diamonds"),
                                         TW_WORDS("spades"), TW_WORDS("hearts")};
static tw_name suits[SUITS];

Suit suit_named(tw_name name) {
    Suit suit = CLUBS;
    while (suit < SUITS && suits[suit] != name)
        suit++;
    return suit;
}

const char *suit_name(Suit suit) { return names[suit]; }

Card card_of(tw_ctx *tw, tw_object object) {
    return (Card){object, suit_named(tw_read_name(tw, object, TW_ID(field, "card.suit"))),
                  (int32_t)tw_read(tw, object, TW_ID(field, "card.rank"))};
}

static bool comes_before(Card a, Card b) {
    return a.suit != b.suit ? a.suit < b.suit : a.rank < b.rank;
}

Hand sorted_hand(tw_ctx *tw, tw_objects objects) {
    const Hand hand = {tw_scratch(tw, objects.count * sizeof(Card)), objects.count};
    for (size_t i = 0; i < hand.count; i++) {
        const Card card = card_of(tw, objects.items[i]);
        size_t place = i;
        for (; place && comes_before(card, hand.cards[place - 1]); place--)
            hand.cards[place] = hand.cards[place - 1];
        hand.cards[place] = card;
    }
    return hand;
}

Hand hand_of(tw_ctx *tw, tw_object pile) { return sorted_hand(tw, tw_find(tw, OWN_CARDS, pile)); }

const char *card_text(tw_ctx *tw, Card card, bool with_sign) {
    static const char *const letters[][SUITS + 1] = {{"C", "D", "S", "H", "?"},
                                                     {"♣", "♦", "♠", "♥", "?"}};
    const char *suit = letters[with_sign][card.suit];
    return card.rank > 10 && card.rank < 15 ? tw_format(tw, "%c%s", "JQKA"[card.rank - 11], suit)
                                            : tw_format(tw, "%d%s", card.rank, suit);
}

void hands_set_up(tw_ctx *tw) {
    for (Suit suit = CLUBS; suit < SUITS; suit++)
        suits[suit] = tw_intern(tw, names[suit]);
}
