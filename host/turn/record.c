#include "turn/record.h"

enum { LONGEST_CHAIN = 12, LONGEST_CYCLE = 8, MOST_ROOM_KEPT = 1 << 16 };

void record_free(Record *record) {
    EACH (message, record->messages)
        free(message->text);
    free(record->command);
    free(record->changes.items);
    free(record->steps.items);
    free(record->cues.items);
    free(record->messages.items);
    free(record->amendments.items);
    queue_delta_free(&record->queue);
    *record = (Record){0};
}

/* Everything but the steps and the changes, which are most of a record. */
static Record take_rest(Record *record) {
    Record rest = *record;
    rest.changes = (Changes){0};
    rest.steps = (Actions){0};
    *record = (Record){.changes = {record->changes.items, 0, record->changes.capacity},
                       .steps = {record->steps.items, 0, record->steps.capacity}};
    return rest;
}

static bool is_huge(const Record *record) {
    return record->changes.capacity + record->steps.capacity > 2 * (size_t)MOST_ROOM_KEPT;
}

void record_clear(Record *record) {
    Record rest = take_rest(record);
    record_free(&rest);
    if (is_huge(record))
        record_free(record);
}

static void *copy_of(const void *items, size_t count, size_t size) {
    return count ? memcpy(mem_resize(NULL, count, size), items, count * size) : NULL;
}

Record record_take(Record *record) {
    const Record whole = *record;
    if (is_huge(record)) {
        *record = (Record){0};
        return whole;
    }
    Record taken = take_rest(record);
    taken.changes = (Changes){copy_of(whole.changes.items, whole.changes.count, sizeof(Change)),
                              whole.changes.count, whole.changes.count};
    taken.steps = (Actions){copy_of(whole.steps.items, whole.steps.count, sizeof(Action)),
                            whole.steps.count, whole.steps.count};
    return taken;
}

void record_mark_lists(const Record *record, Pool *pool) {
    const Actions *lists[] = {&record->steps, &record->queue.taken, &record->queue.front,
                              &record->queue.back};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        pool_mark(pool, lists[i]->items, lists[i]->count * sizeof(Action));
    pool_mark(pool, record->changes.items, record->changes.count * sizeof(Change));
}

static bool same_sort(const Action *a, const Action *b) {
    return a->op == b->op && a->type == b->type && a->extra == b->extra;
}

void record_print_chain(Text *out, const World *world, const Record *record, uint32_t step,
                        const char *separator) {
    VEC(const Action *) chain = {0};
    for (; step; step = record->steps.items[step - 1].parent)
        VEC_PUSH(chain, &record->steps.items[step - 1]);
    size_t shown = 0;
    for (size_t i = 0; i < chain.count;) {
        size_t cycle = 1;
        size_t repeated = 0; /* how many steps after the cycle's first turn go on repeating it */
        for (size_t length = 1; length <= LONGEST_CYCLE && !repeated; length++) {
            size_t run = 0;
            while (i + length + run < chain.count &&
                   same_sort(chain.items[i + run], chain.items[i + length + run]))
                run++;
            if (run >= 2 * length) {
                cycle = length;
                repeated = run;
            }
        }
        for (size_t k = 0; k < cycle; k++) {
            text_add(out, shown++ ? separator : "");
            action_print(out, world, chain.items[i + k]);
        }
        if (repeated)
            text_format(out, " (and so on, %zu more)", repeated);
        i += cycle + repeated;
        if (shown >= LONGEST_CHAIN && i + 1 < chain.count) {
            text_format(out, "%s(%zu more)", separator, chain.count - 1 - i);
            i = chain.count - 1;
        }
    }
    VEC_FREE(chain);
}
