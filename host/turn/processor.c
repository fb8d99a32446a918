/* Running processors, and the `processors` table. */
#include "turn/processor.h"

#include "turn/objects.h"
#include "turn/run.h"
#include "turn/tables.h"
#include "world/directions.h"
#include "world/schema_build.h"

static bool is_on(const Engine *engine, const Processor *processor) {
    EACH (level, processor->switched)
        if (*level == engine_match(engine)->level)
            return !processor->enabled;
    return processor->enabled;
}

static bool queue_processor(Engine *engine, tw_when when, const Processor *processor,
                            tw_object only, tw_name filter, const void *params) {
    if (only && !processor->filter)
        return true;
    Action *action =
        engine_queue_unless(engine, when, only ? ACT_PROCESS : ACT_SWEEP, processor->decl.id,
                            only ? only : TW_GAME, (tw_trigger){0});
    if (action) {
        action->extra = filter;
        action_set_args(engine_pool(engine), action, params, processor->params.size);
    }
    return action;
}

tw_status processor_run_phase(Engine *engine, const Action *action) {
    const Phase *phase = catalog_get(engine->world.catalog, TW_SPACE_PHASE, action->type);
    tw_object only = action->owner == TW_GAME ? 0 : action->owner;
    for (size_t i = 0; phase && i < phase->processors.count; i++) {
        const Processor *processor = phase->processors.items[i];
        if (!queue_processor(engine, TW_YIELD, processor, only, action->extra,
                             world_initial_row(&engine->world, &processor->params)))
            return TW_FAILED;
    }
    return TW_OK;
}

static tw_status call(Engine *engine, const Processor *processor, const void *params,
                      tw_object object, uint32_t count) {
    tw_process process = {sizeof process, count, processor->user, object, params};
    Frame frame = {.decl = &processor->decl,
                   .callback = processor->bulk ? IN_BULK : IN_PROCESSOR,
                   .rights = processor->bulk ? MAY_READ | MAY_EDIT : ALL_GAME_RIGHTS,
                   .schema = &processor->params,
                   .row = params,
                   .detail = &process};
    frame_enter(engine, &frame);
    return frame_leave(
        engine, &frame,
        (processor->bulk ? processor->bulk : processor->each)(&engine->abi, &process));
}

static bool requires_part(const Term *term) {
    return term->sort == TERM_PART && !term->negated && term->ids.count == 1;
}

/* Whether the structs of every required part lie side by side in this slot's page. */
static bool page_is_dense(const World *world, const Filter *filter, uint32_t slot) {
    EACH (term, filter->terms) {
        const Column *column = requires_part(term) ? world_column(world, term->ids.items[0]) : NULL;
        if (column && column->size &&
            (!column_page(column, slot) || schema_has_dormant(&column->part->schema)))
            return false;
    }
    return true;
}

typedef struct Run {
    uint32_t first, count;
} Run;

static void call_bulk(Engine *engine, const Processor *processor, const void *params, Run run) {
    const World *world = &engine->world;
    const uint32_t step = page_is_dense(world, processor->filter, run.first) ? run.count : 1;
    /* How objects fall into runs depends on storage, so a run must not be refusable. */
    for (uint32_t done = 0; done < run.count && !engine->failed; done += step)
        if (call(engine, processor, params, handle_at(world, run.first + done), step) == TW_REFUSED)
            engine_fail(engine, "the bulk processor '%s' cannot refuse", processor->decl.name);
}

/* Editing parts changes no match, so it does not matter when `extra` is tested. */
static tw_status sweep_in_bulk(Engine *engine, const Processor *processor, const Action *action,
                               const Filter *extra, const void *params) {
    const World *world = &engine->world;
    CLEANUP(vec_free) SlotWords words = {0};
    Run run = {0};
    filter_find_words(world, processor->filter, 0, &words);
    EACH (word, words) {
        const uint32_t base = word->number * 64;
        uint64_t bits = word->bits;
        for (uint64_t rest = extra ? bits : 0; rest; rest &= rest - 1)
            if (!filter_matches(world, extra, handle_at(world, base + lowest_bit(rest)),
                                action->actor))
                bits ^= rest & -rest;
        while (bits) {
            const uint32_t first = base + lowest_bit(bits);
            const uint64_t carried = bits + (bits & -bits); /* to just past the lowest run */
            if (first != run.first + run.count || first % PAGE_SLOTS == 0) {
                call_bulk(engine, processor, params, run);
                run.first = first;
            }
            run.count = base + (carried ? lowest_bit(carried) : 64) - run.first;
            bits &= carried;
        }
    }
    call_bulk(engine, processor, params, run);
    return engine_status(engine);
}

static tw_status sweep(Engine *engine, const Processor *processor, const Action *action,
                       const Filter *extra) {
    const World *world = &engine->world;
    filter_find(world, processor->filter, 0, &engine->found);
    EACH (object, engine->found) {
        if (extra && !filter_matches(world, extra, *object, action->actor))
            continue;
        Action *each = engine_queue(engine, TW_YIELD, ACT_PROCESS, action->type, *object);
        if (!each)
            break;
        each->extra = action->extra;
        each->args = action->args;
    }
    engine->found.count = 0;
    return engine_status(engine);
}

tw_status processor_run(Engine *engine, const Action *action) {
    const World *world = &engine->world;
    const Processor *processor = catalog_get(world->catalog, TW_SPACE_PROCESSOR, action->type);
    if (!processor || !is_on(engine, processor))
        return TW_OK;
    const Filter *extra = catalog_get(world->catalog, SPACE_FILTER, action->extra);
    const void *params = action_args(engine_pool(engine), action, processor->params.size);
    if (!processor->filter)
        return call(engine, processor, params, TW_GAME, 1);
    if (action->op == ACT_SWEEP)
        return processor->bulk ? sweep_in_bulk(engine, processor, action, extra, params)
                               : sweep(engine, processor, action, extra);
    bool matches = filter_matches(world, processor->filter, action->owner, 0) &&
                   filter_matches(world, extra, action->owner, action->actor);
    return matches ? call(engine, processor, params, action->owner, 1) : TW_OK;
}

static tw_processor declare(tw_ctx *tw, const tw_processor_desc *given) {
    tw_processor_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_PROCESSOR");
    if (!catalog)
        return (tw_processor){0};
    Processor *processor = DECLARE(catalog, TW_SPACE_PROCESSOR, desc.name, Processor, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the processor '%s'", processor->decl.name);
    processor->filter = filter_declare(catalog, desc.filter);
    processor->phase = arena_string(&catalog->arena, desc.phase);
    processor->before = split_list(&catalog->arena, desc.before);
    processor->after = split_list(&catalog->arena, desc.after);
    processor->params = schema_from_struct(catalog, owner, &desc.params);
    processor->each = desc.each;
    processor->bulk = desc.bulk;
    processor->user = desc.user;
    processor->enabled = true;
    processor->ordered = catalog->origin;
    if (!desc.each == !desc.bulk || (desc.bulk && !processor->filter))
        catalog_error(catalog, "%s needs either `each`, or `bulk` and a filter", owner);
    return (tw_processor){processor->decl.id};
}

static tw_phase declare_phase(tw_ctx *tw, const char *name) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_declare_phase");
    return (tw_phase){catalog ? DECLARE(catalog, TW_SPACE_PHASE, name, Phase, 0)->decl.id : 0};
}

static tw_status run(tw_ctx *tw, const tw_run_desc *given) {
    Engine *engine = engine_of(tw);
    tw_run_desc copy;
    const tw_run_desc *desc;
    const Filter *filter;
    if (!engine_may(engine, MAY_WRITE, "TW_RUN") ||
        !(desc = engine_borrow(engine, &copy, sizeof copy, given, "TW_RUN")) ||
        !engine_filter(engine, desc->filter, "TW_RUN", &filter))
        return TW_FAILED;
    if (desc->filter.id == PARSED_FILTER) /* which would be gone by the time that it runs */
        return engine_fail(engine, "TW_RUN needs a filter that was made in set-up");
    if (!desc->phase.id == !desc->processor.id || (desc->phase.id && desc->param_count))
        return engine_fail(engine, "TW_RUN takes a phase, or a processor and its parameters");
    if (desc->processor.id) {
        const Processor *processor =
            engine_reach(engine, MAY_WRITE, TW_SPACE_PROCESSOR, desc->processor.id, "TW_RUN");
        const void *params = processor
                                 ? engine_fill_row(engine, &processor->decl, &processor->params,
                                                   desc->params, desc->param_count)
                                 : NULL;
        if (params)
            queue_processor(engine, desc->when, processor, desc->only, desc->filter.id, params);
        return engine_status(engine);
    }
    const Phase *phase = engine_reach(engine, MAY_WRITE, TW_SPACE_PHASE, desc->phase.id, "TW_RUN");
    Action *action = phase && phase->processors.count
                         ? engine_queue_unless(engine, desc->when, ACT_PHASE, desc->phase.id,
                                               desc->only ? desc->only : TW_GAME, (tw_trigger){0})
                         : NULL;
    if (action)
        action->extra = desc->filter.id;
    return engine_status(engine);
}

static uint8_t *run_rows(Engine *engine, tw_part part, bool writing, const char *function) {
    World *world = &engine->world;
    const tw_process *process = engine_detail(engine, IN_BULK, function);
    const Processor *processor = (const Processor *)engine->frame->decl;
    for (size_t i = 0; process && i < processor->filter->terms.count; i++) {
        const Term *term = &processor->filter->terms.items[i];
        if (!requires_part(term) || term->ids.items[0] != part.id)
            continue;
        const Column *column = world_column(world, part.id);
        uint32_t first = slot_of(process->object);
        uint8_t *rows = column_row(column, first);
        /* What a seat sees is followed entry by entry, so there each object needs its own. */
        const uint32_t step = world->hides ? 1 : process->count;
        for (uint32_t k = 0; writing && k < process->count; k += step)
            world_journal_rows(world, ROW_EDITED, column, handle_at(world, first + k),
                               rows + (size_t)k * column->size, step);
        return rows;
    }
    engine_fail(engine, "%s: the filter does not require '%s'", function,
                catalog_text(engine_catalog(engine), part.id));
    const Column *column = world_column(world, part.id);
    return arena_alloc(&engine->scratch,
                       (size_t)PAGE_SLOTS * (column ? column->size : LARGEST_ROW));
}

static const void *bulk_get(tw_ctx *tw, tw_part part) {
    return run_rows(engine_of(tw), part, false, "tw_bulk_get");
}

static void *bulk_edit(tw_ctx *tw, tw_part part) {
    return run_rows(engine_of(tw), part, true, "tw_bulk_edit");
}

const tw_processors_1 processors_table = {declare, declare_phase, run, bulk_get, bulk_edit};
