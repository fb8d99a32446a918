/* Our side of crowd.h. */
#include "../crowd.h"

#include <turnwise/plugin.h>

TW_PLUGIN("crowd", "1.0.0", "");
TW_CONTENT("[game]\nbudget = 100000000\n[patch kind hero]\nabilities += work\n"
           "[kind drifter]\nparts = position, velocity, health\n");

static tw_part position, velocity, health, poison, rare[RARE_PARTS];
static tw_name drifter;
static tw_processor drift;

static int64_t create(const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch->handles[i] = tw_spawn(batch->world, drifter, TW_NOWHERE);
    return 0;
}

static int64_t destroy(const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        tw_delete(batch->world, batch->handles[i]);
    return 0;
}

static int64_t add_remove(const Batch *batch) {
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++)
        sum += ((Poison *)tw_add(batch->world, batch->handles[i], poison))->dose;
    for (size_t i = 0; i < batch->count; i++)
        tw_remove(batch->world, batch->handles[i], poison);
    return sum;
}

static int64_t get(const Batch *batch) {
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const Position *at = tw_get(batch->world, batch->handles[i], position);
        sum += at ? at->x : 0;
    }
    return sum;
}

static int64_t edit(const Batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        ((Velocity *)tw_edit(batch->world, batch->handles[i], velocity))->x += (int32_t)i;
    return 0;
}

static tw_status drift_run(tw_ctx *tw, const tw_process *process) {
    Position *at = tw_bulk_edit(tw, position);
    const Velocity *by = tw_bulk_get(tw, velocity);
    for (uint32_t i = 0, count = process->count; i < count; i++) {
        at[i].x += by[i].x;
        at[i].y += by[i].y;
    }
    return TW_OK;
}

static int64_t iterate(const Batch *batch) {
    tw_ctx *tw = batch->world;
    return TW_RUN(tw, .processor = drift);
}

static int64_t checksum(const Batch *batch) {
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const Position *at = tw_get(batch->world, batch->handles[i], position);
        const Health *own = tw_get(batch->world, batch->handles[i], health);
        if (at)
            sum += (int64_t)(i + 1) * (at->x + 3 * at->y + own->hp) +
                   tw_has(batch->world, batch->handles[i], poison);
    }
    return sum;
}

static int64_t scatter(const Batch *batch) {
    int64_t sum = 0;
    for (size_t i = 0; i < batch->count; i++) {
        tw_object object = tw_spawn(batch->world, 0, TW_NOWHERE);
        for (size_t part = 0; part < RARE_PARTS; part++)
            if (has_rare_part(batch->first + i, part))
                sum += ((Rare *)tw_add(batch->world, object, rare[part]))->b;
    }
    return sum;
}

__attribute__((visibility("default"))) const Crowd crowd = {
    create, destroy, add_remove, get, edit, iterate, checksum, scatter, NULL, NULL, NULL};

__attribute__((visibility("default"))) Task task;

static tw_status work(tw_ctx *tw, const tw_use *use) {
    (void)use;
    task.batch.world = tw;
    task.sum = task.work(&task.batch);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "work", .use = work);
    position =
        TW_PART(tw, "position", Position, TW_FIELD(Position, x, 1), TW_FIELD(Position, y, 2));
    velocity =
        TW_PART(tw, "velocity", Velocity, TW_FIELD(Velocity, x, 3), TW_FIELD(Velocity, y, 4));
    health = TW_PART(tw, "health", Health, TW_FIELD(Health, hp, 5));
    poison = TW_PART(tw, "poison", Poison, TW_FIELD(Poison, dose, 6));
    for (int part = 0; part < RARE_PARTS; part++) {
        char name[16];
        snprintf(name, sizeof name, "rare%d", part);
        rare[part] = TW_PART(tw, name, Rare, TW_FIELD(Rare, a, 7), TW_FIELD(Rare, b, 8));
    }
    drifter = tw_need(tw, TW_SPACE_KIND, "drifter");
    drift = TW_PROCESSOR(tw, .name = "drift", .filter = "position velocity", .bulk = drift_run);
}
