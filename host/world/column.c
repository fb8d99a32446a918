#include "world/column.h"

enum { CROWDED = 64, SMALL_ROW = 64, LEAST_TABLE = 8 };

/* The slot's entry, or else the empty one where it belongs. */
static inline SparseEntry *entry_for(const Sparse *sparse, uint32_t slot) {
    uint32_t place = (uint32_t)((uint64_t)(slot * 0x9e3779b9U) * sparse->capacity >> 32);
    while (sparse->table[place].key != slot + 1 && sparse->table[place].key)
        place = (place + 1) & (sparse->capacity - 1);
    return &sparse->table[place];
}

static uint8_t *row_at(const Column *column, uint32_t row) {
    return column->sparse.chunks.items[row / CHUNK_ROWS] +
           (size_t)(row % CHUNK_ROWS) * column->size;
}

uint8_t *column_sparse_row(const Column *column, uint32_t slot) {
    static const max_align_t nothing;
    return column->size ? row_at(column, entry_for(&column->sparse, slot)->row)
                        : (uint8_t *)&nothing;
}

static uint32_t members(const Column *column, uint32_t page) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < PAGE_SLOTS / 64; word++)
        count += count_bits(bitset_word(&column->has, page * (PAGE_SLOTS / 64) + word));
    return count;
}

/* With `sweep`, frees the rows of slots that have lost the part or whose page is now dense. */
NOT_INLINE static void rebuild_table(Column *column, uint32_t capacity, bool sweep) {
    Sparse *sparse = &column->sparse;
    SparseEntry *old = sparse->table;
    const uint32_t old_capacity = sparse->capacity;
    sparse->table = mem_zeroed(capacity, sizeof *old);
    sparse->capacity = capacity;
    for (uint32_t start = 0; start < old_capacity; start += 64) {
        /* A branch on whether each entry is empty would be a guess every time. */
        uint64_t used = 0;
        for (uint32_t i = LESSER(old_capacity, 64); i-- > 0;)
            used = used * 2 + (old[start + i].key != 0);
        for (; used; used &= used - 1) {
            const SparseEntry entry = old[start + lowest_bit(used)];
            const uint32_t slot = entry.key - 1;
            if (!sweep || (bitset_has(&column->has, slot) && !column_page(column, slot))) {
                *entry_for(sparse, slot) = entry;
            } else {
                VEC_PUSH(sparse->spare_rows, entry.row);
                sparse->count--;
            }
        }
    }
    free(old);
}

NOT_INLINE static void add_chunk(Column *column) {
    Sparse *sparse = &column->sparse;
    for (uint32_t i = CHUNK_ROWS; i-- > 0;)
        VEC_PUSH(sparse->spare_rows, (uint32_t)sparse->chunks.count * CHUNK_ROWS + i);
    VEC_PUSH(sparse->chunks, mem_zeroed(CHUNK_ROWS, column->size));
}

static void set_page(Column *column, uint32_t number, uint8_t *page) {
    bitset_reach(&column->has, (number + 1) * PAGE_SLOTS - 1);
    VEC_REACH(column->pages, number);
    column->pages.items[number] = page;
}

/* Slots fill from the lowest, so a page after a crowded one is likely to be so too. The first is
 * all that a small game has, and is worth its room unless the rows are large. */
NOT_INLINE static bool starts_dense(Column *column, uint32_t number) {
    VEC_REACH(column->claims, number);
    if (number ? members(column, number - 1) < CROWDED : column->size > SMALL_ROW)
        return false;
    set_page(column, number, mem_zeroed(PAGE_SLOTS, column->size));
    return true;
}

NOT_INLINE static void count_members(Column *column, uint32_t number) {
    column->claims.items[number] = 1; /* 0 is for a page that never had a row */
    if (members(column, number) >= CROWDED / 2) {
        VEC_PUSH(column->crowded, number);
        column->needs_compaction = true;
    }
}

uint8_t *column_claim_sparse(Column *column, uint32_t slot) {
    Sparse *sparse = &column->sparse;
    const uint32_t number = slot / PAGE_SLOTS;
    if (!column->size)
        return column_sparse_row(column, slot);
    if (UNLIKELY(number >= column->claims.count || !column->claims.items[number]) &&
        starts_dense(column, number))
        return column_row(column, slot);
    if (UNLIKELY(++column->claims.items[number] == CROWDED))
        count_members(column, number);
    if (UNLIKELY(sparse->count >= sparse->capacity / 2))
        rebuild_table(column, GREATER(sparse->capacity * 2, LEAST_TABLE), false);
    SparseEntry *entry = entry_for(sparse, slot);
    if (!entry->key) {
        if (UNLIKELY(!sparse->spare_rows.count))
            add_chunk(column);
        *entry = (SparseEntry){slot + 1, sparse->spare_rows.items[--sparse->spare_rows.count]};
        sparse->count++;
    }
    return row_at(column, entry->row);
}

static void make_dense(Column *column, uint32_t number) {
    uint8_t *page = mem_zeroed(PAGE_SLOTS, column->size);
    for (uint32_t slot = number * PAGE_SLOTS; slot < (number + 1) * PAGE_SLOTS; slot++)
        if (bitset_has(&column->has, slot))
            copy_row(page_row(column, page, slot), column_sparse_row(column, slot), column->size);
    column->sparse.stale += members(column, number);
    set_page(column, number, page);
}

static void sparse_free(Sparse *sparse) {
    EACH (chunk, sparse->chunks)
        free(*chunk);
    free(sparse->chunks.items);
    free(sparse->spare_rows.items);
    free(sparse->table);
    *sparse = (Sparse){0};
}

void column_compact(Column *column) {
    Sparse *sparse = &column->sparse;
    const bool moved = column->crowded.count > 0;
    EACH (number, column->crowded)
        if (!column_page(column, *number * PAGE_SLOTS))
            make_dense(column, *number);
    column->crowded.count = 0;
    if (sparse->stale > sparse->capacity / 4) {
        rebuild_table(column, sparse->capacity, true);
        sparse->stale = 0;
    }
    if (moved && !sparse->count)
        sparse_free(sparse);
    column->needs_compaction = false;
}

void column_drop_rows(Column *column) {
    EACH (page, column->pages)
        free(*page);
    VEC_FREE(column->pages);
    VEC_FREE(column->claims);
    VEC_FREE(column->crowded);
    sparse_free(&column->sparse);
}
