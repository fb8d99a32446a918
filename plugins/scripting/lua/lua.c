/* The loader of .lua files. Each is a plugin that runs in a sandbox, in a Lua state of its own. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "freeze.h"
#include "library.h"
#include "source.h"
#include "text.h"
#include "values.h"

#include <stdlib.h>

TW_PLUGIN("lua", "1.1.0", "loads = .lua\n ini_between = --[[ini ]]\n sandboxed = yes");

static int load(lua_State *L) {
    Script *script = script_of(L);
    budget_calibrate(L);
    for (int place = REGISTRY_CALLBACKS; place <= REGISTRY_FROZEN; place++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, place);
    }
    values_open(L);
    library_open(L);
    bindings_open(L);
    script->dice = tw_make_dice(host_of(L), script->loading->name);
    source_run(L, &script->loading->sources[0]);
    freeze_script(L);
    return 0;
}

static tw_script keep_names(tw_ctx *tw, const tw_script *script) {
    tw_source *sources = tw_keep(tw, script->source_count * sizeof *sources);
    for (uint32_t i = 0; i < script->source_count; i++)
        sources[i].name = text_keep(tw, script->sources[i].name);
    return (tw_script){
        .source_count = script->source_count, .sources = sources, .at_line = script->at_line};
}

void *tw_load_script(tw_ctx *tw, const tw_script *script) {
    Script *state = calloc(1, sizeof *state);
    if (!state || !(state->L = budget_new_state(state))) {
        free(state);
        tw_fail(tw, "there is not enough memory for Lua");
        return NULL;
    }
    state->loading = script;
    state->kept = keep_names(tw, script);
    call_run(&(Call){.tw = tw, .script = state}, 0, load);
    state->loading = NULL;
    return state;
}

void tw_free_script(void *state) {
    Script *script = state;
    lua_close(script->L);
    free(script);
}

void tw_setup(tw_ctx *tw) { (void)tw; }
