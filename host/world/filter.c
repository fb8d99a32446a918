#include "world/filter.h"

#include "world/footprint.h"

/* With more sides than this, asking each object is quicker than asking each side. */
enum { FEW_SIDES = 8 };

static tw_object subject_of(const World *world, const Term *term, tw_object origin) {
    return term->object ? term->object : term->subject ? world_named(world, term->subject) : origin;
}

static tw_cell centre_of(const World *world, const Term *term, tw_object origin) {
    return term->centre.level >= 0 ? term->centre : world_where(world, origin);
}

static tw_name size_of_centre(const World *world, const Term *term, tw_object origin) {
    return term->centre.level >= 0 ? 0 : world_size(world, origin);
}

NOT_INLINE static bool is_near_by_footprints(const World *world, const Term *term, uint32_t slot,
                                             tw_object origin) {
    return footprint_gap(world, size_of_centre(world, term, origin), centre_of(world, term, origin),
                         world_label(world, slot, ATTR_SIZE),
                         tw_to_cell(world->objects.items[slot].at))
               .distance <= term->radius;
}

int32_t term_reach(const World *world, const Term *term, tw_object origin) {
    return size_reach(world->catalog, size_of_centre(world, term, origin), term->radius);
}

static inline tw_name side_of(const World *world, const Term *term, tw_object origin) {
    tw_object subject = subject_of(world, term, origin);
    return subject ? (tw_name)world_attribute(world, subject, ATTR_SIDE) : term->subject;
}

NOT_INLINE static bool is_placed(const World *world, const Term *term, uint32_t slot,
                                 tw_object origin) {
    switch (term->sort) {
    case TERM_RELATION:
        return side_relation(world->catalog, side_of(world, term, origin),
                             world_label(world, slot, ATTR_SIDE)) == term->relation;
    case TERM_NEAR:
        if (UNLIKELY(world->large.count) &&
            (world_label(world, slot, ATTR_SIZE) || size_of_centre(world, term, origin)))
            return is_near_by_footprints(world, term, slot, origin);
        return cell_distance(world->geometry, centre_of(world, term, origin),
                             tw_to_cell(world->objects.items[slot].at)) <= term->radius;
    case TERM_INSIDE: {
        tw_object holder = world_attribute(world, handle_at(world, slot), ATTR_INSIDE);
        return holder && holder == subject_of(world, term, origin);
    }
    default: return handle_at(world, slot) != origin;
    }
}

static inline bool has_part(const World *world, tw_name part, uint32_t slot) {
    return bitset_has(&world->column_of.items[part]->has, slot);
}

static inline bool needs_origin(const Term *term) { return term->sort > TERM_LABEL; }

/* For a term that does not need the origin. */
static inline bool has_any(const World *world, const Term *term, uint32_t slot) {
    if (LIKELY(term->part))
        return has_part(world, term->part, slot);
    for (size_t i = 0; i < term->ids.count; i++)
        if (term->sort == TERM_PART
                ? has_part(world, term->ids.items[i], slot)
                : term->ids.items[i] == world_label(world, slot, term->attribute))
            return true;
    return false;
}

static inline bool meets(const World *world, const Term *term, uint32_t slot, tw_object origin) {
    return needs_origin(term) ? is_placed(world, term, slot, origin) : has_any(world, term, slot);
}

NOT_INLINE static const Term *failed_from(const World *world, const Term *term, uint32_t slot,
                                          tw_object origin, const Term *end) {
    for (; term != end; term++)
        if (meets(world, term, slot, origin) == term->negated)
            return term;
    return NULL;
}

/* Most filters ask only for parts and labels, and for those this makes no call. */
static ALWAYS_INLINE const Term *failed_term(const World *world, const Filter *filter,
                                             uint32_t slot, tw_object origin) {
    if (!filter || !filter->terms.count)
        return NULL;
    const Term *term = filter->terms.items;
    const Term *end = term + filter->terms.count;
    do {
        if (!term->part && needs_origin(term))
            return failed_from(world, term, slot, origin, end);
        if (has_any(world, term, slot) == term->negated)
            return term;
    } while (++term != end);
    return NULL;
}

const Term *filter_failed_term(const World *world, const Filter *filter, tw_object object,
                               tw_object origin) {
    return failed_term(world, filter, slot_of(object), origin);
}

/* No index holds the objects that have no side, or no seat. */
static bool is_indexed(const Term *term) {
    return term->sort == TERM_PART ||
           (term->sort == TERM_LABEL && term->attribute != ATTR_NAME &&
            (term->attribute == ATTR_KIND || !name_list_has(&term->ids, 0)));
}

static const Bitset *set_of(const World *world, const Term *term, tw_name id) {
    return term->sort == TERM_PART ? &world->column_of.items[id]->has
                                   : world_group(world, term->attribute, id);
}

/* The required term that the fewest objects meet, which a search is led by; null for none. */
static const Term *rarest_term(const World *world, const Filter *filter, uint64_t *population) {
    const Term *rarest = NULL;
    *population = world->alive.count;
    for (size_t i = 0; filter && i < filter->terms.count; i++) {
        const Term *term = &filter->terms.items[i];
        if (!is_indexed(term) || term->negated)
            continue;
        uint64_t count = 0;
        EACH (id, term->ids)
            count += set_of(world, term, *id)->count;
        if (count <= *population) {
            *population = count;
            rarest = term;
        }
    }
    return rarest;
}

static inline uint32_t next_word(const World *world, const Term *lead, uint32_t from) {
    if (!lead)
        return bitset_next_word(&world->alive, from);
    uint32_t word = BITSET_END;
    EACH (id, lead->ids) {
        uint32_t next = bitset_next_word(set_of(world, lead, *id), from);
        word = LESSER(word, next);
    }
    return word;
}

/* Which of 64 slots meet a term that is about sides. */
static uint64_t related_word(const World *world, const Term *term, uint32_t word,
                             tw_object origin) {
    const tw_name own = side_of(world, term, origin);
    const bool neutral = term->relation == TW_NEUTRAL; /* as is all that has no side */
    uint64_t bits = 0;
    for (size_t i = 0; i < world->sides.count; i++) {
        const tw_name side = world->sides.items[i];
        const uint64_t members = bitset_word(&world->groups[ATTR_SIDE].items[side], word);
        bits |=
            (side_relation(world->catalog, own, side) == term->relation) != neutral ? members : 0;
    }
    return neutral ? ~bits : bits;
}

/* Indexed terms are tested 64 slots at a time, and the others on what those leave. */
NOT_INLINE static uint64_t word_by_terms(const World *world, const Filter *filter, uint32_t word,
                                         tw_object origin, uint64_t bits) {
    bool complete = true;
    for (size_t i = 0; i < filter->terms.count; i++) {
        const Term *term = &filter->terms.items[i];
        uint64_t any = 0;
        if (term->part == filter->needed && term->part && !term->negated)
            continue; /* `bits` have met it */
        if (term->part) {
            any = bitset_word(&world->column_of.items[term->part]->has, word);
        } else if (is_indexed(term)) {
            for (size_t k = 0; k < term->ids.count; k++)
                any |= bitset_word(set_of(world, term, term->ids.items[k]), word);
        } else if (term->sort == TERM_RELATION && world->sides.count <= FEW_SIDES) {
            any = related_word(world, term, word, origin);
        } else {
            complete = false;
            continue;
        }
        if (!(bits &= term->negated ? ~any : any))
            return 0;
    }
    for (uint64_t rest = complete ? 0 : bits; rest; rest &= rest - 1)
        if (filter_failed_term(world, filter, word * 64 + lowest_bit(rest), origin))
            bits ^= rest & -rest;
    return bits;
}

/* Without a [side] section, a side is allied to itself and hostile to every other. */
static inline bool has_declared_sides(const World *world) {
    return world->catalog->spaces[SPACE_SIDE].in_order.count;
}

uint64_t filter_word(const World *world, const Filter *filter, uint32_t word, tw_object origin) {
    enum { ALL_BUT_ALLIED = 1 << TW_NEUTRAL | 1 << TW_HOSTILE };
    uint64_t bits = bitset_word(&world->alive, word);
    if (!filter)
        return bits;
    if (filter->needed)
        bits &= bitset_word(&world->column_of.items[filter->needed]->has, word);
    if (filter->kind)
        bits &= bitset_word(world_group(world, ATTR_KIND, filter->kind), word);
    if (!bits || !(filter->barred | filter->has_more))
        return bits;
    if (filter->has_more || filter->barred != ALL_BUT_ALLIED || has_declared_sides(world))
        return word_by_terms(world, filter, word, origin, bits);
    const tw_name own = (tw_name)world_attribute(world, origin, ATTR_SIDE);
    return bits & bitset_word(world_group(world, ATTR_SIDE, own), word);
}

static void scan_sets(const World *world, const Filter *filter, const Term *lead, const Term *extra,
                      tw_object origin, Objects *found) {
    for (uint32_t word = 0; (word = next_word(world, lead, word)) != BITSET_END; word++) {
        uint64_t bits = filter_word(world, filter, word, origin);
        for (uint64_t rest = extra ? bits : 0; rest; rest &= rest - 1)
            if (!meets(world, extra, word * 64 + lowest_bit(rest), origin))
                bits ^= rest & -rest;
        if (!bits)
            continue;
        VEC_RESERVE(*found, found->count + 64);
        const Slot *slots = world->slots.items;
        tw_object *next = found->items + found->count;
        for (; bits; bits &= bits - 1) {
            const uint32_t slot = word * 64 + lowest_bit(bits);
            *next++ = (tw_object)slots[slot].generation << 32 | slot;
        }
        found->count = (size_t)(next - found->items);
    }
}

static void scan_ring(const World *world, const Filter *filter, uint32_t first, tw_object origin,
                      Objects *found) {
    EACH_IN_RING (slot, world, first)
        if (filter_matches(world, filter, handle_at(world, slot), origin))
            VEC_PUSH(*found, handle_at(world, slot));
}

int objects_by_slot(const void *a, const void *b) {
    return COMPARE(slot_of(*(const tw_object *)a), slot_of(*(const tw_object *)b));
}

enum { FEW_OBJECTS = 16 };

static void sort_from(Objects *found, size_t from) {
    if (found->count - from > FEW_OBJECTS) {
        qsort(found->items + from, found->count - from, sizeof(tw_object), objects_by_slot);
        return;
    }
    for (size_t i = from + 1; i < found->count; i++) {
        const tw_object object = found->items[i];
        size_t place = i;
        for (; place > from && slot_of(found->items[place - 1]) > slot_of(object); place--)
            found->items[place] = found->items[place - 1];
        found->items[place] = object;
    }
}

/* A large object has been found at each of its cells. */
static void drop_repeats(Objects *found, size_t from) {
    size_t kept = from;
    for (size_t i = from; i < found->count; i++)
        if (i == from || found->items[i] != found->items[kept - 1])
            found->items[kept++] = found->items[i];
    found->count = kept;
}

/* Looking at this many cells takes about as long as testing one object. */
enum { CELLS_PER_OBJECT = 24 };

/* Most of a crowd is on one side, so a side that has failed a relation is not tested again. */
static inline void scan_cell(const World *world, const Filter *filter, uint32_t first,
                             tw_object origin, int64_t *failed_side, Objects *found) {
    EACH_IN_RING (slot, world, first) {
        tw_name side = world_label(world, slot, ATTR_SIDE);
        if (side == *failed_side || (filter && !filter_admits(world, filter, slot)))
            continue;
        const Term *failed = filter_failed_term(world, filter, slot, origin);
        if (!failed)
            VEC_PUSH(*found, handle_at(world, slot));
        else if (failed->sort == TERM_RELATION)
            *failed_side = side;
    }
}

void filter_find_near(const World *world, const Filter *filter, tw_object origin, tw_cell centre,
                      int32_t radius, Objects *found) {
    if ((size_t)centre.level >= world->levels.count || radius < 0)
        return;
    if (!radius) {
        const GridCell *here = world_cell(world, centre);
        if (here && here->first)
            scan_ring(world, filter, here->first, origin, found);
        return;
    }
    uint64_t population;
    const Term *lead = rarest_term(world, filter, &population);
    const Level *level = &world->levels.items[centre.level];
    const int64_t left = GREATER((int64_t)centre.x - radius, 0);
    const int64_t top = GREATER((int64_t)centre.y - radius, 0);
    const int64_t right = LESSER((int64_t)centre.x + radius + 1, level->extent.width);
    const int64_t bottom = LESSER((int64_t)centre.y + radius + 1, level->extent.height);
    if (!population || left >= right || top >= bottom)
        return;
    if ((uint64_t)((right - left) * (bottom - top)) > population * CELLS_PER_OBJECT) {
        const Term near = {
            .sort = TERM_NEAR, .centre = centre, .radius = LESSER(radius, TW_FAR - 1)};
        scan_sets(world, filter, lead, &near, origin, found);
        return;
    }
    size_t from = found->count;
    int64_t failed_side = -1;
    for (int64_t y = top; y < bottom; y++) {
        const GridCell *row = level->cells + y * level->extent.width;
        const RowSpan span = row_span(world->geometry, centre, radius, y);
        const int64_t end = LESSER(span.last + 1, right);
#pragma GCC unroll 4
        for (int64_t x = GREATER(span.first, left); x < end; x++)
            if (UNLIKELY(row[x].first))
                scan_cell(world, filter, row[x].first, origin, &failed_side, found);
    }
    sort_from(found, from);
    if (UNLIKELY(world->large.count))
        drop_repeats(found, from);
}

void filter_find_around(const World *world, const Filter *filter, tw_object origin,
                        tw_object centre, int32_t radius, Objects *found) {
    const tw_name size = world_size(world, centre);
    size_t kept = found->count;
    filter_find_near(world, filter, origin, world_where(world, centre),
                     size_reach(world->catalog, size, radius), found);
    if (LIKELY(!size))
        return;
    for (size_t i = kept; i < found->count; i++)
        if (world_gap(world, centre, found->items[i]).distance <= radius)
            found->items[kept++] = found->items[i];
    found->count = kept;
}

static bool has_narrowing_term(const Filter *filter) { return filter && filter->narrowing; }

void filter_find(const World *world, const Filter *filter, tw_object origin, Objects *found) {
    if (!has_narrowing_term(filter)) {
        uint64_t population;
        /* In a small world, choosing a lead takes longer than it saves. */
        const bool small = world->slots.count <= PAGE_SLOTS;
        scan_sets(world, filter, small ? NULL : rarest_term(world, filter, &population), NULL,
                  origin, found);
        return;
    }
    const Term *term = &filter->terms.items[filter->narrowing - 1];
    if (term->sort == TERM_NEAR) {
        filter_find_near(world, filter, origin, centre_of(world, term, origin),
                         term_reach(world, term, origin), found);
    } else if (term->sort == TERM_INSIDE) {
        tw_object holder = subject_of(world, term, origin);
        if (world_alive(world, holder))
            scan_ring(world, filter, world->objects.items[slot_of(holder)].contents, origin, found);
    } else {
        tw_object object = world_named(world, term->ids.items[0]);
        if (filter_matches(world, filter, object, origin))
            VEC_PUSH(*found, object);
    }
}

void filter_find_words(const World *world, const Filter *filter, tw_object origin,
                       SlotWords *words) {
    if (has_narrowing_term(filter)) {
        CLEANUP(vec_free) Objects found = {0};
        filter_find(world, filter, origin, &found);
        EACH (object, found) {
            if (!words->count || words->items[words->count - 1].number != slot_of(*object) / 64)
                VEC_PUSH(*words, (SlotWord){slot_of(*object) / 64, 0});
            words->items[words->count - 1].bits |= (uint64_t)1 << slot_of(*object) % 64;
        }
        return;
    }
    uint64_t population;
    const Term *lead = rarest_term(world, filter, &population);
    for (uint32_t word = 0; (word = next_word(world, lead, word)) != BITSET_END; word++)
        VEC_PUSH(*words, (SlotWord){word, filter_word(world, filter, word, origin)});
}

NOT_INLINE static tw_object first_by_terms(const World *world, const Filter *filter,
                                           tw_object origin, uint32_t first) {
    EACH_IN_RING (slot, world, first)
        if (!failed_term(world, filter, slot, origin))
            return handle_at(world, slot);
    return 0;
}

/* It makes no call, other than to hand over a question that the quick form cannot answer. */
tw_object filter_first_in_ring(const World *world, const Filter *filter, tw_object origin,
                               uint32_t first) {
    if (UNLIKELY(first & HAS_LARGE))
        return first_by_terms(world, filter, origin, first);
    if (!filter)
        return handle_at(world, first);
    EACH_IN_RING (slot, world, first) {
        if (!filter_admits(world, filter, slot))
            continue;
        if (filter->has_more || (filter->barred && has_declared_sides(world)))
            return first_by_terms(world, filter, origin, first);
        if (filter->barred) {
            const tw_name own = (tw_name)world_attribute(world, origin, ATTR_SIDE);
            const tw_name side = world_label(world, slot, ATTR_SIDE);
            const tw_relation relation = !own || !side ? TW_NEUTRAL
                                         : own == side ? TW_ALLIED
                                                       : TW_HOSTILE;
            if (filter->barred >> relation & 1)
                continue;
        }
        return handle_at(world, slot);
    }
    return 0;
}
