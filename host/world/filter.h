/* Filters: compiled from text once, then matched against one object or searched for. */
#ifndef HOST_WORLD_FILTER_H
#define HOST_WORLD_FILTER_H

#include "world/value_text.h"

typedef enum TermSort {
    TERM_PART,     /* has any of `ids` */
    TERM_LABEL,    /* its `attribute` is any of `ids` */
    TERM_RELATION, /* from here on, they may depend on the origin */
    TERM_NEAR,
    TERM_INSIDE,
    TERM_OTHER
} TermSort;

typedef struct Term {
    TermSort sort;
    bool negated;
    NameList ids;
    tw_name part; /* the only one of `ids`, in the commonest sort of term; else none */
    Attribute attribute;
    tw_relation relation;
    tw_name subject;  /* a side or a named object to take in place of the origin, */
    tw_object object; /* or one that the console gave by id */
    tw_cell centre;   /* nowhere for the origin's cell */
    int32_t radius;
} Term;

/* It takes what meets every term. A null filter takes everything. */
typedef struct Filter {
    Decl decl; /* named by its text */
    VEC(Term) terms;
    uint32_t narrowing; /* from 1: a term by name, place or holder, which few meet; or 0 */

    /* The commonest terms again, in a form that is quick to test; 0 where it has no such term. */
    tw_name needed; /* a part that it requires */
    tw_name kind;   /* the only kind that it takes */
    uint8_t barred; /* a bit for each tw_relation to the origin that it does not take */
    bool has_more;  /* it has terms that these three do not stand for */
} Filter;

/* Notes a filter for filters_link to compile. Returns null for no text. */
Filter *filter_declare(Catalog *catalog, const char *text);
void filters_link(Catalog *catalog);
/* Compiles them all again, after kinds have been added to a finished catalog. */
void filters_relink(Catalog *catalog, Report *report);
/* Compiles at once, into the reading's arena. */
bool filter_compile(Reading *reading, const Catalog *catalog, const char *text, Filter *filter);

/* The first term that a living object fails, or null. The origin may be 0 or dead. */
const Term *filter_failed_term(const World *world, const Filter *filter, tw_object object,
                               tw_object origin);

/* Whether a slot has the part and the kind that a filter asks for. */
static inline bool filter_admits(const World *world, const Filter *filter, uint32_t slot) {
    return (!filter->needed || bitset_has(&world->column_of.items[filter->needed]->has, slot)) &&
           (!filter->kind || filter->kind == world_label(world, slot, ATTR_KIND));
}

/* The object may be dead too. */
static inline bool filter_matches(const World *world, const Filter *filter, tw_object object,
                                  tw_object origin) {
    return world_alive(world, object) &&
           (!filter || (filter_admits(world, filter, slot_of(object)) &&
                        (!(filter->barred | filter->has_more) ||
                         !filter_failed_term(world, filter, object, origin))));
}

/* How far from its centre, or from the origin's top left cell, a TERM_NEAR may be met. */
int32_t term_reach(const World *world, const Term *term, tw_object origin);

/* Says how an object fails a term: "has no wheels". */
void term_explain(Text *out, const Catalog *catalog, const Term *term);

int objects_by_slot(const void *a, const void *b); /* for sorting handles into canonical order */
/* These append matches in canonical order, which is that of their slots. */
void filter_find(const World *world, const Filter *filter, tw_object origin, Objects *found);
void filter_find_near(const World *world, const Filter *filter, tw_object origin, tw_cell centre,
                      int32_t radius, Objects *found);
void filter_find_around(const World *world, const Filter *filter, tw_object origin,
                        tw_object centre, int32_t radius, Objects *found);

/* Which of the slots from 64 × `word` on hold a match. */
uint64_t filter_word(const World *world, const Filter *filter, uint32_t word, tw_object origin);
/* The matches as 64 slots at a time, in order, for an array that is empty. */
typedef struct SlotWord {
    uint32_t number;
    uint64_t bits;
} SlotWord;
typedef VEC(SlotWord) SlotWords;
void filter_find_words(const World *world, const Filter *filter, tw_object origin,
                       SlotWords *words);

tw_object filter_first_in_ring(const World *world, const Filter *filter, tw_object origin,
                               uint32_t first);

static inline tw_object filter_first_at(const World *world, const Filter *filter, tw_object origin,
                                        tw_cell cell) {
    const GridCell *here = world_cell(world, cell);
    return here && here->first ? filter_first_in_ring(world, filter, origin, here->first) : 0;
}

/* `block` is the one that has an outdated answer to the same question, or null. */
uint64_t filter_block_afresh(World *world, CachedBlock *block, const Filter *filter,
                             tw_object origin, const tw_cell *corner);

/* As tw_match_block. The answer is kept, so the filter must be the catalog's own. */
static inline uint64_t filter_block(World *world, const Filter *filter, tw_object origin,
                                    const tw_cell *corner) {
    CachedBlock *block = world->blocks;
    for (; block != world->blocks + COUNT_OF(world->blocks); block++)
        if (block->origin == origin && block->filter == filter &&
            tw_same_cell(block->corner, *corner))
            return block->revision == world->revision
                       ? block->cells
                       : filter_block_afresh(world, block, filter, origin, corner);
    return filter_block_afresh(world, NULL, filter, origin, corner);
}

#endif
