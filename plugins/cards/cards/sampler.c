#include "sampler.h"

#include "piles.h"

#define UNPLACED SIZE_MAX

/* A pile with hidden cards. One more, whose `pile` is 0, takes the cards that are left over. */
typedef struct Bin {
    tw_object pile;
    int32_t *gaps; /* the places of its hidden cards */
    size_t room;   /* how many of those are still free */
    size_t search; /* the last for room that came by here */
} Bin;

typedef struct Unseen {
    const Face *face;
    bool *fits; /* by bin */
    size_t bin;
} Unseen;

typedef struct Sample {
    Bin *bins;
    Unseen *cards;
    size_t bin_count, card_count, search;
} Sample;

static const Pack *pack_of(tw_ctx *tw, const Packs *packs, tw_object pile) {
    return pack_named(packs, ((const Pile *)tw_get(tw, pile, PILE_PART))->pack);
}

/* The cards of all piles' packs, in their order, less those that are in sight. */
static void list_unseen(tw_ctx *tw, const Packs *packs, tw_objects piles, Sample *sample) {
    size_t count = 0;
    for (size_t i = 0; i < piles.count; i++)
        count += pack_of(tw, packs, piles.items[i]) ? pack_of(tw, packs, piles.items[i])->count : 0;
    sample->cards = tw_scratch(tw, count * sizeof(Unseen));
    const tw_objects seen = tw_find(tw, TW_ID(filter, "card"), 0);
    Face *faces = tw_scratch(tw, seen.count * sizeof *faces);
    size_t left = seen.count;
    for (size_t i = 0; i < seen.count; i++)
        faces[i] = face_of(tw, seen.items[i]);
    for (size_t i = 0; i < piles.count; i++) {
        const Pack *pack = pack_of(tw, packs, piles.items[i]);
        for (size_t k = 0; pack && k < pack->count; k++) {
            size_t match = 0;
            while (match < left && !face_fits(&pack->faces[k], &faces[match]))
                match++;
            if (match < left)
                faces[match] = faces[--left];
            else
                sample->cards[sample->card_count++] = (Unseen){&pack->faces[k], NULL, UNPLACED};
        }
    }
}

static void list_bins(tw_ctx *tw, tw_objects piles, Sample *sample) {
    size_t spare = sample->card_count;
    sample->bins = tw_scratch(tw, (piles.count + 1) * sizeof(Bin));
    for (size_t i = 0; i < piles.count; i++) {
        const tw_objects cards = pile_cards(tw, piles.items[i]);
        Bin bin = {.pile = piles.items[i], .gaps = tw_scratch(tw, cards.count * sizeof(int32_t))};
        for (size_t place = 0; place < cards.count; place++)
            if (!cards.items[place])
                bin.gaps[bin.room++] = (int32_t)place;
        spare -= bin.room < spare ? bin.room : spare;
        if (bin.room)
            sample->bins[sample->bin_count++] = bin;
    }
    sample->bins[sample->bin_count++] = (Bin){.room = spare};
}

static void ask_piles(tw_ctx *tw, const Sample *sample, Unseen *card) {
    const Face *face = card->face;
    card->fits = tw_scratch(tw, sample->bin_count);
    for (size_t i = 0; i < sample->bin_count; i++)
        card->fits[i] =
            !sample->bins[i].pile ||
            TW_SEND(tw, sample->bins[i].pile, TW_ID(event, "may_hold"), {"kind", face->kind},
                    {"suit", face->suit}, {"rank", face->rank}) == TW_OK;
}

/* In any free place that it fits, or with `anywhere` any free place, each as likely. */
static bool place_at_random(tw_ctx *tw, Sample *sample, Unseen *card, bool anywhere) {
    size_t room = 0;
    for (size_t i = 0; i < sample->bin_count; i++)
        room += anywhere || card->fits[i] ? sample->bins[i].room : 0;
    if (!room)
        return false;
    size_t chosen = roll_below(tw, room);
    for (card->bin = 0;; card->bin++) {
        const size_t own = anywhere || card->fits[card->bin] ? sample->bins[card->bin].room : 0;
        if (chosen < own)
            break;
        chosen -= own;
    }
    sample->bins[card->bin].room--;
    return true;
}

/* Where every bin that a card fits is full, another card moves on to make room for it. This is an
 * augmenting path, so it finds a way whenever there is one. */
static bool place_by_moving(tw_ctx *tw, Sample *sample, Unseen *card) {
    if (place_at_random(tw, sample, card, false))
        return true;
    for (size_t i = 0; i < sample->bin_count; i++) {
        if (!card->fits[i] || sample->bins[i].search == sample->search)
            continue;
        sample->bins[i].search = sample->search;
        const size_t first = roll_below(tw, sample->card_count);
        for (size_t k = 0; k < sample->card_count; k++) {
            Unseen *other = &sample->cards[(first + k) % sample->card_count];
            if (other->bin == i && place_by_moving(tw, sample, other)) {
                card->bin = i;
                return true;
            }
        }
    }
    return false;
}

static int count_fits(const Sample *sample, const Unseen *card) {
    int count = 0;
    for (size_t i = 0; i < sample->bin_count; i++)
        count += card->fits[i];
    return count;
}

/* Those with the fewest choices go first, which keeps the deal close to a fair one. */
static Unseen **dealing_order(tw_ctx *tw, const Sample *sample) {
    Unseen **order = tw_scratch(tw, sample->card_count * sizeof(Unseen *));
    for (size_t i = 0; i < sample->card_count; i++) {
        const size_t other = roll_below(tw, i + 1);
        order[i] = order[other];
        order[other] = &sample->cards[i];
    }
    for (size_t i = 1; i < sample->card_count; i++) {
        Unseen *card = order[i];
        const int choices = count_fits(sample, card);
        size_t place = i;
        for (; place && count_fits(sample, order[place - 1]) > choices; place--)
            order[place] = order[place - 1];
        order[place] = card;
    }
    return order;
}

/* Every unseen card is made, and always in the same order, so that each has the same handle in
 * every sample. Those left over go again. */
static tw_status spawn_cards(tw_ctx *tw, Sample *sample, size_t *gap_counts) {
    for (const Unseen *card = sample->cards; card < sample->cards + sample->card_count; card++) {
        const Bin *bin = &sample->bins[card->bin];
        int32_t place = -1;
        if (bin->pile) {
            int32_t *gap = &bin->gaps[roll_below(tw, gap_counts[card->bin])];
            place = *gap;
            *gap = bin->gaps[--gap_counts[card->bin]];
        }
        const tw_object made = face_spawn(tw, card->face, bin->pile, place);
        const Pile *own = tw_get(tw, bin->pile, PILE_PART);
        if (!made)
            return TW_FAILED;
        if (!own)
            tw_delete(tw, made);
        else if (place == own->count - 1)
            ((Pile *)tw_edit(tw, bin->pile, PILE_PART))->top = made;
    }
    return TW_OK;
}

static tw_status fill(tw_ctx *tw, const tw_sampling *sampling) {
    const tw_objects piles = tw_find(tw, ALL_PILES, 0);
    Sample sample = {0};
    list_unseen(tw, sampling->user, piles, &sample);
    list_bins(tw, piles, &sample);
    size_t *gap_counts = tw_scratch(tw, sample.bin_count * sizeof *gap_counts);
    for (size_t i = 0; i < sample.bin_count; i++)
        gap_counts[i] = sample.bins[i].room;
    for (size_t i = 0; i < sample.card_count; i++)
        ask_piles(tw, &sample, &sample.cards[i]);
    Unseen **order = dealing_order(tw, &sample);
    for (size_t i = 0; i < sample.card_count; i++) {
        sample.search++;
        place_by_moving(tw, &sample, order[i]);
    }
    /* The answers to `may_hold` allow no deal. One that breaks them is of more use than none. */
    for (size_t i = 0; i < sample.card_count; i++)
        if (order[i]->bin == UNPLACED)
            place_at_random(tw, &sample, order[i], true);
    return spawn_cards(tw, &sample, gap_counts);
}

void sampler_declare(tw_ctx *tw, const Packs *packs) {
    TW_EVENT(tw, .name = "may_hold", .flags = TW_QUESTION,
             .fields = "kind: name, suit: name, rank: int");
    TW_SAMPLER(tw, .name = "cards", .fill = fill, .user = (void *)packs);
}
