/* Hearts: dealing, whose turn it is, taking tricks and scoring. A score is minus the penalty. */
#include "state.h"

TW_PLUGIN("hearts", "1.1.0", "needs = cards");

typedef struct {
    int32_t ends_at; /* the match ends with the deal in which someone has this many points */
} Settings;

static tw_object first_of(tw_ctx *tw, tw_filter filter, tw_object origin) {
    const tw_objects found = tw_find(tw, filter, origin);
    return found.count ? found.items[0] : 0;
}

static tw_name seat_of(tw_ctx *tw, tw_object player) { return tw_read_name(tw, player, TW_SEAT); }

/* Null for one that an edit has deleted, which then scores nothing. */
static Player *edit_player(tw_ctx *tw, int32_t index) {
    return tw_edit(tw, the_deal(tw)->players[index], PLAYER_PART);
}

static void add_points(tw_ctx *tw, int32_t index, int32_t points) {
    Player *player = edit_player(tw, index);
    if (!player || !points)
        return;
    player->points += points;
    player->total += points;
    tw_set_score(tw, tw_seat(tw, (uint32_t)index), -player->total);
}

static void start_deal(tw_ctx *tw) {
    const tw_object deck = first_of(tw, TW_ID(filter, "kind=deck"), 0);
    const tw_objects cards = tw_find(tw, TW_ID(filter, "card"), 0);
    Deal *deal = tw_edit(tw, TW_GAME, DEAL_PART);
    deal->passing = passing_of(++deal->number);
    deal->tricks = deal->played = 0;
    deal->broken = false;
    for (int32_t i = 0; i < SEATS; i++) {
        Player *player = edit_player(tw, i);
        if (player)
            *player =
                (Player){.played = player->played, .won = player->won, .total = player->total};
    }
    for (size_t i = 0; i < cards.count; i++)
        tw_move_into(tw, cards.items[i], deck);
    tw_send(tw, deck, TW_ID(event, "shuffle"), NULL, 0);
    TW_SEND(tw, deck, TW_ID(event, "deal"), {"count", HAND});
    if (deal->number > 1)
        TW_SAY(tw, 0, TW_ID(message, "dealt"), {"number", deal->number});
}

static tw_status start_match(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    const tw_objects players = tw_find(tw, TW_ID(filter, "player"), 0);
    Deal *deal = tw_add(tw, TW_GAME, DEAL_PART);
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        for (size_t i = 0; i < players.count; i++)
            if (seat_of(tw, players.items[i]) == tw_seat(tw, seat))
                deal->players[seat] = players.items[i];
        Player *player = edit_player(tw, (int32_t)seat);
        if (!player || tw_seat(tw, SEATS))
            return tw_fail(tw, "Hearts needs four seats, each with an object that has `player`");
        player->played = first_of(tw, TW_ID(filter, "kind=played inside"), deal->players[seat]);
        player->won = first_of(tw, TW_ID(filter, "kind=won inside"), deal->players[seat]);
        tw_set_score(tw, tw_seat(tw, seat), 0);
    }
    start_deal(tw);
    return TW_OK;
}

static tw_status run_take_trick(tw_ctx *tw, const tw_act *act) {
    (void)act;
    Deal *deal = tw_edit(tw, TW_GAME, DEAL_PART);
    Card cards[SEATS];
    int32_t points = 0;
    int32_t highest = 0;
    for (int32_t i = 0; i < SEATS; i++) {
        const Player *player = tw_get(tw, deal->players[i], PLAYER_PART);
        cards[i] = card_of(tw, player ? tw_read(tw, player->played, TW_ID(field, "pile.top")) : 0);
        points += points_of(cards[i]);
        if (cards[i].suit == (Suit)deal->led && cards[i].rank > highest) {
            highest = cards[i].rank;
            deal->leader = i;
        }
    }
    const Player *taker = tw_get(tw, deal->players[deal->leader], PLAYER_PART);
    const tw_object won = taker ? taker->won : 0;
    for (int32_t i = 0; i < SEATS; i++)
        tw_move_into(tw, cards[i].object, won);
    add_points(tw, deal->leader, points);
    if (points)
        TW_SAY(tw, 0, TW_ID(message, "takes_points"), {"player", deal->players[deal->leader]},
               {"points", points});
    else
        TW_SAY(tw, 0, TW_ID(message, "takes"), {"player", deal->players[deal->leader]});
    deal->played = 0;
    return ++deal->tricks >= HAND ? tw_yield(tw, TW_ID(action, "score_deal"), TW_GAME, NULL)
                                  : tw_queue_turn_order(tw);
}

/* Whoever has taken every point has none, and each of the others has them all. */
static void settle_moon(tw_ctx *tw) {
    for (int32_t shooter = 0; shooter < SEATS; shooter++) {
        const Player *player = edit_player(tw, shooter);
        if (!player || player->points != ALL_POINTS)
            continue;
        TW_SAY(tw, 0, TW_ID(message, "shoots"), {"player", the_deal(tw)->players[shooter]});
        for (int32_t i = 0; i < SEATS; i++)
            add_points(tw, i, i == shooter ? -ALL_POINTS : ALL_POINTS);
        return;
    }
}

static tw_status run_score_deal(tw_ctx *tw, const tw_act *act) {
    (void)act;
    int32_t totals[SEATS];
    int32_t least = INT32_MAX;
    int32_t most = 0;
    settle_moon(tw);
    for (int32_t i = 0; i < SEATS; i++) {
        totals[i] = edit_player(tw, i) ? edit_player(tw, i)->total : 0;
        least = totals[i] < least ? totals[i] : least;
        most = totals[i] > most ? totals[i] : most;
    }
    if (most < ((const Settings *)tw_settings(tw))->ends_at) {
        start_deal(tw);
        return tw_queue_turn_order(tw);
    }
    for (uint32_t i = 0; i < SEATS; i++)
        if (totals[i] == least)
            tw_share_win(tw, tw_seat(tw, i));
    return TW_OK;
}

/* On a seat's view the two of clubs may be hidden, and the leader then stays as it is. */
static void find_opener(tw_ctx *tw) {
    for (int32_t i = 0; i < SEATS; i++) {
        const Hand hand = hand_of(tw, the_deal(tw)->players[i]);
        if (hand.count && opens(hand.cards[0]))
            ((Deal *)tw_edit(tw, TW_GAME, DEAL_PART))->leader = i;
    }
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    const Deal *deal = the_deal(tw);
    if (!deal)
        return TW_OK;
    if (deal->passing && !turn->actor) {
        for (uint32_t i = 0; i < SEATS; i++)
            tw_give_sealed_turn(tw, tw_seat(tw, i));
        return TW_OK;
    }
    if (deal->played >= SEATS) {
        TW_CUE(tw, .behaviour = TW_ID(behaviour, "trick_is_full"), .object = TW_GAME);
        return tw_yield(tw, TW_ID(action, "take_trick"), TW_GAME, NULL);
    }
    if (!deal->tricks && !deal->played) {
        ((Deal *)tw_edit(tw, TW_GAME, DEAL_PART))->passing = 0;
        find_opener(tw);
        deal = the_deal(tw);
    }
    const int32_t mover = (deal->leader + deal->played) % SEATS;
    tw_give_turn(tw, tw_seat(tw, (uint32_t)mover), deal->players[mover]);
    return TW_OK;
}

static void declare_parts(tw_ctx *tw) {
    TW_PART(tw, "hearts", Deal, TW_FIELD_AS(Deal, players, "object"),
            TW_FIELD_AS(Deal, number, "int 0..1000000"), TW_FIELD_AS(Deal, passing, "name"),
            TW_FIELD_AS(Deal, tricks, "int 0..13"), TW_FIELD_AS(Deal, leader, "int 0..3"),
            TW_FIELD_AS(Deal, played, "int 0..4"), TW_FIELD_AS(Deal, led, "int 0..3"),
            TW_FIELD(Deal, broken, false));
    TW_PART(tw, "player", Player, TW_FIELD(Player, played, 0), TW_FIELD(Player, won, 0),
            TW_FIELD_AS(Player, points, "int 0..1000000"),
            TW_FIELD_AS(Player, total, "int 0..1000000"), TW_FIELD_AS(Player, lacks, "bool"),
            TW_FIELD(Player, lacks_queen, false));
}

void tw_setup(tw_ctx *tw) {
    declare_parts(tw);
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, ends_at, "int 0..10000 = 0"));
    tw_declare_message(tw, "dealt", "deal {number}");
    tw_declare_message(tw, "takes", "{player: object} takes the trick");
    tw_declare_message(tw, "takes_points", "{player: object} takes the trick: +{points}");
    tw_declare_message(tw, "shoots", "{player: object} shoots the moon!");
    TW_ACTION(tw, .name = "take_trick", .run = run_take_trick);
    TW_ACTION(tw, .name = "score_deal", .run = run_score_deal);
    hands_set_up(tw);
    passing_declare(tw);
    playing_declare(tw);
    tw_allow_sealed_moves(tw);
    TW_LISTEN(tw, .event = "started", .hear = start_match);
    TW_TURN_ORDER(tw, .name = "hearts", .next = next);
}
