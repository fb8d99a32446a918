/* The parts `card` and `pile`: keeping a pile's cards in order, and who sees them. */
#ifndef CARDS_PILES_H
#define CARDS_PILES_H

#include <turnwise/plugin.h>

typedef struct Card {
    tw_object pile;  /* that holds it. Unlike object.inside, it is still the old one on `moved` */
    tw_list seen_by; /* the seats that it has been shown to */
    tw_name suit;
    int32_t rank;
    int32_t place; /* in its pile, from 0 at the bottom */
    bool face_up;
} Card;

typedef struct Pile {
    tw_object top;
    tw_name pack;
    int32_t count;
    bool face_up, hand;
} Pile;

/* More than a game can use, and few enough that a count which was set by hand does no harm. */
enum { MOST_IN_PILE = 4096 };

#define CARD_PART TW_ID(part, "card")
#define PILE_PART TW_ID(part, "pile")
#define ALL_PILES TW_ID(filter, "pile")

/* A pile's cards from the bottom up, in scratch memory. On a seat's view a hidden one is 0. */
tw_objects pile_cards(tw_ctx *tw, tw_object pile);
/* The seat of a pile or of whatever holds it, or 0. */
tw_name pile_seat(tw_ctx *tw, tw_object pile);
void pile_shuffle(tw_ctx *tw, tw_object pile);
/* A number below `count`, from the cards' dice. */
size_t roll_below(tw_ctx *tw, size_t count);

void piles_declare(tw_ctx *tw);

#endif
