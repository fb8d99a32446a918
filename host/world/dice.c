#include "world/dice.h"

#include "base/hash.h"

int32_t dice_roll(World *world, Column *stream, uint64_t seed, int32_t low, int32_t high) {
    uint8_t *row = world_edit(world, stream, TW_GAME);
    if (!row)
        row = world_add(world, stream, TW_GAME, stream->part->schema.initial);
    const Field *rolls = stream->part->schema.fields.items;
    tw_value count = field_load(rolls, row, 0);
    field_store(rolls, row, 0, count + 1);
    /* With 64 bits for a range of at most 32, the remainder's bias is below one in 4 billion. */
    uint64_t range = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(hash_pair(rolls->key, seed, (uint64_t)count) % range));
}

bool change_is_roll(const Catalog *catalog, const Change *change) {
    const Part *part = changed_part(catalog, change);
    return part && part->sort == PART_DICE;
}
