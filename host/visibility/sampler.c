#include "visibility/sampler.h"

#include "turn/run.h"
#include "turn/tables.h"

typedef struct Sampler {
    Decl decl;
    tw_status (*fill)(tw_ctx *tw, const tw_sampling *sampling);
    void *user;
} Sampler;

void sampler_declare(tw_ctx *tw, const tw_sampler_desc *given) {
    tw_sampler_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_SAMPLER");
    if (!catalog)
        return;
    Sampler *sampler = DECLARE(catalog, SPACE_SAMPLER, desc.name, Sampler, desc.flags);
    sampler->fill = desc.fill;
    sampler->user = desc.user;
    if (!desc.fill)
        catalog_error(catalog, "the sampler '%s' has no `fill`; give it one", sampler->decl.name);
}

bool samplers_fill(Engine *seen, tw_name seat) {
    const Action *cause = seen->action;
    EACH_DECL (const Sampler, sampler, seen->world.catalog, SPACE_SAMPLER) {
        const tw_sampling sampling = {sizeof sampling, seat, sampler->user};
        Savepoint savepoint = engine_savepoint(seen);
        Frame frame = {.decl = &sampler->decl, .callback = IN_ACTION, .rights = ALL_GAME_RIGHTS};
        frame_enter(seen, &frame);
        const tw_status status = frame_leave(seen, &frame, sampler->fill(&seen->abi, &sampling));
        seen->action = cause;
        if (status == TW_FAILED)
            return false;
        /* A guess is no event of the game: its changes stay, but nothing follows from them. */
        if (status == TW_OK)
            savepoint.journal = seen->world.journal.count;
        engine_restore(seen, &savepoint);
        seen->world.observed = false;
    }
    return true;
}

typedef struct Counting {
    tw_world_1 table; /* first, so that `roll_digit` finds the rest by a cast */
    uint64_t digits;  /* those that no roll has taken yet */
    uint64_t ways;
} Counting;

/* Once there are too many ways to count, it rolls as usual: a sampler that tries until it is lucky
 * would never end otherwise. */
static int32_t roll_digit(tw_ctx *tw, tw_dice dice, int32_t low, int32_t high) {
    Counting *counting = (Counting *)tw->world;
    if (low > high || counting->ways == UINT32_MAX)
        return world_table.roll(tw, dice, low, high);
    const uint64_t range = (uint64_t)((int64_t)high - low + 1);
    const uint64_t digit = counting->digits % range;
    counting->digits /= range;
    counting->ways = LESSER(counting->ways * range, (uint64_t)UINT32_MAX);
    return (int32_t)(low + (int64_t)digit);
}

bool samplers_fill_nth(Engine *seen, tw_name seat, uint64_t nth, uint64_t *ways) {
    const tw_world_1 *plain = seen->abi.world;
    Counting counting = {*plain, nth, 1};
    counting.table.roll = roll_digit;
    seen->abi.world = &counting.table;
    const bool filled = samplers_fill(seen, seat);
    seen->abi.world = plain;
    *ways = GREATER(*ways, counting.ways);
    return filled;
}
