/* Declaring abilities and wrappers, and the `use` that their callbacks get. */
#include "bindings.h"
#include "call.h"
#include "fields.h"
#include "layout.h"
#include "members.h"
#include "targets.h"
#include "text.h"
#include "values.h"

typedef struct Ability {
    Script *script;
    const Layout *params; /* null in a wrapper, which knows them only by name */
    int check, use, refresh, candidates, notation;
} Ability;

static void push_use(lua_State *L) {
    *(uint64_t *)push_userdata(L, USERDATA_USE, sizeof(uint64_t)) = call_of(L)->number;
}

static const tw_use *check_use(lua_State *L) {
    return check_running(L, *(const uint64_t *)check_userdata(L, 1, USERDATA_USE))->given;
}

static int call_with_use(lua_State *L) {
    push_use(L);
    return call_callback(L);
}

static int offer_candidates(lua_State *L) {
    const tw_use *use = call_of(L)->given;
    push_use(L);
    lua_call(L, 1, 1);
    if (!lua_isnil(L, 1) && !lua_istable(L, 1) && !test_userdata(L, 1, USERDATA_LIST))
        raise_wrong_type(L, 1, "what `candidates` returns", "a list");
    for (lua_Integer i = 1; !lua_isnil(L, 1) && lua_geti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        tw_ctx *tw = binding_begin(L, "a candidate", WHEN_SPECIAL);
        if (!tw_candidate(tw, to_target(L, -1, use->ability, use->target_count)))
            break;
    }
    call_check(L);
    return 0;
}

static tw_status run(tw_ctx *tw, const tw_use *use, CallSort sort, int function,
                     lua_CFunction body) {
    const Ability *ability = use->user;
    return call_run(&(Call){.tw = tw, .script = ability->script, .sort = sort, .given = use},
                    function, body);
}

static tw_status on_check(tw_ctx *tw, const tw_use *use) {
    return run(tw, use, CALL_CHECK, ((const Ability *)use->user)->check, call_with_use);
}

static tw_status on_use(tw_ctx *tw, const tw_use *use) {
    return run(tw, use, CALL_RULE, ((const Ability *)use->user)->use, call_with_use);
}

static tw_status on_refresh(tw_ctx *tw, const tw_use *use) {
    return run(tw, use, CALL_RULE, ((const Ability *)use->user)->refresh, call_with_use);
}

static tw_status on_candidates(tw_ctx *tw, const tw_use *use) {
    return run(tw, use, CALL_RULE, ((const Ability *)use->user)->candidates, offer_candidates);
}

static int write_move(lua_State *L) {
    push_use(L);
    lua_call(L, 1, 1);
    if (lua_isnil(L, 1))
        return 0;
    const char *text = to_text(L, 1, "a move's notation");
    char *copy = memcpy(tw_scratch(host_of(L), strlen(text) + 1), text, strlen(text));
    *(const char **)call_of(L)->user = copy;
    return 0;
}

static const char *on_notation(tw_ctx *tw, const tw_use *use) {
    const Ability *ability = use->user;
    const char *text = NULL;
    call_run(&(Call){.tw = tw, .script = ability->script, .given = use, .user = (void *)&text},
             ability->notation, write_move);
    return text;
}

static Ability *keep_ability(lua_State *L) {
    Ability *ability = tw_keep(host_of(L), sizeof *ability);
    ability->script = script_of(L);
    ability->check = callback_member(L, 2, "check");
    ability->use = callback_member(L, 2, "use");
    return ability;
}

static int declare_ability(lua_State *L) {
    tw_ability_desc desc = {.size = sizeof desc, .name = check_declaration(L, "Ability")};
    Ability *ability = desc.user = keep_ability(L);
    ability->params = layout_member(L, 2, "params");
    ability->refresh = callback_member(L, 2, "refresh");
    ability->candidates = callback_member(L, 2, "candidates");
    ability->notation = callback_member(L, 2, "notation");
    desc.flags = flag_member(L, 2, "replaces", TW_REPLACES);
    desc.flags |= flag_member(L, 2, "free", TW_FREE);
    desc.actor = text_member(L, 2, "actor");
    desc.targets = text_member(L, 2, "targets");
    desc.params = ability->params->schema;
    desc.check = ability->check ? on_check : NULL;
    desc.use = ability->use ? on_use : NULL;
    desc.refresh = ability->refresh ? on_refresh : NULL;
    desc.candidates = ability->candidates ? on_candidates : NULL;
    desc.notation = ability->notation ? on_notation : NULL;
    host_of(L)->abilities->declare(host_of(L), &desc);
    return 0;
}

static int wrap(lua_State *L) {
    const char *name = check_declaration(L, "Wrapper");
    Ability *wrapper = keep_ability(L);
    TW_WRAP(host_of(L), .ability = name, .actor = text_member(L, 2, "actor"), .user = wrapper,
            .check = wrapper->check ? on_check : NULL, .use = wrapper->use ? on_use : NULL);
    return 0;
}

static int use_ability(lua_State *L) {
    push_name(L, check_use(L)->ability);
    return 1;
}

static int use_actor(lua_State *L) {
    push_object(L, check_use(L)->actor);
    return 1;
}

static int use_item(lua_State *L) {
    push_object(L, check_use(L)->item);
    return 1;
}

static int use_params(lua_State *L) {
    const tw_use *use = check_use(L);
    const Layout *params = ((const Ability *)use->user)->params;
    if (params)
        push_row(L, params, use->params);
    else if (use == call_of(L)->given)
        push_fields(L, TW_SPACE_ABILITY, use->ability);
    else
        raise_error(L, "a wrapper must read its parameters in its own callback");
    return 1;
}

static int use_target(lua_State *L) {
    const tw_use *use = check_use(L);
    if (use->target_count)
        push_target(L, use->ability, 0, use->targets[0]);
    else
        lua_pushnil(L);
    return 1;
}

static int use_targets(lua_State *L) {
    const tw_use *use = check_use(L);
    lua_createtable(L, (int)use->target_count, 0);
    for (size_t i = 0; i < use->target_count; i++) {
        push_target(L, use->ability, i, use->targets[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int use_cell(lua_State *L) {
    const tw_use *use = check_use(L);
    push_cell(L, use->target_count ? use->targets[0].cell : TW_NOWHERE);
    return 1;
}

static int use_direction(lua_State *L) {
    const tw_use *use = check_use(L);
    push_direction(L, use->target_count ? use->targets[0].direction : 0);
    return 1;
}

static int use_inner(lua_State *L) {
    check_use(L);
    return push_status(L, tw_inner(host_of(L)));
}

static int use_index(lua_State *L) { return index_class(L, "Use"); }

static void open_abilities(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", use_index}, {NULL, NULL}};
    set_metamethods(L, USERDATA_USE, methods);
}

static const Binding rows[] = {
    {"tw.ability", "fun(name: string, description: Ability)", "Declares an ability.",
     declare_ability, WHEN_LOADING},
    {"tw.wrap", "fun(ability: string, description: Wrapper)",
     "Goes around another plugin's ability.", wrap, WHEN_LOADING},
    {"Ability", NULL, "What an object can do."},
    {"Ability.actor", "string?", "A filter for who can use it."},
    {"Ability.targets", "string?",
     "Up to four, with commas between: `direction`, `cell within=5 without solid`, `number 1..9`, "
     "`one of red blue`, or a filter for an object."},
    {"Ability.params", "Fields?",
     "Set in `[ability NAME]`. In `targets`, `$range` stands for one."},
    {"Ability.check", "(fun(use: Use): any, string?)?",
     "Whether it is legal now, and if not why. It may only read."},
    {"Ability.use", "(fun(use: Use): any, string?)?", "The effect. It may still refuse."},
    {"Ability.refresh", "(fun(use: Use))?",
     "Runs on `Object:refresh`, to refuel it or cool it down."},
    {"Ability.candidates", "(fun(use: Use): any[])?",
     "A shorter list of what the next target could be. It may only read."},
    {"Ability.notation", "(fun(use: Use): string?)?",
     "A legal use as players write it, such as `e2e4`. It may only read."},
    {"Ability.free", "boolean?", "It costs 0, not 1, so it does not end the turn."},
    {"Ability.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {"Wrapper", NULL, "What runs in place of an ability's callbacks, and calls `use:inner()`."},
    {"Wrapper.actor", "string?", "A filter. The uses of other actors go past the wrapper."},
    {"Wrapper.check", "(fun(use: Use): any, string?)?", "Goes around its check."},
    {"Wrapper.use", "(fun(use: Use): any, string?)?", "Goes around its effect."},
    {"Use", NULL, "What an ability's callbacks get."},
    {"Use.ability", "string", "Its name, which may be of one derived from it.", use_ability,
     WHEN_READING},
    {"Use.actor", "Object", "Who uses it.", use_actor, WHEN_READING},
    {"Use.item", "Object?", "The carried object that grants it.", use_item, WHEN_READING},
    {"Use.params", "table<string, any>", "Its parameters.", use_params, WHEN_READING},
    {"Use.target", "any", "The first target: an object, a cell, a direction, a number or a name.",
     use_target, WHEN_READING},
    {"Use.targets", "any[]", "All the targets that have been chosen.", use_targets, WHEN_READING},
    {"Use.cell", "Cell?", "The first target's cell; for a direction, the next cell that way.",
     use_cell, WHEN_READING},
    {"Use.direction", "string?", "The way toward the first target.", use_direction, WHEN_READING},
    {"Use.inner", "fun(self: Use): boolean", "In a wrapper: runs the check or use that it wraps.",
     use_inner, WHEN_SPECIAL},
    {NULL}};

const Topic ability_topic = {"Abilities", rows, open_abilities};
