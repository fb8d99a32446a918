#include "turn/event.h"

#include "turn/cue.h"
#include "turn/range.h"
#include "turn/run.h"
#include "world/difference.h"
#include "world/journal.h"

typedef struct Delivery {
    tw_name subject; /* the event, or the field */
    const Event *event;
    tw_object object;
    const Schema *schema;
    void *row;
    uint32_t number; /* for its amendments */
} Delivery;

/* A write is attributed to the step that last journalled the row, and the sender may still hold a
 * pointer to one that a listener has edited. So the listener's rows are journalled again, as the
 * sender's. */
static void rejournal_for_sender(Engine *engine, size_t from, uint32_t listener_step) {
    World *world = &engine->world;
    uint32_t step = listener_step;
    for (size_t i = from, end = world->journal.count; i < end; i++) {
        const Change entry = world->journal.items[i];
        step = entry.op == NOTE_STEP ? entry.id : step;
        if (step == listener_step && (entry.op == ROW_EDITED || entry.op == ROW_ADDED))
            world_edit(world, world_column(world, entry.id), entry.object);
    }
}

static ALWAYS_INLINE tw_status hear(Engine *engine, const Listener *listener,
                                    const Delivery *delivery, tw_object item) {
    const Event *event = delivery->event;
    tw_heard heard = {
        sizeof heard, {event ? event->decl.id : 0}, listener->user, delivery->object, item};
    Frame frame = {.decl = &listener->decl,
                   .callback = IN_LISTENER,
                   .rights = event && event->question ? MAY_READ : ALL_GAME_RIGHTS,
                   .schema = delivery->schema,
                   .row = delivery->row,
                   .detail = &heard};
    const Action *cause = engine->action;
    frame_enter(engine, &frame);
    const tw_status status = frame_leave(engine, &frame, listener->hear(&engine->abi, &heard));
    engine->action = cause;
    return status == TW_REFUSED && (!event || event->final) ? TW_OK : status;
}

/* Keeps in the record what the listener did to the payload. */
static tw_status hear_with_amendments(Engine *engine, const Listener *listener,
                                      const Delivery *delivery, tw_object item) {
    Record *record = engine->record;
    const size_t first = record->amendments.count;
    Amendment model = {.delivery = delivery->number,
                       .step = engine->step,
                       .event = delivery->subject,
                       .listener = listener->decl.id,
                       .plugin = listener->decl.plugin->decl.id,
                       .question = delivery->event->question,
                       .item = item};
    EACH (field, delivery->schema->fields) {
        if (!field_is_number(field))
            continue;
        model.field = field->key;
        model.before = model.after = field_load(field, delivery->row, 0);
        VEC_PUSH(record->amendments, model);
    }
    const tw_status status = hear(engine, listener, delivery, item);
    size_t next = first;
    EACH (field, delivery->schema->fields)
        if (field_is_number(field))
            record->amendments.items[next++].after = field_load(field, delivery->row, 0);
    for (; record->amendments.count > first; record->amendments.count--) {
        const Amendment *last = &record->amendments.items[record->amendments.count - 1];
        if (!last->question || last->before != last->after)
            break;
    }
    return status;
}

/* A listener that may write is a step of the record. */
NOT_INLINE static tw_status hear_on_record(Engine *engine, const Listener *listener,
                                           const Delivery *delivery, tw_object item) {
    const Event *event = delivery->event;
    if (event && event->question)
        return hear_with_amendments(engine, listener, delivery, item);
    const uint32_t outer =
        engine_enter_step(engine, &(const Action){.op = STEP_LISTENER,
                                                  .type = delivery->subject,
                                                  .extra = listener->decl.id,
                                                  .ability = listener->decl.plugin->decl.id,
                                                  .owner = delivery->object,
                                                  .parent = engine->step});
    const uint32_t own = engine->step;
    const size_t journal = engine->world.journal.count;
    const tw_status status = event && event->has_numbers
                                 ? hear_with_amendments(engine, listener, delivery, item)
                                 : hear(engine, listener, delivery, item);
    if (engine->world.journal.count == journal) {
        /* Most listeners write nothing, and their notes would slow every reader of the record. */
        engine->world.journal.count--;
        engine->step = outer;
        return status;
    }
    engine_leave_step(engine, outer);
    if (event)
        rejournal_for_sender(engine, journal, own);
    return status;
}

static ALWAYS_INLINE tw_status call(Engine *engine, const Listener *listener,
                                    const Delivery *delivery, tw_object item) {
    return engine->record ? hear_on_record(engine, listener, delivery, item)
                          : hear(engine, listener, delivery, item);
}

NOT_INLINE static tw_status deliver_to_items(Engine *engine, const Listener *listener,
                                             const Delivery *delivery) {
    const World *world = &engine->world;
    tw_object object = delivery->object;
    tw_objects items = engine_contents(engine, object);
    tw_status status = TW_OK;
    for (size_t i = 0; i < items.count && status == TW_OK; i++)
        if (world_attribute(world, items.items[i], ATTR_INSIDE) == object &&
            filter_matches(world, listener->held, items.items[i], object))
            status = call(engine, listener, delivery, items.items[i]);
    return status;
}

static ALWAYS_INLINE tw_status deliver(Engine *engine, const Listener *listener,
                                       const Delivery *delivery) {
    const World *world = &engine->world;
    if (UNLIKELY(engine->on_filter)) {
        engine->on_filter(engine, listener->filter, delivery->object);
        engine->on_filter(engine, listener->held, 0);
    }
    if (!filter_matches(world, listener->filter, delivery->object, delivery->object))
        return TW_OK;
    if (!listener->held)
        return call(engine, listener, delivery, 0);
    return world->objects.items[slot_of(delivery->object)].contents
               ? deliver_to_items(engine, listener, delivery)
               : TW_OK;
}

tw_status event_send(Engine *engine, const Event *event, tw_object object, void *row) {
    size_t cue = event->shown ? cue_event(engine, event, object, row) : 0;
    if (!event->listeners.count)
        return engine_status(engine);
    /* Questions are asked outside commands too, by `legal`, and cannot go on but by nesting. */
    if ((!event->question && !engine_spend(engine)) || !engine_descend(engine))
        return TW_FAILED;
    uint32_t number = engine->record ? (uint32_t)engine->record->amendments.count : 0;
    const Delivery delivery = {event->decl.id, event, object, &event->fields, row, number};
    const uint64_t amends = engine->amends;
    tw_status status = TW_OK;
    for (size_t i = 0; i < event->listeners.count && status == TW_OK; i++)
        status = deliver(engine, event->listeners.items[i], &delivery);
    engine->depth--;
    if (cue && (status != TW_OK || engine->amends != amends))
        cue_event_heard(engine, cue, event, status == TW_OK ? row : NULL);
    return status;
}

tw_status event_send_args(Engine *engine, const Event *event, tw_object object, tw_arg *args,
                          size_t count) {
    Arena mark = engine->scratch;
    const uint64_t amends = engine->amends;
    uint8_t *row = engine_fill_row(engine, &event->decl, &event->fields, args, count);
    tw_status status = row ? event_send(engine, event, object, row) : TW_FAILED;
    for (size_t i = 0; row && engine->amends != amends && i < count; i++)
        args[i].value = field_load(schema_field(&event->fields, args[i].name), row, 0);
    arena_rewind(&engine->scratch, mark);
    return status;
}

static bool may_be_heard(const World *world, const Change *entry) {
    if (entry->op < ROW_ADDED)
        return entry->op == CHANGE_FIELD && world->attributes_watched;
    return world->column_of.items[entry->id]->part->has_listeners;
}

static bool any_may_be_heard(const World *world, size_t from) {
    for (size_t i = from; i < world->journal.count; i++)
        if (may_be_heard(world, &world->journal.items[i]))
            return true;
    return false;
}

static Changes watched_changes(World *world, size_t from) {
    Changes changes = {0};
    VEC_RESERVE(changes, 16); /* the whole of most actions */
    journal_changes(world, from, &changes);
    VEC_KEEP(change, changes,
             change->op == CHANGE_FIELD && field_path(world->catalog, change->id)->listeners.count);
    changes_net(world->catalog, &changes);
    return changes;
}

static void notify(Engine *engine, const Change *change) {
    const FieldPath *path = field_path(engine->world.catalog, change->id);
    if (change->presence != FIELD_STAYS)
        return;
    const tw_value values[] = {change->before, change->after, change->index};
    for (size_t i = 0; i < path->listeners.count && engine_spend(engine) && !engine->failed; i++) {
        const Listener *listener = path->listeners.items[i];
        Arena mark = engine->scratch;
        void *row = arena_alloc(&engine->scratch, listener->change.size);
        for (size_t k = 0; k < COUNT_OF(values); k++)
            field_store(&listener->change.fields.items[k], row, 0, values[k]);
        deliver(engine, listener,
                &(const Delivery){change->id, NULL, change->object, &listener->change, row, 0});
        arena_rewind(&engine->scratch, mark);
    }
}

tw_status notify_observers(Engine *engine, size_t from) {
    World *world = &engine->world;
    const size_t start = from;
    engine->depth++; /* as for an event, so that a listener's cause is kept apart */
    for (int round = 0; world->observed && !engine->failed; round++) {
        world->observed = false;
        if (!any_may_be_heard(world, from))
            break;
        Changes seen = watched_changes(world, from);
        from = world->journal.count;
        if (round == DEEPEST_NESTING && seen.count)
            engine_fail(
                engine,
                "listeners changed %s %d times over in answer to each other; break the loop",
                catalog_text(world->catalog, seen.items[0].id), DEEPEST_NESTING);
        EACH (each, seen)
            notify(engine, each);
        VEC_FREE(seen);
    }
    engine->depth--;
    if (!engine->failed)
        range_check_journal(engine, start);
    return engine_status(engine);
}
