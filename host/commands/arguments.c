/* Reading a command's arguments: objects, fields, filters, events and levels. */
#include "commands/call.h"
#include "match/campaign.h"
#include "turn/event.h"
#include "world/directions.h"

bool call_parsed(const CommandCall *call, bool ok) {
    return ok || call_fail(call, "%s", call->reading.error);
}

const void *call_declared(const CommandCall *call, tw_space space, const char *name) {
    const void *found = catalog_find(call->catalog, space, name);
    if (!found)
        call_fail(call, "%s", catalog_unknown(call->catalog, call->arena, space, name));
    return found;
}

const char *call_on_level(const CommandCall *call, const char *word) {
    return seat_on_level(call->engine, seat_first_actor(call->engine), call->arena, word);
}

bool call_object(CommandCall *call, const char *text, tw_object *object) {
    *object = 0;
    return text ? call_parsed(call, object_parse(&call->reading, call_on_level(call, text), object))
                : call_usage(call);
}

bool call_value_target(const CommandCall *call, const TargetSpec *spec, const char *text,
                       tw_target *target) {
    int64_t value = 0;
    bool fits = spec->type == TW_INT64 && parse_integer(text, &value) && value >= spec->least &&
                value <= spec->most;
    for (size_t i = 0; !fits && i < spec->names.count; i++) {
        value = spec->names.items[i];
        fits = strcasecmp(catalog_text(call->catalog, spec->names.items[i]), text) == 0;
    }
    *target = tw_to_target(value);
    return fits || call_fail(call, "the target cannot be '%.60s'; give %s", text,
                             target_values_text(call->catalog, call->arena, spec));
}

static bool parse_index(Reading *reading, const char *bracket, const Field *field, int64_t *index) {
    if (ends_with(bracket, "]") &&
        parse_integer(arena_slice(reading->arena, bracket + 1, strlen(bracket) - 2), index) &&
        *index >= 0 && *index < field->length)
        return true;
    return reading_fail(reading, "%s has no element %s; give [0] to [%u]", field->name, bracket,
                        field->length - 1);
}

static bool field_ref_parse(Reading *reading, const char *text, FieldRef *ref) {
    const Catalog *catalog = reading->world->catalog;
    const char *dot = strchr(text, '.');
    if (!dot || !strchr(dot + 1, '.'))
        return reading_fail(
            reading, "'%s' names no value; write OBJECT.PART.FIELD, such as hero.life.hp", text);
    const char *holder = arena_slice(reading->arena, text, (size_t)(dot - text));
    const char *name = arena_slice(reading->arena, dot + 1, strcspn(dot + 1, "["));
    if (!object_parse(reading, holder, &ref->object))
        return false;
    const FieldPath *path = catalog_find(catalog, TW_SPACE_FIELD, name);
    if (!path)
        return reading_fail(reading, "%s",
                            catalog_unknown(catalog, reading->arena, TW_SPACE_FIELD, name));
    if (path->field->dormant)
        return reading_fail(reading, "%s lies dormant; its values wait until it is declared again",
                            path->decl.name);
    ref->path = world_resolve(reading->world, ref->object, path);
    if (!ref->path)
        return reading_fail(reading, "%s has no %s; 'show %s' lists what it has", holder,
                            path->part->decl.name, holder);
    ref->index = -1;
    return !strchr(dot, '[') ||
           parse_index(reading, strchr(dot, '['), ref->path->field, &ref->index);
}

bool call_field_ref(CommandCall *call, const char *text, FieldRef *ref) {
    return text ? call_parsed(call, field_ref_parse(&call->reading, call_on_level(call, text), ref))
                : call_usage(call);
}

Field field_ref_alone(const FieldRef *ref) {
    Field field = *ref->path->field;
    field.offset = 0;
    field.length = ref->index < 0 ? field.length : 1;
    return field;
}

/* Terms such as `hostile` and `within` are seen from the object that is to act. */
bool call_find(CommandCall *call, Objects *found) {
    Filter filter = {0};
    if (!call_parsed(call, filter_compile(&call->reading, call->catalog, call_rest(call), &filter)))
        return false;
    CLEANUP(vec_free) Objects all = {0};
    filter_find(&call->engine->world, &filter, seat_first_actor(call->engine), &all);
    VEC_APPEND_IN(call->arena, *found, all);
    return true;
}

static bool read_fields(CommandCall *call, const Event *event, void *row) {
    const Schema *fields = &event->fields;
    for (const char *word; (word = call_word(call));) {
        const char *key = arena_slice(call->arena, word, strcspn(word, "="));
        const Field *field = schema_field(fields, key);
        if (!word[strlen(key)])
            return call_usage(call);
        if (!field)
            return call_fail(call, "the event '%s' has no field '%s'; %s", event->decl.name, key,
                             schema_hint(fields, call->arena, key));
        if (!call_parsed(call,
                         field_assign(&call->reading, field, row, INI_SET, word + strlen(key) + 1)))
            return false;
    }
    return true;
}

const Event *call_event(CommandCall *call, tw_object *object, void **row) {
    if (!call_object(call, call->words.count < 3 ? NULL : call_word(call), object))
        return NULL;
    const Event *event = call_declared(call, TW_SPACE_EVENT, call_word(call));
    *row = event ? arena_copy(call->arena, world_initial_row(&call->engine->world, &event->fields),
                              event->fields.size)
                 : NULL;
    return event && read_fields(call, event, *row) ? event : NULL;
}

bool call_restart_seed(CommandCall *call, uint64_t *seed) {
    if (!call_take(call, "seed"))
        return call_end(call);
    const char *word = call_word(call);
    if (!word)
        return call_usage(call);
    return seed_parse(word, seed)
               ? call_end(call)
               : call_fail(call, "'%.60s' is no seed; give a whole number of at most 64 bits",
                           word);
}

/* With debug off, a campaign goes only where play has led. */
static bool follows_campaign(const CommandCall *call, bool again, bool next) {
    const Engine *engine = match_engine(call->match);
    const TurnState *turn = engine_turn(engine);
    if (!campaign_state(engine) || (catalog_content(call->catalog)->debug && !call->guest))
        return true;
    if (!guest_may_move(call->guest, &call->reply->error))
        return false;
    if (call->guest && again && call->words.count > 1)
        return call_fail(call, "'restart seed' is barred over the network");
    if (call->guest && again && catalog_nth(call->catalog, TW_SPACE_SEAT, 1) &&
        (!turn->over || campaign_may_go_on(engine)))
        return call_fail(call, "beside other seats, 'restart' is barred until the level is lost");
    if (!again && !next)
        return call_fail(call, "a campaign with [game] debug = off goes on only by 'level next'");
    if (!again && seat_choice(engine) && (turn->over || campaign_state(engine)->go))
        return call_fail(call, "'level next' must wait until the choice is answered with 'choose'");
    return again || campaign_may_go_on(engine) ||
           call_fail(call, "'level next' is barred by [game] debug = off until the level is won");
}

int32_t call_level(CommandCall *call, uint64_t *seed) {
    int64_t level = call->match->state->setup.level;
    *seed = call->match->state->setup.seed;
    if (same(call->command->name, "restart"))
        return call_restart_seed(call, seed) && follows_campaign(call, true, false) ? (int32_t)level
                                                                                    : 0;
    char *word = arena_string(call->arena, call_word(call));
    const Engine *engine = match_engine(call->match);
    const bool next = word && same(lower_case(word), "next");
    if (next) {
        level = campaign_state(engine) ? campaign_next_level(engine) : level + 1;
    } else if (word && same(word, "previous")) {
        level--;
    } else if (!word || !parse_integer(word, &level)) {
        call_usage(call);
        return 0;
    }
    int32_t levels = engine_match(engine)->levels;
    if (next && !level) {
        call_fail(call, "no level follows this one");
        return 0;
    }
    if (level < 1 || level > levels) {
        call_fail(call, "there is no level %lld; they go from 1 to %d", (long long)level, levels);
        return 0;
    }
    return call_end(call) && follows_campaign(call, false, next) ? (int32_t)level : 0;
}
