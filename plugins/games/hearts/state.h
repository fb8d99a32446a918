/* What Hearts keeps of a deal and of each player, and what its files share. */
#ifndef HEARTS_STATE_H
#define HEARTS_STATE_H

#include <turnwise/plugin.h>

enum { SEATS = 4, HAND = 13, PASSED = 3, QUEEN = 12, ALL_POINTS = 26 };

/* In the order of a sorted hand. */
typedef enum Suit { CLUBS, DIAMONDS, SPADES, HEARTS, SUITS } Suit;

/* The part `hearts`, on the game. */
typedef struct Deal {
    tw_object players[SEATS]; /* clockwise, which is the order of the seats */
    int32_t number;           /* from 1 */
    tw_name passing;          /* left, right or across, until the cards have been passed */
    int32_t tricks;           /* that have been taken */
    int32_t leader;           /* of this trick, among the players */
    int32_t played;           /* cards, to this trick */
    int32_t led;              /* their Suit */
    bool broken;              /* a heart has been played */
} Deal;

/* The part `player`. Its object is also the pile that is its hand. */
typedef struct Player {
    tw_object played, won; /* piles: its card in this trick, and the tricks that it has taken */
    int32_t points;        /* in this deal */
    int32_t total;         /* in all deals, with this one */
    bool lacks[SUITS];     /* as its play has shown to all, but perhaps for the queen of spades */
    bool lacks_queen;
} Player;

typedef struct Card {
    tw_object object;
    Suit suit; /* SUITS for a card of another pack, or one that the view lacks */
    int32_t rank;
} Card;

/* In the order of suits and ranks. */
typedef struct Hand {
    Card *cards;
    size_t count;
} Hand;

#define DEAL_PART TW_ID(part, "hearts")
#define PLAYER_PART TW_ID(part, "player")
#define OWN_CARDS TW_ID(filter, "card inside")

static inline const Deal *the_deal(tw_ctx *tw) { return tw_get(tw, TW_GAME, DEAL_PART); }

static inline int32_t points_of(Card card) {
    return card.suit == HEARTS ? 1 : card.suit == SPADES && card.rank == QUEEN ? 13 : 0;
}

static inline bool opens(Card card) { return card.suit == CLUBS && card.rank == 2; }

/* hand.c */
Suit suit_named(tw_name name);
const char *suit_name(Suit suit);
Card card_of(tw_ctx *tw, tw_object object);
Hand sorted_hand(tw_ctx *tw, tw_objects objects);
Hand hand_of(tw_ctx *tw, tw_object pile);
/* "QS", or for a message "Q♠". It is in scratch memory. */
const char *card_text(tw_ctx *tw, Card card, bool with_sign);
void hands_set_up(tw_ctx *tw);

/* passing.c and playing.c each declare an ability. */
void passing_declare(tw_ctx *tw);
/* Where the cards go in a deal: "left", "right", "across", or 0 for no passing. */
tw_name passing_of(int32_t deal);
void playing_declare(tw_ctx *tw);

#endif
