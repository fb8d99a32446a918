#include "turn/queue.h"

/* The hash is the sum of each action's times BASE to the power of its place, so either end can
 * change without a look at the rest. */
#define BASE 0x9e3779b97f4a7c15U
#define BASE_INVERSE 0xf1de83e19937733dU
_Static_assert(BASE *BASE_INVERSE == 1, "modulo 2 to the 64");

static uint64_t base_power(size_t exponent) {
    uint64_t power = 1;
    for (uint64_t square = BASE; exponent; exponent /= 2, square *= square)
        power *= exponent % 2 ? square : 1;
    return power;
}

void queue_grow(Queue *queue) {
    size_t capacity = GREATER(queue->capacity * 2, 16);
    Action *ring = mem_zeroed(capacity, sizeof *ring);
    for (size_t i = 0; i < queue_count(queue); i++)
        ring[(queue->head + i) & (capacity - 1)] = *queue_at(queue, i);
    VEC_PUSH(queue->outgrown, queue->ring);
    queue->ring = ring;
    queue->capacity = capacity;
}

void queue_keep_taken(Queue *queue) {
    VEC_PUSH(queue->taken, *queue_at(queue, 0));
    queue->oldest++;
    queue->old_count--;
}

static void free_outgrown(Queue *queue) {
    while (queue->outgrown.count)
        free(queue->outgrown.items[--queue->outgrown.count]);
}

void queue_rollback(Queue *queue, const QueueMark *mark) {
    free_outgrown(queue);
    queue->head = mark->head;
    queue->tail = mark->tail;
    for (size_t i = mark->taken; i < queue->taken.count; i++)
        *queue_at(queue, i - mark->taken) = queue->taken.items[i];
    queue->taken.count = mark->taken;
    queue->oldest = mark->oldest;
    queue->old_count = mark->old_count;
}

void queue_commit(Queue *queue, const Catalog *catalog, const QueueMark *mark, QueueDelta *delta) {
    size_t front = queue->old_count ? queue->oldest - queue->head : 0;
    VEC_APPEND_IN(NULL, delta->taken, queue->taken);
    for (size_t i = 0; i < front; i++)
        VEC_PUSH(delta->front, *queue_at(queue, i));
    for (size_t i = front + queue->old_count; i < queue_count(queue); i++)
        VEC_PUSH(delta->back, *queue_at(queue, i));
    /* A parent is a step of this command's record, and would mean another in the next one's. */
    EACH (action, delta->front)
        action->parent = 0;
    EACH (action, delta->back)
        action->parent = 0;
    queue_rollback(queue, mark);
    queue_apply(queue, catalog, delta, false);
}

void queue_apply(Queue *queue, const Catalog *catalog, const QueueDelta *delta, bool undo) {
    const Actions *leaving = undo ? &delta->front : &delta->taken;
    const Actions *arriving = undo ? &delta->taken : &delta->front;
    for (size_t i = 0; undo && i < delta->back.count && queue_count(queue); i++) {
        size_t place = queue_count(queue) - 1;
        queue->hash -= action_hash(catalog, queue_at(queue, place)) * base_power(place);
        queue->tail--;
    }
    for (size_t i = 0; i < leaving->count && queue_count(queue); i++)
        queue->hash = (queue->hash - action_hash(catalog, queue_pop(queue))) * BASE_INVERSE;
    for (size_t i = arriving->count; i-- > 0;) {
        *queue_push_front(queue) = arriving->items[i];
        queue->hash = queue->hash * BASE + action_hash(catalog, &arriving->items[i]);
    }
    for (size_t i = 0; !undo && i < delta->back.count; i++) {
        queue->hash += action_hash(catalog, &delta->back.items[i]) * base_power(queue_count(queue));
        *queue_push_back(queue) = delta->back.items[i];
    }
}

uint64_t queue_hash(const Queue *queue, const Catalog *catalog) {
    uint64_t hash = 0;
    for (size_t i = queue_count(queue); i-- > 0;)
        hash = hash * BASE + action_hash(catalog, queue_at(queue, i));
    return hash;
}

void queue_delta_free(QueueDelta *delta) {
    VEC_FREE(delta->taken);
    VEC_FREE(delta->front);
    VEC_FREE(delta->back);
}

void queue_free(Queue *queue) {
    free_outgrown(queue);
    free(queue->outgrown.items);
    free(queue->ring);
    free(queue->taken.items);
    *queue = (Queue){0};
}
