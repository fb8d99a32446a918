/* The values too large for a field: names and lists. One pool serves the process.
 *
 * A list is a buffer and a length, and what lies within a length never changes. So a part's bytes
 * are its whole value, which the journal, the record and kinds copy like any other, while a push
 * onto the longest list of a buffer extends it in place. */
#ifndef HOST_WORLD_POOL_H
#define HOST_WORLD_POOL_H

#include "base/names.h"

#include <turnwise/schema.h>

/* Added to a buffer's index, so that ordinary numbers are seldom taken for lists. */
#define LIST_TAG 0xb0000000U

typedef struct ListBuffer {
    VEC(tw_value) items;
    VEC(uint64_t) hashes; /* of each prefix, as far as anyone has asked */
    bool hashed_as_names;
    bool used, marked;
} ListBuffer;

typedef struct Pool {
    Names names;
    VEC(ListBuffer) buffers;
    VEC(uint32_t) spare;
    size_t growth;  /* bytes since the last sweep */
    size_t scanned; /* bytes that this collection has looked at */
    size_t cost;    /* and that the last one did */
    /* Optional. Is given a world's largest arrays. Objects are reached in no order, so with small
     * pages each visit would cost a walk of the page tables. */
    void (*prefer_huge_pages)(void *array, size_t size);
} Pool;

void pool_init(Pool *pool);
void pool_free(Pool *pool);

static inline ListBuffer *list_buffer(const Pool *pool, tw_list list) {
    uint32_t index = list.id - LIST_TAG;
    if (index >= pool->buffers.count)
        return NULL;
    ListBuffer *buffer = &pool->buffers.items[index];
    return buffer->used && list.count <= buffer->items.count ? buffer : NULL;
}

/* A list's items; null if it is empty or no list of this pool. Valid until the next splice. */
static inline const tw_value *list_items(const Pool *pool, tw_list list) {
    const ListBuffer *buffer = list.count ? list_buffer(pool, list) : NULL;
    return buffer ? buffer->items.items : NULL;
}

tw_list list_splice(Pool *pool, tw_list list, uint32_t index, uint32_t drop, const tw_value *items,
                    uint32_t count);
tw_list list_push(Pool *pool, tw_list list, tw_value item);
/* Inserts an item of `model` after the nearest one before it there that the list has, or else
 * first. */
tw_list list_insert_as_in(Pool *pool, tw_list list, tw_list model, uint32_t index);

/* The item's index, or -1. */
static inline int64_t list_find(const Pool *pool, tw_list list, tw_value item) {
    const tw_value *items = list_items(pool, list);
    for (uint32_t i = 0; items && i < list.count; i++)
        if (items[i] == item)
            return i;
    return -1;
}

static inline bool type_is_name(tw_type type) { return type == TW_NAME || type == TW_TEXT; }

uint64_t list_hash(Pool *pool, tw_list list, tw_type item_type);

/* What stands for a value in the state hash: never the number of a name or of a list. */
static inline uint64_t value_hash(Pool *pool, tw_type type, tw_type item_type, tw_value value) {
    if (type == TW_LIST)
        return list_hash(pool, tw_to_list(value), item_type);
    return type_is_name(type) ? names_entry(&pool->names, (tw_name)value)->hash : (uint64_t)value;
}

/* Collecting lists: when it is due, mark all memory that may hold one, then sweep. Marking takes
 * anything that looks like a list for one, so it needs no schema. After
 * names_begin_collection, the same calls collect text as well. */
bool pool_collection_due(const Pool *pool);
void pool_mark(Pool *pool, const void *bytes, size_t size);
void pool_sweep(Pool *pool);

#endif
