/* Queueing an action under a trigger, which drops it once the trigger is raised. */
#include "turn/run.h"

Column *trigger_column(Engine *engine, tw_trigger trigger, const char *function) {
    Column *column = world_column(&engine->world, trigger.id);
    if (LIKELY(column && column->part->sort == PART_TRIGGER))
        return column;
    if (engine_find(engine, TW_SPACE_PART, trigger.id, function))
        engine_fail(engine, "%s: '%s' is a part, not a trigger", function,
                    catalog_text(engine->world.catalog, trigger.id));
    return NULL;
}

Action *engine_queue_unless(Engine *engine, tw_when when, ActionOp op, tw_name type,
                            tw_object owner, tw_trigger trigger) {
    TriggerState trigger_row = {0};
    if (UNLIKELY(!owner || (uint32_t)when > TW_URGENT)) {
        engine_fail(engine, "an action needs an owner (TW_GAME for none), and TW_YIELD, TW_APPEND "
                            "or TW_URGENT");
        return NULL;
    }
    if (trigger.id) {
        const Column *column = trigger_column(engine, trigger, "tw_queue");
        if (!column || (trigger_row = trigger_state(&engine->world, column, owner)).up)
            return NULL;
    }
    Action *action = engine_queue(engine, when, op, type, owner);
    if (action && trigger.id) {
        action->trigger = trigger.id;
        action->raises = trigger_row.raises & RAISES_MASK;
    }
    return action;
}
