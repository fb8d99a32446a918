#include "base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

#ifdef TURNWISE_FUZZING
/* Each piece of an arena has a block of just its size, so that ASan sees where it ends. */
enum { BLOCK_SIZE = 0, GRAIN = 1 };
#elif defined(TURNWISE_SANITIZED)
/* ASan is slow to reuse a block, and each fresh page costs a fault. */
enum { BLOCK_SIZE = 2048, GRAIN = alignof(max_align_t) };
#else
enum { BLOCK_SIZE = 32 * 1024, GRAIN = alignof(max_align_t) };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t size;
    size_t previous_used;
    size_t total; /* of its size and those of all before it */
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

void *mem_zeroed(size_t count, size_t size) {
    void *block = calloc(GREATER(count, 1), GREATER(size, 1));
    if (!block)
        out_of_memory();
    return block;
}

void *mem_resize(void *block, size_t count, size_t size) {
    void *moved = reallocarray(block, GREATER(count, 1), GREATER(size, 1));
    if (!moved)
        out_of_memory();
    return moved;
}

char *mem_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(mem_resize(NULL, size, 1), text, size);
}

size_t arena_size(const Arena *arena) { return arena->block ? arena->block->total : 0; }

NOT_INLINE static void add_block(Arena *arena, size_t least) {
    size_t room = GREATER(least, (size_t)BLOCK_SIZE);
    ArenaBlock *block = mem_resize(NULL, 1, sizeof *block + room);
    block->previous = arena->block;
    block->size = room;
    block->previous_used = arena->used;
    block->total = arena_size(arena) + room;
    *arena = (Arena){block, 0};
}

/* Only the padding after the bytes is zeroed, for arena_visit. */
static inline void *reserve(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size = (size + GRAIN - 1) & ~(size_t)(GRAIN - 1);
    if (UNLIKELY(!arena->block || size > arena->block->size - arena->used))
        add_block(arena, size);
    unsigned char *bytes = arena->block->bytes + arena->used;
    arena->used += size;
    if (size)
        memset(bytes + size - GRAIN, 0, GRAIN);
    return bytes;
}

void *arena_alloc(Arena *arena, size_t size) { return memset(reserve(arena, size), 0, size); }

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = reserve(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_slice(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_string(Arena *arena, const char *text) {
    return text ? arena_slice(arena, text, strlen(text)) : NULL;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = arena_alloc(arena, size);
    va_start(args, format);
    vsnprintf(text, size, format, args);
    va_end(args);
    return text;
}

void arena_rewind(Arena *arena, Arena mark) {
    while (arena->block != mark.block) {
        ArenaBlock *block = arena->block;
        arena->block = block->previous;
        free(block);
    }
    arena->used = mark.used;
}

void arena_free(Arena *arena) { arena_rewind(arena, (Arena){0}); }

void arena_visit(const Arena *arena, void (*visit)(void *data, const void *bytes, size_t size),
                 void *data) {
    size_t used = arena->used;
    for (const ArenaBlock *block = arena->block; block; block = block->previous) {
        visit(data, block->bytes, used);
        used = block->previous_used;
    }
}

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t size) {
    size_t old = *capacity;
    *capacity = GREATER(GREATER(needed, old * 2), 4);
    if (!arena)
        return mem_resize(items, *capacity, size);
    void *moved = arena_alloc(arena, *capacity * size);
    return old ? memcpy(moved, items, old * size) : moved;
}

void vec_free(void *vec) {
    void *items;
    memcpy(&items, vec, sizeof items);
    free(items);
}
