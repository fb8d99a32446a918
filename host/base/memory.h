/* Allocation, growing arrays and arenas.
 * Running out of memory ends the process with a message, so no caller checks for null. */
#ifndef HOST_BASE_MEMORY_H
#define HOST_BASE_MEMORY_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(x) __builtin_expect(!!(x), 1)
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#define ALWAYS_INLINE __attribute__((always_inline)) inline
#define NOT_INLINE __attribute__((noinline)) /* keeps a rare path out of a hot one */
#define RARE __attribute__((cold))
#define NEVER_NULL __attribute__((returns_nonnull))
/* Before a local variable: the function is called with its address, however its scope is left. */
#define CLEANUP(function) __attribute__((cleanup(function)))

/* exhaustion.c. The one way in which a process ends when an allocation fails, be it the host's or a
 * library's. Whatever was committed is in the save by then, as it is after a kill. */
_Noreturn void out_of_memory(void);
/* Lets a child process choose a status by which its parent can tell this ending from others. */
void out_of_memory_exits_with(int status);
void *unless_exhausted(void *result);
/* A library call that gives null for many causes. It returns only if memory is not the cause. */
#define UNLESS_EXHAUSTED(call) (errno = 0, unless_exhausted(call))

NEVER_NULL void *mem_zeroed(size_t count, size_t size);
NEVER_NULL void *mem_resize(void *block, size_t count, size_t size);
NEVER_NULL char *mem_string(const char *text);

/* Memory that is freed all at once, or back to a mark. Zeroed is empty. */
typedef struct Arena {
    struct ArenaBlock *block;
    size_t used;
} Arena;

size_t arena_size(const Arena *arena); /* the bytes that it has taken from the heap */
NEVER_NULL void *arena_alloc(Arena *arena, size_t size); /* zeroed, aligned for anything */
NEVER_NULL void *arena_copy(Arena *arena, const void *bytes, size_t size);
NEVER_NULL char *arena_slice(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text); /* null stays null */
NEVER_NULL PRINTF(2, 3) char *arena_format(Arena *arena, const char *format, ...);
void arena_rewind(Arena *arena, Arena mark); /* a mark is a copy of the arena */
void arena_free(Arena *arena);
/* Calls `visit` on each stretch of memory that the arena has handed out. */
void arena_visit(const Arena *arena, void (*visit)(void *data, const void *bytes, size_t size),
                 void *data);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))

/* A growing array; zeroed is empty. It lives on the heap, or with the _IN macros in an arena. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

NEVER_NULL void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t size);
void vec_free(void *vec); /* for CLEANUP, of any VEC on the heap */

#define VEC_RESERVE_IN(arena, vec, needed)                                                         \
    (UNLIKELY((needed) > (vec).capacity)                                                           \
         ? (void)((vec).items =                                                                    \
                      vec_grow(arena, (vec).items, &(vec).capacity, needed, sizeof *(vec).items))  \
         : (void)0)

/* The item must not be read from the same array, which may move first. */
#define VEC_PUSH_IN(arena, vec, ...)                                                               \
    __extension__({                                                                                \
        const size_t end_ = (vec).count;                                                           \
        if (UNLIKELY(end_ >= (vec).capacity))                                                      \
            (vec).items =                                                                          \
                vec_grow(arena, (vec).items, &(vec).capacity, end_ + 1, sizeof *(vec).items);      \
        (vec).items[end_] = (__VA_ARGS__);                                                         \
        (void)((vec).count = end_ + 1);                                                            \
    })

/* Makes `index` valid; new items are zeroed. */
#define VEC_REACH_IN(arena, vec, index)                                                            \
    (UNLIKELY((index) >= (vec).count)                                                              \
         ? (VEC_RESERVE_IN(arena, vec, (size_t)(index) + 1),                                       \
            memset((vec).items + (vec).count, 0,                                                   \
                   ((size_t)(index) + 1 - (vec).count) * sizeof *(vec).items),                     \
            (void)((vec).count = (size_t)(index) + 1))                                             \
         : (void)0)

/* Adds all the items of another array. */
#define VEC_APPEND_IN(arena, vec, more)                                                            \
    do {                                                                                           \
        EACH (item_, more)                                                                         \
            VEC_PUSH_IN(arena, vec, *item_);                                                       \
    } while (0)

#define VEC_RESERVE(vec, needed) VEC_RESERVE_IN(NULL, vec, needed)
#define VEC_PUSH(vec, ...) VEC_PUSH_IN(NULL, vec, __VA_ARGS__)
#define VEC_REACH(vec, index) VEC_REACH_IN(NULL, vec, index)
#define VEC_FREE(vec) (free((vec).items), (void)memset(&(vec), 0, sizeof(vec)))
#define VEC_SORT(vec, compare)                                                                     \
    ((vec).count > 1 ? qsort((vec).items, (vec).count, sizeof *(vec).items, compare) : (void)0)

/* Points `item` at each item in turn. The array must not grow meanwhile. */
#define EACH(item, vec)                                                                            \
    for (__typeof__ (&*(vec).items)(item) = (vec).items;                                           \
         (item) && (item) < (vec).items + (vec).count; (item)++)

/* Keeps, in order, the items for which the condition holds, with `item` pointing at each. */
#define VEC_KEEP(item, vec, ...)                                                                   \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        EACH (item, vec)                                                                           \
            if (__VA_ARGS__)                                                                       \
                (vec).items[kept_++] = *(item);                                                    \
        (vec).count = kept_;                                                                       \
    } while (0)

/* For qsort: -1, 0 or 1. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#endif
