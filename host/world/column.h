/* The storage of one part: a bitset of who has it, and rows in pages of 256 slots.
 *
 * A page starts sparse, with a row only for slots that have had the part, and becomes a plain array
 * once it is crowded. Only column_compact moves a row: removing the part, or adding it again, does
 * not. That is what keeps the pointer from tw_edit valid for a whole callback. */
#ifndef HOST_WORLD_COLUMN_H
#define HOST_WORLD_COLUMN_H

#include "world/bitset.h"
#include "world/part.h"

enum { PAGE_SLOTS = 256, CHUNK_ROWS = 16 };

typedef struct SparseEntry {
    uint32_t key; /* the slot plus 1; 0 in an empty entry */
    uint32_t row;
} SparseEntry;

/* The rows of all the sparse pages, in a hash table by slot. */
typedef struct Sparse {
    SparseEntry *table;
    uint32_t capacity; /* 0, or a power of two */
    uint32_t count;
    uint32_t stale; /* an upper bound on the entries that are no longer needed */
    VEC(uint8_t *) chunks;
    VEC(uint32_t) spare_rows;
} Sparse;

typedef struct Column {
    const Part *part;
    tw_name id;    /* the part's */
    uint32_t size; /* of a row; 0 for a label */
    uint32_t bit;  /* its place among the world's columns */
    bool watched;
    bool needs_compaction; /* column_compact has work */
    VEC(uint8_t *) pages;  /* null where sparse; `has` has room for all the slots of the others */
    Bitset has;
    Sparse sparse;
    VEC(uint8_t) claims;   /* by sparse page: rows claimed since its members were counted */
    VEC(uint32_t) crowded; /* pages for column_compact */
} Column;

/* Null if the slot's page is sparse, or the part is a label. */
static inline uint8_t *column_page(const Column *column, uint32_t slot) {
    return LIKELY(slot / PAGE_SLOTS < column->pages.count) ? column->pages.items[slot / PAGE_SLOTS]
                                                           : NULL;
}

static inline uint8_t *page_row(const Column *column, uint8_t *page, uint32_t slot) {
    return page + (size_t)(slot % PAGE_SLOTS) * column->size;
}

NEVER_NULL uint8_t *column_sparse_row(const Column *column, uint32_t slot);
NEVER_NULL uint8_t *column_claim_sparse(Column *column, uint32_t slot);

/* The row of a slot that has the part. A label's is a pointer to nothing, but not null. */
static inline uint8_t *column_row(const Column *column, uint32_t slot) {
    uint8_t *page = column_page(column, slot);
    return LIKELY(page) ? page_row(column, page, slot) : column_sparse_row(column, slot);
}

/* The row of any slot, which is made if need be. Its bytes are then undefined. */
static inline uint8_t *column_claim(Column *column, uint32_t slot) {
    uint8_t *page = column_page(column, slot);
    return LIKELY(page) ? page_row(column, page, slot) : column_claim_sparse(column, slot);
}

/* Notes that a slot of a sparse page has lost the part. Returns `needs_compaction`. */
static inline bool column_note_removal(Column *column) {
    if (column->size && ++column->sparse.stale > column->sparse.capacity / 4 + CHUNK_ROWS)
        column->needs_compaction = true;
    return column->needs_compaction;
}

void column_compact(Column *column);
/* Frees the rows, and leaves the column ready for rows of another size. */
void column_drop_rows(Column *column);

enum { SHORT_ROW = 16 };

/* For rows of up to SHORT_ROW bytes, which most are, and where a call would be most of the cost. */
static inline void copy_short_row(uint8_t *to, const uint8_t *from, size_t size) {
    if (LIKELY(size == 4)) {
        memcpy(to, from, 4);
    } else if (LIKELY(size == 8)) {
        memcpy(to, from, 8);
    } else if (size > 8) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else if (size > 4) {
        memcpy(to, from, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

static inline void copy_row(uint8_t *to, const uint8_t *from, size_t size) {
    if (LIKELY(size <= SHORT_ROW))
        copy_short_row(to, from, size);
    else
        memcpy(to, from, size);
}

#endif
