/* The storage of one part: a bitset of who has it, and rows in pages of 256 slots.
 *
 * A page starts sparse, with a row only for slots that have had the part, and becomes a plain array
 * once it is crowded. Only column_tidy moves a row: removing the part, or adding it again, does
 * not. That is what keeps the pointer from tw_edit valid for a whole callback. */
#ifndef HOST_WORLD_COLUMN_H
#define HOST_WORLD_COLUMN_H

#include "world/bitset.h"
#include "world/part.h"

enum { PAGE_SLOTS = 256 };

typedef struct Page {
    uint8_t *dense;
    struct SparsePage *sparse;
} Page;

typedef struct Column {
    const Part *part;
    tw_name id;    /* the part's */
    uint32_t size; /* of a row; 0 for a label */
    uint32_t bit;  /* in each object's mask */
    bool watched;
    Bitset has;
    VEC(Page) pages;
    Arena rows; /* of the sparse pages */
    VEC(uint8_t *) spare_rows;
    VEC(uint32_t) crowded; /* pages for column_tidy */
} Column;

uint8_t *column_sparse_row(const Column *column, uint32_t slot);

/* The row of a slot that has the part. A label's is a pointer to nothing, but not null. */
static inline uint8_t *column_row(const Column *column, uint32_t slot) {
    uint8_t *dense = column->size ? column->pages.items[slot / PAGE_SLOTS].dense : NULL;
    return LIKELY(dense) ? dense + (size_t)(slot % PAGE_SLOTS) * column->size
                         : column_sparse_row(column, slot);
}

/* The row of any slot, which is made if need be. Its bytes are then undefined. */
NEVER_NULL uint8_t *column_claim(Column *column, uint32_t slot);
void column_tidy(Column *column);
/* Frees the rows, and leaves the column ready for rows of another size. */
void column_drop_rows(Column *column);

#endif
