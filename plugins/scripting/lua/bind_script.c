/* What belongs to the mod as a whole: its settings and dice, and what else is loaded. */
#include "bindings.h"
#include "call.h"
#include "layout.h"
#include "library.h"
#include "text.h"
#include "values.h"

static int read_settings(lua_State *L) {
    tw_ctx *tw = binding_begin(L, "a setting", WHEN_READING);
    const Layout *layout = script_of(L)->settings;
    const void *row = layout->schema.count ? tw_settings(tw) : NULL;
    call_check(L);
    push_row(L, layout, row);
    return 1;
}

static int declare_settings(lua_State *L) {
    Script *script = script_of(L);
    if (script->settings)
        raise_error(L, "this mod's settings are already declared; declare them all at once");
    script->settings = layout_read(L, 1, false);
    host_of(L)->content->declare_settings(host_of(L), &script->settings->schema);
    lua_pushcfunction(L, read_settings);
    return 1;
}

static int roll(lua_State *L) {
    return roll_dice(L, (tw_dice){(tw_name)lua_tointeger(L, lua_upvalueindex(1))});
}

static int declare_dice(lua_State *L) {
    lua_pushinteger(L, tw_make_dice(host_of(L), check_spelling(L, 1, "a stream of dice")).id);
    lua_pushcclosure(L, roll, 1);
    return 1;
}

static int declared(lua_State *L) {
    static const char *const spaces[] = {[TW_SPACE_PART] = "part",
                                         [TW_SPACE_FIELD] = "field",
                                         [TW_SPACE_KIND] = "kind",
                                         [TW_SPACE_TERRAIN] = "terrain",
                                         [TW_SPACE_ACTION] = "action",
                                         [TW_SPACE_ABILITY] = "ability",
                                         [TW_SPACE_PROCESSOR] = "processor",
                                         [TW_SPACE_PHASE] = "phase",
                                         [TW_SPACE_EVENT] = "event",
                                         [TW_SPACE_MESSAGE] = "message",
                                         [TW_SPACE_BEHAVIOUR] = "behaviour",
                                         [TW_SPACE_TABLE] = "table",
                                         [TW_SPACE_SEAT] = "seat",
                                         [TW_SPACE_VISUAL] = "visual",
                                         NULL};
    const tw_space space = luaL_checkoption(L, 1, NULL, spaces);
    lua_pushboolean(L, tw_declared(host_of(L), space, to_text(L, 2, "the name")));
    return 1;
}

static const Binding rows[] = {
    {"tw.settings", "fun(fields: Fields): fun(): table<string, any>",
     "Declares the keys of the INI section that is named after this mod. Returns a function that "
     "gives their values in a callback.",
     declare_settings, WHEN_LOADING},
    {"tw.dice", "fun(name: string): fun(least: integer?, most: integer?): number",
     "Returns a function like `math.random` with a stream of its own, so that its rolls and others "
     "leave each other alone. Plugins that give the same name share it.",
     declare_dice, WHEN_LOADING},
    {"tw.declared", "fun(sort: string, name: string): boolean",
     "Whether there is such a `\"part\"`, `\"event\"`, `\"ability\"`, `\"kind\"` and so on. While "
     "loading, only this mod and the plugins before it have declared theirs.",
     declared},
    {NULL}};

const Topic script_topic = {"Settings and dice", rows, NULL};
