/* The `abilities` table, and the reading of an ability's targets. */
#include "turn/ability.h"
#include "turn/run.h"
#include "turn/tables.h"
#include "world/schema_build.h"

static tw_name declare(tw_ctx *tw, const tw_ability_desc *given) {
    tw_ability_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_ABILITY");
    if (!catalog)
        return 0;
    Ability *ability = DECLARE(catalog, TW_SPACE_ABILITY, desc.name, Ability, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the ability '%s'", ability->decl.name);
    ability->actor_text = arena_string(&catalog->arena, desc.actor);
    ability->targets_text = arena_string(&catalog->arena, desc.targets);
    ability->params = schema_from_struct(catalog, owner, &desc.params);
    ability->cost = desc.flags & TW_FREE ? 0 : 1;
    ability->check = desc.check;
    ability->use = desc.use;
    ability->refresh = desc.refresh;
    ability->candidates = desc.candidates;
    ability->notation = desc.notation;
    ability->user = desc.user;
    ability->exact = desc.flags & TW_EXACT;
    if (ability->exact && !desc.candidates)
        catalog_error(catalog, "%s is TW_EXACT, but has no `candidates`; give it one", owner);
    return ability->decl.id;
}

static void wrap(tw_ctx *tw, const tw_wrap_desc *given) {
    tw_wrap_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_WRAP");
    if (!catalog)
        return;
    tw_name id = catalog_need(catalog, TW_SPACE_ABILITY, desc.ability);
    check_flags(engine_of(tw), desc.flags, 0, "TW_WRAP");
    if (!desc.check && !desc.use)
        catalog_error(catalog, "the wrapper of '%s' has neither `check` nor `use`; give it one",
                      catalog_text(catalog, id));
    const Wrap layer = {{catalog_text(catalog, id), id, catalog->origin, catalog->plugin},
                        filter_declare(catalog, desc.actor),
                        desc.check,
                        desc.use,
                        desc.user};
    VEC_PUSH_IN(&catalog->arena, catalog_rules(catalog)->wraps,
                arena_copy(&catalog->arena, &layer, sizeof layer));
}

/* Puts each parameter's value in place of "$name". */
static const char *with_params(Catalog *catalog, const Ability *ability, const char *text) {
    Text out = {0};
    while (text && *text) {
        size_t plain = strcspn(text, "$");
        text_bytes(&out, text, plain);
        text += plain;
        if (!*text)
            break;
        size_t length = strcspn(++text, " \t,|.");
        const char *name = arena_slice(&catalog->arena, text, length);
        const Field *field = schema_field(&ability->params, name);
        if (field)
            field_print(&out, AS_TEXT, catalog->pool, NULL, field, ability->params.initial);
        else
            catalog_error(catalog, "the ability '%s' has no parameter '%s'; %s", ability->decl.name,
                          name, schema_hint(&ability->params, &catalog->arena, name));
        text += length;
    }
    return arena_take_text(&catalog->arena, &out);
}

static void link_targets(Catalog *catalog, Ability *ability) {
    Words specs = split_list(&catalog->arena, with_params(catalog, ability, ability->targets_text));
    if (specs.count > TW_MAX_TARGETS) {
        catalog_error(catalog,
                      "the ability '%s' has more than %d targets; ask for the rest by a choice",
                      ability->decl.name, TW_MAX_TARGETS);
        return;
    }
    EACH (text, specs) {
        TargetSpec *spec = &ability->targets[ability->target_count++];
        *spec = target_spec_read(catalog, ability->decl.name, *text);
        if ((int64_t)spec->most - spec->least >= MOST_LISTED_NUMBERS && !ability->candidates)
            catalog_error(catalog,
                          "the ability '%s' has the target '%s', which is over the limit of %d "
                          "numbers; narrow it, or offer some of them in `candidates`",
                          ability->decl.name, *text, MOST_LISTED_NUMBERS);
        schema_add(catalog, &ability->target_schema,
                   arena_format(&catalog->arena, "target%zu", ability->target_count),
                   type_name(spec->type));
    }
}

void abilities_link(Catalog *catalog) {
    EACH_DECL (Ability, ability, catalog, TW_SPACE_ABILITY) {
        catalog->origin = ability->configured.file ? ability->configured : ability->decl.origin;
        ability->actor =
            filter_declare(catalog, with_params(catalog, ability, ability->actor_text));
        link_targets(catalog, ability);
        EACH (layer, catalog_rules(catalog)->wraps)
            for (const Ability *ancestor = ability; ancestor; ancestor = ancestor->base)
                if (ancestor->decl.id == (*layer)->decl.id)
                    VEC_PUSH_IN(&catalog->arena, ability->wraps, *layer);
        ability->trusted = ability->exact && ability->target_count;
        EACH (layer, ability->wraps)
            ability->trusted &= !(*layer)->check;
    }
}

static tw_status inner(tw_ctx *tw) { return ability_call_inner(engine_of(tw)); }

/* The use has no ability if that is not declared. Null if the command has failed. */
static const tw_request *read_request(Engine *engine, tw_request *copy, const tw_request *given,
                                      Right right, const char *function, Use *use) {
    const tw_request *request = engine_may(engine, right, function)
                                    ? engine_borrow(engine, copy, sizeof *copy, given, function)
                                    : NULL;
    if (!request)
        return NULL;
    use->ability = catalog_get(engine->world.catalog, TW_SPACE_ABILITY, request->ability);
    use->actor = request->actor;
    use->item = request->item;
    memcpy(use->targets, request->targets, sizeof use->targets);
    return request;
}

static bool take_request(Engine *engine, const tw_request *given, Right right, const char *function,
                         Use *use) {
    tw_request copy;
    const tw_request *request = read_request(engine, &copy, given, right, function, use);
    if (request && !use->ability)
        engine_unknown(engine, TW_SPACE_ABILITY, request->ability, function);
    return request && use->ability;
}

/* Processors such as a monster's AI are refused often and never read why, so for them no reason
 * is worded. */
static tw_status can(tw_ctx *tw, const tw_request *given) {
    Engine *engine = engine_of(tw);
    tw_request copy;
    Use use;
    const tw_request *request = read_request(engine, &copy, given, MAY_READ, "tw_can", &use);
    if (!request)
        return TW_FAILED;
    if (!use.ability && ability_is_listed(engine, request->ability, use.actor, &use.item))
        return engine_refuse(engine, "no plugin has the ability '%s' now",
                             catalog_text(engine->world.catalog, request->ability));
    if (!use.ability) {
        engine_find(engine, TW_SPACE_ABILITY, request->ability, "tw_can");
        return TW_FAILED;
    }
    const bool was_quiet = engine->quiet;
    engine->quiet |= engine->frame->callback == IN_PROCESSOR;
    const tw_status status = ability_check(engine, &use);
    engine->quiet = was_quiet;
    return status;
}

static bool can_any(tw_ctx *tw, tw_object actor, tw_name id) {
    Engine *engine = engine_of(tw);
    Ability *ability = engine_reach(engine, MAY_READ, TW_SPACE_ABILITY, id, "tw_can_any");
    return ability && ability_can_any(engine, ability, actor);
}

/* What runs with no cause is the turn order's doing, and so the actor's own choice. */
static tw_name chooser(const Engine *engine) {
    return engine->action->actor ? 0 : engine_rules(engine)->by_mind;
}

static tw_status use_now(tw_ctx *tw, const tw_request *request) {
    Engine *engine = engine_of(tw);
    Use use;
    return take_request(engine, request, MAY_WRITE, "tw_use_now", &use) && engine_spend(engine)
               ? ability_use(engine, &use, chooser(engine))
               : TW_FAILED;
}

static tw_status queue_use(tw_ctx *tw, tw_when when, const tw_request *request,
                           tw_trigger trigger) {
    Use use;
    return take_request(engine_of(tw), request, MAY_WRITE, "tw_queue_use", &use)
               ? ability_queue_use(engine_of(tw), when, &use, trigger, chooser(engine_of(tw)))
               : TW_FAILED;
}

static tw_status queue_refresh(tw_ctx *tw, tw_when when, tw_object actor, tw_name ability) {
    Engine *engine = engine_of(tw);
    if (engine_may(engine, MAY_WRITE, "tw_queue_refresh") &&
        (!ability || engine_find(engine, TW_SPACE_ABILITY, ability, "tw_queue_refresh")))
        engine_queue_unless(engine, when, ACT_REFRESH, ability, actor, (tw_trigger){0});
    return engine_status(engine);
}

static tw_status try_use(tw_ctx *tw, const tw_request *request, tw_use_fn look, void *user) {
    Engine *engine = engine_of(tw);
    Use use;
    if (engine->frame->callback == IN_BEHAVIOUR)
        return engine_fail(engine,
                           "tw_try cannot be called from a behaviour: the view runs no rules");
    return take_request(engine, request, MAY_READ, "tw_try", &use)
               ? ability_try(engine, &use, look, user)
               : TW_FAILED;
}

static tw_status redirect(tw_ctx *tw, const tw_request *request) {
    Engine *engine = engine_of(tw);
    Use use;
    if (engine->frame->callback != IN_CHECK && engine->frame->callback != IN_USE)
        return engine_fail(engine, "tw_redirect can only be called from a check or a use");
    if (engine->frame->callback == IN_CHECK && request &&
        !catalog_get(engine->world.catalog, TW_SPACE_ABILITY, request->ability))
        return can(tw, request);
    return take_request(engine, request, MAY_READ, "tw_redirect", &use)
               ? ability_redirect(engine, &use)
               : TW_FAILED;
}

const tw_abilities_1 abilities_table = {declare,       wrap,    inner,   ability_take_candidate,
                                        can,           can_any, use_now, queue_use,
                                        queue_refresh, try_use, redirect};
