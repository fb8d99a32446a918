/* The ability `pass`: before the first trick, all players give three cards away at once. */
#include "state.h"

/* By how many seats on the cards go, clockwise. */
static tw_name ways[SEATS];

tw_name passing_of(int32_t deal) {
    static const int steps[] = {0, 1, 3, 2};
    return ways[steps[deal % SEATS]];
}

static tw_object receiver_of(const Deal *deal, tw_object player) {
    int steps = 0;
    for (int i = 0; i < SEATS; i++)
        steps += i * ((deal->players[i] == player) + (ways[i] == deal->passing));
    return deal->players[steps % SEATS];
}

/* Each three cards are offered in one order only, though they may be given in any. */
static tw_status offer_cards(tw_ctx *tw, const tw_use *use) {
    const Deal *deal = the_deal(tw);
    if (!deal || !deal->passing)
        return TW_OK;
    const tw_objects cards = tw_find(tw, OWN_CARDS, use->actor);
    bool after = !use->target_count;
    for (size_t i = 0; i < cards.count; i++) {
        if (after)
            tw_candidate(tw, (tw_target){.object = cards.items[i]});
        after = after || cards.items[i] == use->targets[use->target_count - 1].object;
    }
    return TW_OK;
}

static tw_status check_pass(tw_ctx *tw, const tw_use *use) {
    const Deal *deal = the_deal(tw);
    if (!deal || !deal->passing)
        return tw_refuse(tw, "cards are passed only before the first trick");
    for (int i = 0; i < PASSED; i++)
        if (use->targets[i].object == use->targets[(i + 1) % PASSED].object)
            return tw_refuse(tw, "pass three different cards");
    return TW_OK;
}

/* Sorted, since the order in which they were picked is nobody's business. */
static Hand cards_passed(tw_ctx *tw, const tw_use *use) {
    const tw_object cards[PASSED] = {use->targets[0].object, use->targets[1].object,
                                     use->targets[2].object};
    return sorted_hand(tw, (tw_objects){cards, PASSED});
}

static const char *text_of(tw_ctx *tw, Hand hand, const char *gap, bool with_signs) {
    return tw_format(tw, "%s%s%s%s%s", card_text(tw, hand.cards[0], with_signs), gap,
                     card_text(tw, hand.cards[1], with_signs), gap,
                     card_text(tw, hand.cards[2], with_signs));
}

static tw_status pass(tw_ctx *tw, const tw_use *use) {
    const tw_object receiver = receiver_of(the_deal(tw), use->actor);
    const tw_name seat = tw_read_name(tw, use->actor, TW_SEAT);
    const Hand hand = cards_passed(tw, use);
    for (size_t i = 0; i < PASSED; i++) {
        tw_move_into(tw, hand.cards[i].object, receiver);
        TW_SEND(tw, hand.cards[i].object, TW_ID(event, "show"), {"seat", seat});
    }
    const tw_name cards = tw_intern(tw, text_of(tw, hand, " ", true));
    TW_SAY(tw, seat, TW_ID(message, "passed"), {"player", use->actor}, {"cards", cards},
           {"receiver", receiver});
    TW_SAY(tw, tw_read_name(tw, receiver, TW_SEAT), TW_ID(message, "received"),
           {"receiver", receiver}, {"cards", cards}, {"player", use->actor});
    return TW_OK;
}

static const char *write_pass(tw_ctx *tw, const tw_use *use) {
    return text_of(tw, cards_passed(tw, use), "-", false);
}

void passing_declare(tw_ctx *tw) {
    ways[1] = tw_intern(tw, TW_WORDS("left"));
    ways[2] = tw_intern(tw, TW_WORDS("across"));
    ways[3] = tw_intern(tw, TW_WORDS("right"));
    tw_declare_message(tw, "passed", "{player: object} passes {cards: text} to {receiver: object}");
    tw_declare_message(tw, "received",
                       "{receiver: object} gets {cards: text} from {player: object}");
    TW_ABILITY(tw, .name = "pass", .flags = TW_EXACT, .actor = "player",
               .targets = "card inside, card inside, card inside", .candidates = offer_cards,
               .check = check_pass, .use = pass, .notation = write_pass);
}
