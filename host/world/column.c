#include "world/column.h"

enum { CROWDED = 64, SMALL_ROW = 64, ROWS_AT_ONCE = 16 };

typedef struct SparsePage {
    uint64_t owned[PAGE_SLOTS / 64]; /* slots that have a row, whether or not they have the part */
    uint32_t count, capacity;
    uint8_t *rows[]; /* by rank in `owned` */
} SparsePage;

/* Without a CPU flag that not every machine has, the builtin is a call into a library. */
static uint32_t count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (uint32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

static uint32_t rank_of(const SparsePage *page, uint32_t index) {
    uint32_t rank = count_bits(page->owned[index / 64] & (((uint64_t)1 << index % 64) - 1));
    for (uint32_t word = 0; word < index / 64; word++)
        rank += count_bits(page->owned[word]);
    return rank;
}

static bool owns(const SparsePage *page, uint32_t index) {
    return page->owned[index / 64] >> index % 64 & 1;
}

uint8_t *column_sparse_row(const Column *column, uint32_t slot) {
    static const max_align_t nothing;
    if (!column->size)
        return (uint8_t *)&nothing;
    const SparsePage *page = column->pages.items[slot / PAGE_SLOTS].sparse;
    return page->rows[rank_of(page, slot % PAGE_SLOTS)];
}

static uint32_t members(const Column *column, uint32_t page) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < PAGE_SLOTS / 64; word++)
        count += count_bits(bitset_word(&column->has, page * (PAGE_SLOTS / 64) + word));
    return count;
}

static uint8_t *take_row(Column *column) {
    if (!column->spare_rows.count) {
        uint8_t *rows = arena_alloc(&column->rows, (size_t)ROWS_AT_ONCE * column->size);
        for (size_t i = ROWS_AT_ONCE; i-- > 0;)
            VEC_PUSH(column->spare_rows, rows + i * column->size);
    }
    return column->spare_rows.items[--column->spare_rows.count];
}

static void add_sparse_row(Column *column, uint32_t slot) {
    Page *page = &column->pages.items[slot / PAGE_SLOTS];
    SparsePage *sparse = page->sparse;
    if (!sparse || sparse->count == sparse->capacity) {
        uint32_t capacity = sparse ? sparse->capacity * 2 : 2;
        sparse = mem_resize(sparse, 1, sizeof *sparse + capacity * sizeof(uint8_t *));
        if (!page->sparse)
            *sparse = (SparsePage){0};
        sparse->capacity = capacity;
        page->sparse = sparse;
    }
    uint32_t index = slot % PAGE_SLOTS;
    uint32_t rank = rank_of(sparse, index);
    memmove(sparse->rows + rank + 1, sparse->rows + rank, (sparse->count - rank) * sizeof(void *));
    sparse->rows[rank] = take_row(column);
    sparse->owned[index / 64] |= (uint64_t)1 << index % 64;
    if (++sparse->count == CROWDED)
        VEC_PUSH(column->crowded, slot / PAGE_SLOTS);
}

uint8_t *column_claim(Column *column, uint32_t slot) {
    uint32_t number = slot / PAGE_SLOTS;
    if (column->size) {
        VEC_REACH(column->pages, number);
        Page *page = &column->pages.items[number];
        /* Slots fill from the lowest, so a page after a crowded one is likely to be so too. The
         * first is all that a small game has, and is worth its room unless the rows are large. */
        if (!page->dense && !page->sparse &&
            (number ? members(column, number - 1) >= CROWDED : column->size <= SMALL_ROW))
            page->dense = mem_zeroed(PAGE_SLOTS, column->size);
        if (!page->dense && (!page->sparse || !owns(page->sparse, slot % PAGE_SLOTS)))
            add_sparse_row(column, slot);
    }
    return column_row(column, slot);
}

/* A page may be crowded with the rows of slots that have since lost the part: those are freed. */
static void tidy_page(Column *column, uint32_t number) {
    Page *page = &column->pages.items[number];
    SparsePage *sparse = page->sparse;
    if (members(column, number) >= CROWDED / 2)
        page->dense = mem_zeroed(PAGE_SLOTS, column->size);
    uint32_t rank = 0;
    sparse->count = 0;
    for (uint32_t index = 0; index < PAGE_SLOTS; index++) {
        if (!owns(sparse, index))
            continue;
        uint8_t *row = sparse->rows[rank++];
        if (page->dense)
            memcpy(page->dense + (size_t)index * column->size, row, column->size);
        if (!page->dense && bitset_has(&column->has, number * PAGE_SLOTS + index)) {
            sparse->rows[sparse->count++] = row;
        } else {
            sparse->owned[index / 64] &= ~((uint64_t)1 << index % 64);
            VEC_PUSH(column->spare_rows, row);
        }
    }
    if (page->dense) {
        free(sparse);
        page->sparse = NULL;
    }
}

void column_tidy(Column *column) {
    EACH (number, column->crowded)
        tidy_page(column, *number);
    column->crowded.count = 0;
}

void column_drop_rows(Column *column) {
    EACH (page, column->pages) {
        free(page->dense);
        free(page->sparse);
    }
    VEC_FREE(column->pages);
    VEC_FREE(column->spare_rows);
    VEC_FREE(column->crowded);
    arena_free(&column->rows);
}
