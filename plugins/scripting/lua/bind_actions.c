/* Actions, choices, triggers and causes. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "layout.h"
#include "library.h"
#include "members.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_CANCEL = 200, STEPS_PER_CHOICE = 100 };

/* A script can queue only its own, since the host takes their arguments as a struct. For the same
 * reason it cannot replace another plugin's. */
typedef struct Action {
    Script *script;
    tw_name name;
    int run;
    const Layout *args;
    const void *initial;
    const struct Action *next;
} Action;

static int call_action(lua_State *L) {
    const tw_act *act = call_of(L)->given;
    lua_createtable(L, 0, 3);
    set_member(L, "owner", TW_OBJECT, act->owner);
    set_member(L, "answer", TW_NAME, act->answer);
    push_row(L, ((const Action *)act->user)->args, act->args);
    lua_setfield(L, -2, "args");
    return call_callback(L);
}

static tw_status on_run(tw_ctx *tw, const tw_act *act) {
    const Action *action = act->user;
    return call_run(&(Call){.tw = tw, .script = action->script, .given = act}, action->run,
                    call_action);
}

static int declare_action(lua_State *L) {
    Script *script = script_of(L);
    const char *name = check_declaration(L, "Action");
    Action *action = tw_keep(host_of(L), sizeof *action);
    action->script = script;
    action->run = callback_member(L, 2, "run");
    action->args = layout_member(L, 2, "args");
    action->initial = layout_initial(L, action->args);
    action->name = TW_ACTION(host_of(L), .name = name, .args = action->args->schema,
                             .flags = flag_member(L, 2, "passive", TW_PASSIVE),
                             .run = action->run ? on_run : NULL, .user = action)
                       .id;
    action->next = script->actions;
    script->actions = action;
    return 0;
}

/* What the arguments (action, options) of tw.queue and tw.ask_seat have in common. */
static tw_choice read_queueing(lua_State *L, const char *class) {
    tw_choice choice = {.size = sizeof choice, .then = {check_name(L, 1, "the action")}};
    const Action *action = script_of(L)->actions;
    for (; action && action->name != choice.then.id; action = action->next)
        charge(L, 1);
    if (!action)
        raise_error(L, "this mod has no action '%s'; declare it with tw.action",
                    lua_tostring(L, 1));
    check_members(L, 2, class);
    const size_t size = action->args->schema.width;
    charge(L, size / 4);
    void *args = memcpy(lua_newuserdatauv(L, size, 0), action->initial, size);
    if (lua_getfield(L, 2, "args") != LUA_TNIL)
        to_row(L, -1, action->args, args, false);
    choice.args = args;
    choice.when = when_member(L, 2);
    choice.owner = object_member(L, 2, "owner");
    choice.owner = choice.owner ? choice.owner : TW_GAME;
    return choice;
}

static int queue(lua_State *L) {
    const tw_choice given = read_queueing(L, "Queueing");
    tw_queue(host_of(L), given.when, given.then, given.owner, given.args,
             (tw_trigger){name_member(L, 2, "cancelled_by")});
    return 0;
}

/* "yes, no" */
static const char *join_options(lua_State *L) {
    if (lua_getfield(L, 2, "options") != LUA_TTABLE)
        raise_wrong_type(L, -1, "options", "a list of names");
    const int options = lua_gettop(L);
    const lua_Integer count = length_of(L, options);
    lua_pushliteral(L, "");
    for (lua_Integer i = 1; i <= count; i++) {
        charge(L, STEPS_PER_CHOICE);
        lua_geti(L, options, i);
        const char *option = check_spelling(L, -1, "an option");
        lua_pop(L, 1);
        append_item(L, option);
    }
    return lua_tostring(L, -1);
}

static int ask_seat(lua_State *L) {
    tw_choice choice = read_queueing(L, "Choice");
    choice.seat = name_member(L, 2, "seat");
    if (!choice.seat)
        raise_error(L, "a choice needs a seat to ask");
    choice.prompt = text_member(L, 2, "prompt");
    choice.options = join_options(L);
    tw_ask_seat(host_of(L), &choice);
    return 0;
}

static int cancel(lua_State *L) {
    charge(L, STEPS_PER_CANCEL);
    tw_cancel(host_of(L), check_object(L, 1));
    return 0;
}

static int declare_trigger(lua_State *L) {
    tw_declare_trigger(host_of(L), check_spelling(L, 1, "a trigger"));
    return 0;
}

static tw_trigger check_trigger(lua_State *L) {
    check_object(L, 1);
    return (tw_trigger){check_name(L, 2, "the trigger")};
}

static int raise_trigger(lua_State *L) {
    const tw_trigger trigger = check_trigger(L);
    tw_raise(host_of(L), check_object(L, 1), trigger);
    return 0;
}

static int lower_trigger(lua_State *L) {
    const tw_trigger trigger = check_trigger(L);
    tw_lower(host_of(L), check_object(L, 1), trigger);
    return 0;
}

static int raised(lua_State *L) {
    const tw_trigger trigger = check_trigger(L);
    lua_pushboolean(L, tw_raised(host_of(L), check_object(L, 1), trigger));
    return 1;
}

static int get_cause(lua_State *L) {
    const tw_cause cause = tw_get_cause(host_of(L));
    lua_createtable(L, 0, 3);
    set_member(L, "ability", TW_NAME, cause.ability);
    set_member(L, "actor", TW_OBJECT, cause.actor);
    set_member(L, "item", TW_OBJECT, cause.item);
    return 1;
}

static int set_cause(lua_State *L) {
    check_members(L, 1, "Cause");
    tw_cause cause = {.size = sizeof cause, .ability = name_member(L, 1, "ability")};
    cause.actor = object_member(L, 1, "actor");
    cause.item = object_member(L, 1, "item");
    tw_set_cause(host_of(L), &cause);
    return 0;
}

static const Binding rows[] = {
    {"tw.action", "fun(name: string, description: Action)", "Declares an action.", declare_action,
     WHEN_LOADING},
    {"tw.queue", "fun(action: string, how: Queueing?)", "Queues one of this mod's actions.", queue,
     WHEN_WRITING},
    {"tw.ask_seat", "fun(action: string, choice: Choice)",
     "Queues a choice. The queue waits there for `choose OPTION`, and then the action runs.",
     ask_seat, WHEN_WRITING},
    {"tw.trigger", "fun(name: string)",
     "Declares a trigger: a flag on each object, whose raising drops the actions that are "
     "`cancelled_by` it.",
     declare_trigger, WHEN_LOADING},
    {"tw.cause", "fun(): Cause", "Who is behind what is running.", get_cause, WHEN_READING},
    {"tw.set_cause", "fun(cause: Cause)",
     "Gives another cause to the rest of the callback, and to all that it sets off.", set_cause,
     WHEN_WRITING},
    {"Object.cancel", "fun(self: Object)", "Drops the actions that it owns, but for passive ones.",
     cancel, WHEN_WRITING},
    {"Object.raise", "fun(self: Object, trigger: string)", "Raises its trigger.", raise_trigger,
     WHEN_WRITING},
    {"Object.lower", "fun(self: Object, trigger: string)", "Lowers its trigger.", lower_trigger,
     WHEN_WRITING},
    {"Object.raised", "fun(self: Object, trigger: string): boolean",
     "Whether the trigger is up on it or on the game.", raised, WHEN_READING},
    {"Action", NULL, "A step that waits in the queue."},
    {"Action.run", "fun(act: Act): any, string?", "What it does."},
    {"Action.args", "Fields?", "Its arguments."},
    {"Action.passive", "boolean?", "It happens to its owner, so `cancel` leaves it."},
    {"Act", NULL, "What an action's callback gets."},
    {"Act.owner", "Object", "Its owner."},
    {"Act.args", "table<string, any>", "Its arguments."},
    {"Act.answer", "string?", "The option that was chosen."},
    {"Queueing", NULL, "How an action is queued."},
    {"Queueing.owner", "Object?", "It is dropped if this is deleted first. By default the game."},
    {"Queueing.args", "table<string, any>?", "Its arguments."},
    {"Queueing.when", "\"yield\"|\"append\"|\"urgent\"?",
     "In the running action's place (the default), behind all that waits, or ahead of all."},
    {"Queueing.cancelled_by", "string?", "A trigger, on its owner or the game, that drops it."},
    {"Choice", NULL, "A question to a player."},
    {"Choice.seat", "string", "Who is asked."},
    {"Choice.prompt", "string?", "The question."},
    {"Choice.options", "string[]", "The answers, each one word."},
    {"Choice.owner", "Object?", "As in Queueing."},
    {"Choice.args", "table<string, any>?", "As in Queueing."},
    {"Choice.when", "\"yield\"|\"append\"|\"urgent\"?", "As in Queueing."},
    {"Cause", NULL, "A use, which all that it sets off inherits."},
    {"Cause.ability", "string?", "The ability."},
    {"Cause.actor", "Object?", "Who used it."},
    {"Cause.item", "Object?", "The item that granted it."},
    {NULL}};

const Topic action_topic = {"Actions and choices", rows, NULL};
