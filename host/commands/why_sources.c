/* Tracing a number to the values that it was computed from, and those to their INI lines.
 * The host cannot see into a plugin's arithmetic, and equal numbers prove nothing. So a child
 * process takes the command back and runs it again with one value nudged at a time: a value is a
 * source of the first addend that moves with it. */
#include "commands/why.h"
#include "match/seat_views.h"
#include "mods/provenance.h"
#include "os/process.h"
#include "turn/processor.h"

enum { MOST_STEPS = 1000000, MOST_RUNS = 3000, TIME_LIMIT_MS = 5000 };

typedef struct Tracing {
    const CommandCall *call;
    Engine *engine;
    Arena *arena;
    const FieldRef *ref;
    const Explanation *original;
    size_t back;
    Explanation explanation; /* of the run with nothing nudged */
    size_t steps, runs;
} Tracing;

/* A number that rules may read: in a row of the catalog, or else in an object's part. */
typedef struct Input {
    const Field *field;
    void *row;
    FieldRef ref;
} Input;

/* Leaves the transaction open, for the caller to roll back. */
static bool run_again(Tracing *t, Record *record, Transaction *transaction) {
    CommandCall call;
    CommandRequest request = {0};
    bool prepared =
        call_begin(&call, t->call, t->original->record->command, ARENA_NEW(t->arena, Reply)) &&
        call_prepare(&call, &request);
    *transaction = engine_begin(t->engine, record);
    tw_status status = !prepared      ? TW_REFUSED
                       : request.body ? engine_perform(t->engine, request.body, request.data)
                                      : seat_play(t->engine, &request.move);
    if (status != TW_OK || engine_run(t->engine) != TW_OK)
        return false;
    engine_flush(t->engine);
    return true;
}

/* Whether two runs took the same way to the change, so that their addends can be compared. */
static bool same_way(const Explanation *a, const Explanation *b) {
    if (!a->change || !b->change || a->addends.count != b->addends.count)
        return false;
    for (uint32_t i = 0; i < a->step; i++) {
        const Action *x = &a->record->steps.items[i];
        const Action *y = &b->record->steps.items[i];
        if (x->op != y->op || x->type != y->type || x->owner != y->owner)
            return false;
    }
    for (size_t i = 0; i < a->addends.count; i++) {
        const Amendment *x = a->addends.items[i].by;
        const Amendment *y = b->addends.items[i].by;
        if (x && y ? x->listener != y->listener || x->item != y->item : x != y)
            return false;
    }
    return true;
}

static size_t first_moved(const Explanation *a, const Explanation *b) {
    size_t i = 0;
    while (i < LESSER(a->addends.count, b->addends.count) &&
           a->addends.items[i].amount == b->addends.items[i].amount)
        i++;
    return i;
}

/* Reads an input, and with `to` sets it. It writes straight into the row, since the journal and the
 * hash are of no interest to this process. */
static tw_value access_input(const Tracing *t, const Input *input, const tw_value *to) {
    const World *world = &t->engine->world;
    const FieldPath *path = input->ref.path;
    void *row = path ? world_row(world, world_column(world, path->part->decl.id), input->ref.object)
                     : input->row;
    tw_value value = field_load(input->field, row, 0);
    if (to)
        field_store(input->field, row, 0, *to);
    return value;
}

/* The first addend that changes with an input, or null. A small nudge may be rounded away, and a
 * large one may send the command another way, so several are tried. */
static Addend *addend_that_follows(Tracing *t, const Input *input) {
    tw_value value = access_input(t, input, NULL);
    tw_value unit = input->field->type == TW_FIXED ? TW_ONE : 1;
    const tw_value nudges[] = {unit, -unit, value / 2, -(value / 2)};
    size_t first = t->explanation.addends.count;
    for (size_t i = 0; i < COUNT_OF(nudges) && first; i++) {
        tw_value nudged;
        t->explanation.partial |= t->steps > MOST_STEPS || t->runs > MOST_RUNS;
        if (t->explanation.partial || (i >= 2 && llabs(nudges[i]) <= unit) ||
            __builtin_add_overflow(value, nudges[i], &nudged) ||
            !field_holds(engine_pool(t->engine), input->field, nudged))
            continue;
        CLEANUP(record_free) Record record = {0};
        Transaction transaction;
        access_input(t, input, &nudged);
        const Explanation other = run_again(t, &record, &transaction)
                                      ? explanation_of(t->arena, &record, t->ref, &t->explanation)
                                      : (Explanation){0};
        if (same_way(&t->explanation, &other))
            first = LESSER(first, first_moved(&t->explanation, &other));
        t->steps += record.steps.count;
        t->runs++;
        engine_rollback(t->engine, &transaction);
        access_input(t, input, &value);
    }
    return first < t->explanation.addends.count ? &t->explanation.addends.items[first] : NULL;
}

static void add_source(Tracing *t, Addend *addend, const Input *input, const char *name,
                       const char *origin) {
    Text text = {0};
    text_format(&text, "%s = ", name);
    value_print(&text, AS_TEXT, engine_pool(t->engine), &t->engine->world, input->field,
                access_input(t, input, NULL));
    text_format(&text, " (%s)", origin ? origin : "set in play");
    VEC_PUSH_IN(t->arena, addend->sources, text.items);
}

/* The keys of the section `[type name]`, or with no name of `[type]`. */
static void try_keys(Tracing *t, const char *type, const char *name, const Decl *decl,
                     const Schema *schema) {
    EACH (field, schema->fields) {
        const Input input = {.field = field, .row = schema->initial};
        Addend *addend = field_is_number(field) ? addend_that_follows(t, &input) : NULL;
        if (!addend)
            continue;
        const IniEntry *entry = setting_entry(t->engine->world.catalog, type, name, field->name);
        add_source(
            t, addend, &input,
            arena_format(t->arena, "%s%s%s.%s", type, *name ? "." : "", name, field->name),
            entry ? origin_text(t->arena, entry->origin)
                  : arena_format(t->arena, "the default of plugin %s", decl->plugin->decl.name));
    }
}

static void try_object(Tracing *t, Bitset *tried, tw_object object) {
    const World *world = &t->engine->world;
    if (!world_alive(world, object) || bitset_has(tried, slot_of(object)))
        return;
    bitset_put(tried, slot_of(object), true);
    EACH_PART (column, world, slot_of(object)) {
        if (column->part->sort != PART_PLAIN || !column->part->decl.origin.file)
            continue;
        EACH (field, column->part->schema.fields) {
            const Input input = {field, NULL, {object, path_of_field(world->catalog, field), -1}};
            bool itself = object == t->ref->object && input.ref.path == t->ref->path;
            Addend *addend =
                field_is_number(field) && !itself ? addend_that_follows(t, &input) : NULL;
            if (!addend)
                continue;
            const char *name = arena_format(t->arena, "%s.%s", object_text(t->arena, world, object),
                                            input.ref.path->decl.name);
            add_source(
                t, addend, &input, name,
                field_ref_origin(t->arena, world, &input.ref, access_input(t, &input, NULL)));
        }
    }
    EACH_IN_RING (slot, world,
                  object == TW_GAME ? 0 : world->objects.items[slot_of(object)].contents)
        try_object(t, tried, handle_at(world, slot));
}

/* All settings and parameters, and the objects involved in the change, with what they hold. */
static void try_everything(Tracing *t) {
    const Catalog *catalog = t->engine->world.catalog;
    const Actions *steps = &t->explanation.record->steps;
    Bitset tried = {0};
    for (uint32_t step = t->explanation.step; step; step = steps->items[step - 1].parent) {
        try_object(t, &tried, steps->items[step - 1].owner);
        try_object(t, &tried, steps->items[step - 1].actor);
        try_object(t, &tried, steps->items[step - 1].item);
    }
    try_object(t, &tried, t->ref->object);
    try_object(t, &tried, TW_GAME);
    EACH_DECL (const Ability, ability, catalog, TW_SPACE_ABILITY)
        try_keys(t, "ability", ability->decl.name, &ability->decl, &ability->params);
    EACH_DECL (const Processor, processor, catalog, TW_SPACE_PROCESSOR)
        try_keys(t, "processor", processor->decl.name, &processor->decl, &processor->params);
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN)
        try_keys(t, plugin->decl.name, "", &plugin->decl, &plugin->settings);
}

static bool is_as_recorded(const Tracing *t) {
    const Explanation *was = t->original;
    const Explanation *now = &t->explanation;
    Pool *pool = engine_pool(t->engine);
    return now->change &&
           field_same(pool, t->ref->path->field, now->change->after, was->change->after) &&
           (!was->step || (same_way(was, now) && first_moved(was, now) == now->addends.count));
}

/* In the child process. It adds nothing if the command does not do again what it did. */
static void trace(void *data, Text *answer) {
    Tracing *t = data;
    Match *match = t->call->match;
    t->engine->heartbeat = &t->engine->own_heartbeat; /* the supervisor watches the parent's */
    if (match->running)
        engine_rollback(t->engine, &match->transaction);
    match->running = false;
    match->spectator = (Spectator){0};
    match_watch_as(match, WATCH_EVERYTHING); /* the record names objects by their true ids */
    for (size_t i = 0; i < t->back; i++)
        history_move(state_history(match->state), t->engine, true, NULL);
    Record record = {.command = t->original->record->command};
    Transaction transaction;
    if (!run_again(t, &record, &transaction))
        return;
    t->explanation =
        explanation_of(t->arena, &record, t->ref, t->original->step ? t->original : NULL);
    engine_rollback(t->engine, &transaction);
    if (!is_as_recorded(t))
        return;
    if (t->explanation.addends.count)
        try_everything(t);
    /* Once more, so that the objects which the command spawns have their names. */
    run_again(t, &(Record){0}, &transaction);
    explanation_print(answer, &t->engine->world, t->ref, &t->explanation);
}

bool explanation_print_traced(Text *out, const CommandCall *call, const FieldRef *ref,
                              const Explanation *explanation, size_t back) {
    Tracing t = {.call = call,
                 .engine = match_engine(call->match),
                 .arena = call->arena,
                 .ref = ref,
                 .original = explanation,
                 .back = back};
    CLEANUP(process_free) Process child = {0};
    if (process_call(&child, PROCESS_SILENT, trace, &t))
        process_finish_call(&child, PROCESS_SILENT, trace, &t, TIME_LIMIT_MS);
    bool traced = child.ending.succeeded && child.answer.count;
    if (traced)
        text_add(out, text_string(&child.answer));
    return traced;
}
