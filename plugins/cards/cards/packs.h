/* The section [pack NAME]: the cards with which a pile starts, as every seat knows them. */
#ifndef CARDS_PACKS_H
#define CARDS_PACKS_H

#include <turnwise/plugin.h>

/* One card of a pack. */
typedef struct Face {
    tw_name kind, suit;
    int32_t rank;
    tw_name name;      /* for its object; 0 unless it is the only one of its sort */
    int32_t frame;     /* its rank's place in the pack's list; -1 if the kind gives the rank */
    const char *label; /* "Q♠"; null if it has neither rank nor suit */
} Face;

typedef struct Pack {
    struct Pack *next;
    tw_name name;
    Face *faces;
    size_t count;
} Pack;

typedef struct Packs {
    Pack *first;
} Packs;

/* Null if there is none. */
const Pack *pack_named(const Packs *packs, tw_name name);
/* The kind, suit and rank of an object that has the part `card`. */
Face face_of(tw_ctx *tw, tw_object card);
/* Whether a pack's face could have made a card with the other. */
bool face_fits(const Face *face, const Face *card);
/* Makes the card inside a pile. With a `place` below 0 it goes on top; otherwise it fills the place
 * of one that is hidden. */
tw_object face_spawn(tw_ctx *tw, const Face *face, tw_object pile, int32_t place);

Packs *packs_declare(tw_ctx *tw);

#endif
