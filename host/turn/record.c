#include "turn/record.h"

enum { LONGEST_CHAIN = 12, LONGEST_CYCLE = 8, FEW_ITEMS = 1 << 12, MOST_ROOM_KEPT = 1 << 17 };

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

void record_clear(Record *record) {
    Record rest = take_rest(record);
    record_free(&rest);
    if (GREATER(record->changes.capacity, record->steps.capacity) > MOST_ROOM_KEPT)
        record_free(record);
}

/* Returns an array's items in a block of just their size, and leaves the array room for as many.
 * Few items are copied, since shrinking a block for each command would fragment the heap. */
static void *take_items(void **items, size_t *capacity, size_t count, size_t size) {
    if (count < FEW_ITEMS)
        return count ? memcpy(mem_resize(NULL, count, size), *items, count * size) : NULL;
    void *taken = mem_resize(*items, count, size);
    *capacity = LESSER(count, MOST_ROOM_KEPT);
    *items = mem_resize(NULL, *capacity, size);
    return taken;
}

Record record_take(Record *record) {
    const size_t changes = record->changes.count;
    const size_t steps = record->steps.count;
    Record taken = take_rest(record);
    taken.changes = (Changes){take_items((void **)&record->changes.items, &record->changes.capacity,
                                         changes, sizeof(Change)),
                              changes, changes};
    taken.steps = (Actions){
        take_items((void **)&record->steps.items, &record->steps.capacity, steps, sizeof(Action)),
        steps, steps};
    return taken;
}

void record_mark_held(const Record *record, Pool *pool) {
    const Actions *lists[] = {&record->steps, &record->queue.taken, &record->queue.front,
                              &record->queue.back};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        pool_mark(pool, lists[i]->items, lists[i]->count * sizeof(Action));
    pool_mark(pool, record->changes.items, record->changes.count * sizeof(Change));
    names_mark(&pool->names, record->cues.items, record->cues.count * sizeof(Cue));
    names_mark(&pool->names, record->messages.items, record->messages.count * sizeof(Message));
    pool_mark(pool, record->amendments.items, record->amendments.count * sizeof(Amendment));
}

static bool same_sort(const Action *a, const Action *b) {
    return a->op == b->op && a->type == b->type && a->extra == b->extra;
}

void record_print_chain(Text *out, const World *world, const Record *record, uint32_t step,
                        const char *separator) {
    CLEANUP(vec_free) VEC(const Action *) chain = {0};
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
}
