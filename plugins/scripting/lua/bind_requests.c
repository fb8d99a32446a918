/* Having an object use an ability, or asking whether it could. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "members.h"
#include "targets.h"
#include "text.h"
#include "values.h"

enum { FIRST_TARGET = 3, STEPS_PER_REQUEST = 30, STEPS_PER_TRY = 300 };

/* From the arguments (actor, ability, targets..., options), of which the last is optional. Leaves
 * the options on top of the stack. */
static tw_request read_request(lua_State *L, const char *class) {
    tw_request request = {.size = sizeof request, .actor = check_object(L, 1)};
    request.ability = check_name(L, 2, "the ability");
    const int options = lua_gettop(L) + !lua_istable(L, -1);
    check_members(L, options, class);
    for (int i = FIRST_TARGET; i < options; i++) {
        const tw_target target = to_target(L, i, request.ability, (size_t)i - FIRST_TARGET);
        request.targets[i - FIRST_TARGET] = target;
    }
    check_enough_targets(L, request.ability, (size_t)options - FIRST_TARGET);
    request.item = object_member(L, options, "item");
    charge(L, STEPS_PER_REQUEST);
    return request;
}

static int submit(lua_State *L, tw_status (*function)(tw_ctx *tw, const tw_request *request)) {
    const tw_request request = read_request(L, "UseOptions");
    return push_status(L, function(host_of(L), &request));
}

static int can(lua_State *L) { return submit(L, tw_can); }
static int use(lua_State *L) { return submit(L, tw_use_now); }
static int redirect(lua_State *L) { return submit(L, tw_redirect); }

static int can_any(lua_State *L) {
    const tw_object actor = check_object(L, 1);
    charge(L, STEPS_PER_TRY);
    lua_pushboolean(L, tw_can_any(host_of(L), actor, check_name(L, 2, "the ability")));
    return 1;
}

static int queue_use(lua_State *L) {
    const tw_request request = read_request(L, "QueuedUseOptions");
    const int options = lua_gettop(L);
    const tw_when when = when_member(L, options);
    const tw_trigger trigger = {name_member(L, options, "cancelled_by")};
    tw_queue_use(host_of(L), when, &request, trigger);
    return 0;
}

static int refresh(lua_State *L) {
    const tw_object actor = check_object(L, 1);
    tw_queue_refresh(host_of(L), TW_YIELD, actor, to_name(L, 2, "the ability"));
    return 0;
}

/* The function is on top of the stack of `try`, which is still running. */
static tw_status on_inspect(tw_ctx *tw, const tw_use *given) {
    Script *script = given->user;
    return call_run(&(Call){.tw = tw, .script = script, .sort = CALL_CHECK}, -lua_gettop(script->L),
                    call_callback);
}

static int try_use(lua_State *L) {
    const tw_request request = read_request(L, "TryOptions");
    const bool inspects = push_function_member(L, -1, "inspect");
    charge(L, STEPS_PER_TRY);
    return push_status(L, tw_try(host_of(L), &request, inspects ? on_inspect : NULL, script_of(L)));
}

static const Binding rows[] = {
    {"Object.can", "fun(self: Object, ability: string, ...: any): boolean",
     "Whether it could use an ability now on these targets, after which may come UseOptions.", can,
     WHEN_READING},
    {"Object.can_any", "fun(self: Object, ability: string): boolean",
     "Whether any targets make an ability legal now.", can_any, WHEN_READING},
    {"Object.use", "fun(self: Object, ability: string, ...: any): boolean",
     "Checks and uses it at once. A refusal leaves no trace.", use, WHEN_WRITING},
    {"Object.redirect", "fun(self: Object, ability: string, ...: any): boolean",
     "In a check or a use: checks or uses another ability in its place.", redirect, WHEN_SPECIAL},
    {"Object.queue_use", "fun(self: Object, ability: string, ...: any)",
     "Queues a use, which is checked when it runs. QueuedUseOptions may come last.", queue_use,
     WHEN_WRITING},
    {"Object.try", "fun(self: Object, ability: string, ...: any): boolean",
     "Runs a use and all that it sets off, and takes it back. TryOptions may come last.", try_use,
     WHEN_READING},
    {"Object.refresh", "fun(self: Object, ability: string?)",
     "Queues the refresh of one of its abilities, or of all.", refresh, WHEN_WRITING},
    {"UseOptions", NULL, "A table that may follow the targets."},
    {"UseOptions.item", "Object?", "The carried object whose ability it is."},
    {"QueuedUseOptions", NULL, "A table that may follow the targets."},
    {"QueuedUseOptions.item", "Object?", "The carried object whose ability it is."},
    {"QueuedUseOptions.when", "\"yield\"|\"append\"|\"urgent\"?", "As for an action."},
    {"QueuedUseOptions.cancelled_by", "string?", "A trigger that drops it."},
    {"TryOptions", NULL, "A table that may follow the targets."},
    {"TryOptions.item", "Object?", "The carried object whose ability it is."},
    {"TryOptions.inspect", "(fun(): any)?",
     "Reads the outcome before it is taken back. If it refuses, `try` returns false."},
    {NULL}};

const Topic request_topic = {"Using abilities", rows, NULL};
