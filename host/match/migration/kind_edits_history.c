/* Carrying edits of kinds into the undo history.
 *
 * A record leads from one state to the next. If B is what following would change in the first of
 * them and A what it would in the second, then B backwards, the record, and A lead from the one to
 * the other once both have followed. Those are merged into the record, so that it does not grow
 * with each edit. Objects that the record does not touch follow alike in both, and are left out. */
#include "match/migration/kind_edits.h"
#include "world/difference.h"
#include "world/journal.h"

/* The op of a change in the record that is to go. */
enum { CHANGE_DROPPED = UINT8_MAX };

typedef enum Place { AT_START, IN_RECORD, AT_END } Place;

/* A change to a fact: one part, field or mark of ownership of one object. */
typedef struct Entry {
    Change change;
    tw_name part; /* that it is of, if it is of a stored one */
    Place place;
    size_t position; /* in its place */
} Entry;

typedef struct Rewriter {
    const KindEdits *edits;
    const Catalog *catalog;
    Objects touched;
    Changes before, after; /* what following changes, on either side of the record */
    VEC(Entry) entries;
    Changes front, back; /* what is to go round the record's own changes */
} Rewriter;

static bool is_of_object(const Change *change) {
    return change->op <= CHANGE_FIELD || change->op == CHANGE_OWNED;
}

static int by_handle(const void *a, const void *b) {
    return COMPARE(*(const tw_object *)a, *(const tw_object *)b);
}

static void try_following(Rewriter *r, World *world, Changes *changes) {
    const size_t mark = world->journal.count;
    changes->count = 0;
    EACH (object, r->touched)
        if (object == r->touched.items || *object != object[-1])
            follow_kind(world, r->edits, *object);
    journal_changes(world, mark, changes);
    world_rollback(world, mark);
}

static void add_entry(Rewriter *r, Change change, Place place, size_t position) {
    tw_name part = change.op == CHANGE_PART ? change.id : 0;
    if (change.op == CHANGE_FIELD && change.id >= ATTR_END)
        part = field_path(r->catalog, change.id)->part->decl.id;
    if (is_of_object(&change) && change.op != CHANGE_LIFE)
        VEC_PUSH(r->entries, (Entry){change, part, place, position});
}

static int compare_parts(const Entry *a, const Entry *b) {
    const int order = COMPARE(a->change.object, b->change.object);
    return order ? order : COMPARE(a->part, b->part);
}

/* A part's coming or going sorts before its fields. */
static int compare_facts(const Entry *a, const Entry *b) {
    int order = compare_parts(a, b);
    order = order ? order : COMPARE(a->change.op, b->change.op);
    order = order ? order : COMPARE(a->change.id, b->change.id);
    return order ? order : COMPARE(a->change.index, b->change.index);
}

static int by_fact(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    int order = compare_facts(a, b);
    order = order ? order : COMPARE(a->place, b->place);
    return order ? order : COMPARE(a->position, b->position);
}

/* Puts one change in place of all those to a fact. What only takes away goes first, while the
 * object is sure to have it, and the rest last. */
static void collapse(Rewriter *r, Record *record, const Entry *first, const Entry *last) {
    for (const Entry *each = first; each <= last; each++)
        if (each->place == IN_RECORD)
            record->changes.items[each->position].op = CHANGE_DROPPED;
    Change net = first->change;
    if (!change_merge(r->catalog, &net, &last->change))
        return;
    const bool only_at_start = net.presence == FIELD_STAYS && last->place == AT_START;
    if (net.op == CHANGE_FIELD ? net.presence == FIELD_LEAVES || only_at_start : !net.after)
        VEC_PUSH(r->front, net);
    else
        VEC_PUSH(r->back, net);
}

/* Where the record has its own changes to a value, they stay in their steps: only the first one's
 * old value and the last one's new value are replaced. */
static void merge_fact(Rewriter *r, Record *record, const Entry *first, const Entry *last,
                       bool part_moves) {
    const Entry *own_first = first;
    const Entry *own_last = last;
    while (own_first < last && own_first->place != IN_RECORD)
        own_first++;
    while (own_last > first && own_last->place != IN_RECORD)
        own_last--;
    if (part_moves || own_first->place != IN_RECORD || first->change.op == CHANGE_OWNED) {
        collapse(r, record, first, last);
    } else {
        record->changes.items[own_first->position].before = first->change.before;
        record->changes.items[own_last->position].after = last->change.after;
    }
}

static void merge_entries(Rewriter *r, Record *record) {
    const Entry *end = r->entries.items + r->entries.count;
    bool part_moves = false; /* following adds or removes the part that this fact is of */
    for (const Entry *first = r->entries.items, *last; first < end; first = last + 1) {
        for (last = first; last + 1 < end && !compare_facts(first, last + 1);)
            last++;
        const bool followed = first->place != IN_RECORD || last->place != IN_RECORD;
        if (first == r->entries.items || compare_parts(first, first - 1))
            part_moves = first->change.op == CHANGE_PART && followed;
        if (followed || part_moves)
            merge_fact(r, record, first, last, part_moves);
    }
}

static void merge(Rewriter *r, Record *record) {
    r->entries.count = r->front.count = r->back.count = 0;
    for (size_t i = 0; i < r->before.count; i++)
        add_entry(r, change_inverse(r->before.items[r->before.count - 1 - i]), AT_START, i);
    for (size_t i = 0; i < record->changes.count; i++)
        add_entry(r, record->changes.items[i], IN_RECORD, i);
    for (size_t i = 0; i < r->after.count; i++)
        add_entry(r, r->after.items[i], AT_END, i);
    VEC_SORT(r->entries, by_fact);
    merge_entries(r, record);

    const size_t room = r->front.count + record->changes.count + r->back.count;
    Changes merged = {mem_resize(NULL, room, sizeof(Change)), 0, room};
    for (size_t i = r->front.count; i-- > 0;)
        VEC_PUSH(merged, r->front.items[i]);
    EACH (change, record->changes)
        if (change->op != CHANGE_DROPPED)
            VEC_PUSH(merged, *change);
    VEC_APPEND_IN(NULL, merged, r->back);
    VEC_FREE(record->changes);
    record->changes = merged;
}

static void rewrite(void *data, World *world, Record *record, bool undo) {
    Rewriter *r = data;
    r->touched.count = 0;
    EACH (change, record->changes)
        if (is_of_object(change))
            VEC_PUSH(r->touched, change->object);
    VEC_SORT(r->touched, by_handle);
    try_following(r, world, undo ? &r->after : &r->before);
    record_apply(world, record, undo);
    try_following(r, world, undo ? &r->before : &r->after);
    if (r->before.count || r->after.count)
        merge(r, record);
}

void follow_kinds_in_history(State *state, const KindEdits *edits) {
    Rewriter r = {.edits = edits, .catalog = state->catalog};
    history_walk(state_history(state), &state->engine, rewrite, &r);
    void *arrays[] = {r.touched.items, r.before.items, r.after.items,
                      r.entries.items, r.front.items,  r.back.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}
