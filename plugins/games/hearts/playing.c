/* The ability `play`: which cards may go to a trick, and what playing one tells the others. */
#include "state.h"

typedef enum Duty { FREE, OPEN, FOLLOW, SPARE_POINTS, SPARE_HEARTS } Duty;

static bool fulfils(const Deal *deal, Duty duty, Card card) {
    switch (duty) {
    case OPEN: return opens(card);
    case FOLLOW: return card.suit == (Suit)deal->led;
    case SPARE_POINTS: return !points_of(card);
    case SPARE_HEARTS: return card.suit != HEARTS;
    default: return true;
    }
}

/* What the rules ask of the next card, in order. The list ends with FREE. */
static const Duty *duties_of(const Deal *deal) {
    static const Duty opening[] = {OPEN, SPARE_POINTS, FREE};
    static const Duty first_trick[] = {FOLLOW, SPARE_POINTS, FREE};
    static const Duty following[] = {FOLLOW, FREE};
    static const Duty leading[] = {SPARE_HEARTS, FREE};
    if (!deal->tricks)
        return deal->played ? first_trick : opening;
    return deal->played ? following : leading + deal->broken;
}

/* The first that the hand can fulfil. */
static Duty duty_of(const Deal *deal, Hand hand) {
    for (const Duty *duty = duties_of(deal); *duty != FREE; duty++)
        for (size_t i = 0; i < hand.count; i++)
            if (fulfils(deal, *duty, hand.cards[i]))
                return *duty;
    return FREE;
}

static tw_status offer_cards(tw_ctx *tw, const tw_use *use) {
    const Deal *deal = the_deal(tw);
    if (!deal || deal->passing)
        return TW_OK;
    const Hand hand = hand_of(tw, use->actor);
    const Duty duty = duty_of(deal, hand);
    for (size_t i = 0; i < hand.count; i++)
        if (fulfils(deal, duty, hand.cards[i]))
            tw_candidate(tw, (tw_target){.object = hand.cards[i].object});
    return TW_OK;
}

static tw_status check_play(tw_ctx *tw, const tw_use *use) {
    const Deal *deal = the_deal(tw);
    if (!deal || deal->passing)
        return tw_refuse(tw, "first pass three cards");
    const Duty duty = duty_of(deal, hand_of(tw, use->actor));
    if (fulfils(deal, duty, card_of(tw, use->targets[0].object)))
        return TW_OK;
    switch (duty) {
    case OPEN: return tw_refuse(tw, "the two of clubs leads the first trick");
    case FOLLOW:
        return tw_refuse(tw, "you must follow suit, which is %s", suit_name((Suit)deal->led));
    case SPARE_POINTS: return tw_refuse(tw, "no points may be played to the first trick");
    default: return tw_refuse(tw, "hearts cannot be led until one has been played");
    }
}

/* A card that fails a duty shows that its player has none that would fulfil it. */
static void note_lacks(const Deal *deal, Player *player, Card card) {
    for (const Duty *duty = duties_of(deal); !fulfils(deal, *duty, card); duty++) {
        for (Suit suit = CLUBS; *duty != OPEN && suit < SUITS; suit++)
            player->lacks[suit] |= fulfils(deal, *duty, (Card){0, suit, 3});
        player->lacks_queen |= fulfils(deal, *duty, (Card){0, SPADES, QUEEN});
    }
}

static tw_status play(tw_ctx *tw, const tw_use *use) {
    const Card card = card_of(tw, use->targets[0].object);
    Deal *deal = tw_edit(tw, TW_GAME, DEAL_PART);
    Player *player = tw_edit(tw, use->actor, PLAYER_PART);
    note_lacks(deal, player, card);
    if (!deal->played)
        deal->led = card.suit < SUITS ? (int32_t)card.suit : CLUBS;
    deal->played++;
    deal->broken |= card.suit == HEARTS;
    return tw_move_into(tw, card.object, player->played);
}

static const char *write_play(tw_ctx *tw, const tw_use *use) {
    return card_text(tw, card_of(tw, use->targets[0].object), false);
}

/* Keeps a bot's guesses to what the play so far allows. */
static tw_status rule_out(tw_ctx *tw, const tw_heard *heard) {
    const Player *player = tw_get(tw, heard->object, PLAYER_PART);
    const Suit suit = suit_named((tw_name)tw_get_arg(tw, "suit"));
    const bool lacks = suit == SPADES && tw_get_arg(tw, "rank") == QUEEN
                           ? player->lacks_queen
                           : suit < SUITS && player->lacks[suit];
    return lacks ? TW_REFUSED : TW_OK;
}

void playing_declare(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "play", .flags = TW_EXACT, .actor = "player", .targets = "card inside",
               .candidates = offer_cards, .check = check_play, .use = play, .notation = write_play);
    TW_LISTEN(tw, .event = "may_hold", .filter = "player", .hear = rule_out);
}
