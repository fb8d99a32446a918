/* The waiting actions: a ring that is pushed at both ends and popped at the front.
 *
 * Since a mark, whatever is new sits at the two ends, and what was there before is popped in order.
 * So keeping those popped is enough to roll back, whatever the queue holds. */
#ifndef HOST_TURN_QUEUE_H
#define HOST_TURN_QUEUE_H

#include "turn/action.h"

/* Zeroed is empty. Positions only ever count up or down, and wrap. */
typedef struct Queue {
    Action *ring;
    size_t capacity; /* a power of two */
    size_t head, tail;
    size_t oldest, old_count; /* what is left of the actions from before the mark */
    Actions taken;            /* and those of them that were popped */
    VEC(Action *) outgrown;   /* rings that the running action may still be in */
    uint64_t hash;            /* as of the last queue_commit or queue_apply */
} Queue;

typedef struct QueueMark {
    size_t head, tail, oldest, old_count, taken;
} QueueMark;

/* What a command did to the queue. */
typedef struct QueueDelta {
    Actions taken, front, back;
} QueueDelta;

static inline size_t queue_count(const Queue *queue) { return queue->tail - queue->head; }

static inline Action *queue_at(const Queue *queue, size_t index) {
    return &queue->ring[(queue->head + index) & (queue->capacity - 1)];
}

/* The first actions, as far as they lie side by side; returns their end. Pushes at the back, even
 * those that make the ring grow, leave them readable. */
static inline const Action *queue_stretch(const Queue *queue, const Action **first) {
    *first = queue_at(queue, 0);
    return *first + LESSER(queue_count(queue), (size_t)(queue->ring + queue->capacity - *first));
}

void queue_grow(Queue *queue);
void queue_keep_taken(Queue *queue);

/* One place is kept free, so that the action popped last can run where it lies. */
static inline bool queue_is_full(const Queue *queue) {
    return queue_count(queue) + 1 >= queue->capacity;
}

/* A pushed place is valid until the next push; a popped one until the next push at the front. */
static inline Action *queue_push_back(Queue *queue) {
    if (UNLIKELY(queue_is_full(queue)))
        queue_grow(queue);
    return &queue->ring[queue->tail++ & (queue->capacity - 1)];
}

static inline Action *queue_push_front(Queue *queue) {
    if (UNLIKELY(queue_is_full(queue)))
        queue_grow(queue);
    return &queue->ring[--queue->head & (queue->capacity - 1)];
}

static inline Action *queue_pop(Queue *queue) {
    if (UNLIKELY(queue->old_count && queue->head == queue->oldest))
        queue_keep_taken(queue);
    return &queue->ring[queue->head++ & (queue->capacity - 1)];
}

/* Marks nest. An inner one must be rolled back; the outermost may be committed instead. */
static inline QueueMark queue_mark(Queue *queue) {
    const QueueMark mark = {queue->head, queue->tail, queue->oldest, queue->old_count,
                            queue->taken.count};
    queue->oldest = queue->head;
    queue->old_count = queue_count(queue);
    return mark;
}

void queue_rollback(Queue *queue, const QueueMark *mark);
void queue_commit(Queue *queue, const Catalog *catalog, const QueueMark *mark, QueueDelta *delta);

/* Outside any mark: does or undoes what a command did. */
void queue_apply(Queue *queue, const Catalog *catalog, const QueueDelta *delta, bool undo);
uint64_t queue_hash(const Queue *queue, const Catalog *catalog); /* from nothing */
void queue_delta_free(QueueDelta *delta);
void queue_free(Queue *queue);

static inline bool queue_has_only_turns(const Queue *queue) {
    for (size_t i = 0; i < queue_count(queue); i++)
        if (queue_at(queue, i)->op != ACT_TURN)
            return false;
    return true;
}

#endif
