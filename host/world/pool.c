#include "world/pool.h"

#include "base/hash.h"

enum { LEAST_GROWTH = 1 << 20, SHORT_LIST = 4 };

void pool_init(Pool *pool) {
    *pool = (Pool){0};
    names_init(&pool->names);
    /* The first names are those whose numbers the ABI fixes: TW_AT and its like. */
    static const char *const attributes[] = {"object.at",     "object.inside", "object.kind",
                                             "object.name",   "object.side",   "object.seat",
                                             "object.facing", "object.visual", "object.size"};
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        names_intern(&pool->names, attributes[i]);
}

static void release(ListBuffer *buffer) {
    free(buffer->items.items);
    free(buffer->hashes.items);
    *buffer = (ListBuffer){0};
}

/* A short list keeps its memory for the next. */
static void recycle(ListBuffer *buffer) {
    if (buffer->items.capacity > SHORT_LIST)
        release(buffer);
    buffer->items.count = buffer->hashes.count = 0;
    buffer->used = false;
}

void pool_free(Pool *pool) {
    EACH (buffer, pool->buffers)
        release(buffer);
    VEC_FREE(pool->buffers);
    VEC_FREE(pool->spare);
    names_free(&pool->names);
}

static inline void extend(Pool *pool, tw_list *list, const tw_value *items, uint32_t count) {
    ListBuffer *buffer = &pool->buffers.items[list->id - LIST_TAG];
    VEC_RESERVE(buffer->items, buffer->items.count + count);
    for (uint32_t i = 0; i < count; i++)
        buffer->items.items[buffer->items.count++] = items[i];
    list->count += count;
    pool->growth += count * sizeof *items;
}

static tw_list new_list(Pool *pool) {
    uint32_t index =
        pool->spare.count ? pool->spare.items[--pool->spare.count] : (uint32_t)pool->buffers.count;
    VEC_REACH(pool->buffers, index);
    pool->buffers.items[index].used = true;
    pool->growth += sizeof(ListBuffer);
    return (tw_list){0, LIST_TAG + index};
}

tw_list list_splice(Pool *pool, tw_list list, uint32_t index, uint32_t drop, const tw_value *items,
                    uint32_t count) {
    const tw_value *old = list_items(pool, list);
    uint32_t after = old ? list.count - index - drop : 0;
    if (!old)
        index = 0;
    if (!after && !count)
        return index ? (tw_list){index, list.id} : (tw_list){0};
    tw_list result = {index, list.id};
    if (!index || after || list_buffer(pool, list)->items.count != index) {
        result = new_list(pool);
        extend(pool, &result, old, index);
    }
    extend(pool, &result, items, count);
    if (after)
        extend(pool, &result, old + index + drop, after);
    return result;
}

tw_list list_push(Pool *pool, tw_list list, tw_value item) {
    return list_splice(pool, list, list.count, 0, &item, 1);
}

tw_list list_insert_as_in(Pool *pool, tw_list list, tw_list model, uint32_t index) {
    const tw_value item = list_items(pool, model)[index];
    int64_t place = -1;
    while (place < 0 && index-- > 0)
        place = list_find(pool, list, list_items(pool, model)[index]);
    return list_splice(pool, list, (uint32_t)(place + 1), 0, &item, 1);
}

uint64_t list_hash(Pool *pool, tw_list list, tw_type item_type) {
    ListBuffer *buffer = list.count ? list_buffer(pool, list) : NULL;
    if (!buffer)
        return 0;
    if (buffer->hashed_as_names != type_is_name(item_type))
        buffer->hashes.count = 0;
    buffer->hashed_as_names = type_is_name(item_type);
    for (size_t i = buffer->hashes.count; i < list.count; i++) {
        uint64_t before = i ? buffer->hashes.items[i - 1] : 0;
        uint64_t item = value_hash(pool, item_type, TW_NO_TYPE, buffer->items.items[i]);
        VEC_PUSH(buffer->hashes, hash_pair(i, before, item));
    }
    return buffer->hashes.items[list.count - 1];
}

bool pool_collection_due(const Pool *pool) { return pool->growth > LEAST_GROWTH + pool->cost; }

void pool_mark(Pool *pool, const void *bytes, size_t size) {
    pool->scanned += size;
    names_mark(&pool->names, bytes, size);
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        tw_list list = {0};
        memcpy(&list.id, (const char *)bytes + at, sizeof list.id);
        ListBuffer *buffer = list_buffer(pool, list);
        if (buffer && !buffer->marked) {
            buffer->marked = true;
            /* An action's long arguments are kept as a list, and may hold lists themselves. */
            pool_mark(pool, buffer->items.items, buffer->items.count * sizeof(tw_value));
        }
    }
}

void pool_sweep(Pool *pool) {
    EACH (buffer, pool->buffers) {
        if (buffer->used && !buffer->marked) {
            recycle(buffer);
            VEC_PUSH(pool->spare, (uint32_t)(buffer - pool->buffers.items));
        }
        buffer->marked = false;
    }
    names_sweep(&pool->names);
    pool->cost = pool->scanned;
    pool->growth = pool->scanned = 0;
}
