#include "turn/action.h"

#include "base/hash.h"
#include "turn/ability.h"
#include "turn/processor.h"

const ActionSpace action_spaces[5] = {{TW_SPACE_ACTION, ACT_PLAIN, TW_SPACE_ACTION},
                                      {TW_SPACE_ABILITY, ACT_USE, SPACE_GONE_ABILITY},
                                      {TW_SPACE_PROCESSOR, ACT_SWEEP, SPACE_GONE_PROCESSOR},
                                      {SPACE_GONE_ABILITY, ACT_USE, SPACE_GONE_ABILITY},
                                      {SPACE_GONE_PROCESSOR, ACT_SWEEP, SPACE_GONE_PROCESSOR}};

static const Schema *gone(const Catalog *catalog, tw_space space, const Action *action) {
    const ActionType *type = catalog_get(catalog, space, action->type);
    return type ? &type->args : NULL;
}

const Schema *action_schema(const Catalog *catalog, const Action *action) {
    static const Schema none;
    const ActionType *type = catalog_get(catalog, TW_SPACE_ACTION, action->type);
    const Ability *ability = catalog_get(catalog, TW_SPACE_ABILITY, action->type);
    const Processor *processor = catalog_get(catalog, TW_SPACE_PROCESSOR, action->type);
    switch (action->op) {
    case ACT_PLAIN: return type ? &type->args : NULL;
    case ACT_USE:
        return ability ? &ability->target_schema : gone(catalog, SPACE_GONE_ABILITY, action);
    case ACT_SWEEP:
    case ACT_PROCESS:
        return processor ? &processor->params : gone(catalog, SPACE_GONE_PROCESSOR, action);
    case ACT_CHOICE: return &catalog_rules(catalog)->choice_args;
    case ACT_TURN: return &catalog_rules(catalog)->turn_args;
    default: return &none;
    }
}

void action_spill(Pool *pool, Action *action, const void *args, uint32_t size) {
    uint32_t count = (size + 7) / 8;
    tw_value *words = mem_zeroed(count, sizeof *words);
    memcpy(words, args, size);
    action->args.spilled = list_splice(pool, (tw_list){0}, 0, 0, words, count);
    free(words);
}

uint64_t action_hash(const Catalog *catalog, const Action *action) {
    const tw_name names[] = {action->type, action->extra, action->trigger, action->ability};
    uint64_t hash = hash_pair(action->op, (uint64_t)action->owner, action->raises);
    hash = hash_pair(hash, (uint64_t)action->actor, (uint64_t)action->item);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        hash = hash_pair(hash, i, names_entry(&catalog->pool->names, names[i])->hash);
    const Schema *schema = action_schema(catalog, action);
    if (!schema)
        return hash;
    const void *args = action_args(catalog->pool, action, schema->size);
    return hash_pair(hash, schema_hash_row(catalog->pool, schema, args), 0);
}

void action_print(Text *out, const World *world, const Action *action) {
    static const char *const verbs[] = {"",         "use ",   "refresh ",  "phase ",  "process ",
                                        "process ", "choice", "next turn", "command", "listener "};
    const Catalog *catalog = world->catalog;
    const Schema *schema = action_schema(catalog, action);
    const void *args = schema ? action_args(catalog->pool, action, schema->size) : NULL;
    text_add(out, verbs[action->op]);
    if (action->op == STEP_LISTENER)
        text_format(out, "%s on ", catalog_text(catalog, action->extra));
    text_add(out, action->op == ACT_REFRESH && !action->type ? "all"
                                                             : catalog_text(catalog, action->type));
    if (schema && action->op == ACT_USE) {
        EACH (field, schema->fields) {
            text_add(out, " ");
            field_print(out, AS_TEXT, catalog->pool, world, field, args);
        }
    } else if (schema && action->op != ACT_TURN) {
        row_print(out, world, schema, args);
    }
    if (action->owner && action->owner != TW_GAME) {
        text_add(out, action->op == ACT_USE ? " by " : " for ");
        object_print(out, world, action->owner);
    }
    if (action->trigger)
        text_format(out, " unless %s", catalog_text(catalog, action->trigger));
}
