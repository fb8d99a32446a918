/* Object processors and their phases. */
#include "bindings.h"
#include "call.h"
#include "fields.h"
#include "layout.h"
#include "members.h"
#include "values.h"

static int call_each(lua_State *L) {
    const tw_process *process = call_of(L)->given;
    const Layout *params = ((const Callback *)process->user)->params;
    push_object(L, process->object);
    if (params->schema.count)
        push_row(L, params, process->params);
    return call_callback(L);
}

static tw_status on_each(tw_ctx *tw, const tw_process *process) {
    const Callback *processor = process->user;
    return call_run(&(Call){.tw = tw, .script = processor->script, .given = process},
                    processor->function, call_each);
}

static int declare_processor(lua_State *L) {
    tw_ctx *tw = host_of(L);
    tw_processor_desc desc = {.size = sizeof desc, .name = check_declaration(L, "Processor")};
    const Callback *processor = desc.user = keep_only_callback(L, "each");
    desc.flags = flag_member(L, 2, "replaces", TW_REPLACES);
    desc.filter = text_member(L, 2, "filter");
    desc.phase = text_member(L, 2, "phase");
    desc.before = text_member(L, 2, "before");
    desc.after = text_member(L, 2, "after");
    desc.params = processor->params->schema;
    desc.each = on_each;
    tw->processors->declare(tw, &desc);
    return 0;
}

static int declare_phase(lua_State *L) {
    tw_declare_phase(host_of(L), check_spelling(L, 1, "a phase"));
    return 0;
}

static int run(lua_State *L, tw_run_desc desc) {
    check_members(L, 2, "Running");
    desc.size = sizeof desc;
    desc.when = when_member(L, 2);
    desc.only = object_member(L, 2, "only");
    lua_getfield(L, 2, "params");
    const Arguments params = to_arguments(L, -1, TW_SPACE_PROCESSOR, desc.processor.id);
    desc.params = params.items;
    desc.param_count = params.count;
    lua_getfield(L, 2, "filter");
    desc.filter = to_filter(L, -1);
    host_of(L)->processors->run(host_of(L), &desc);
    return 0;
}

static int run_phase(lua_State *L) {
    return run(L, (tw_run_desc){.phase = {check_name(L, 1, "the phase")}});
}

static int run_processor(lua_State *L) {
    return run(L, (tw_run_desc){.processor = {check_name(L, 1, "the processor")}});
}

static const Binding rows[] = {
    {"tw.processor", "fun(name: string, description: Processor)", "Declares an object processor.",
     declare_processor, WHEN_LOADING},
    {"tw.phase", "fun(name: string)", "Declares a phase.", declare_phase, WHEN_LOADING},
    {"tw.run_phase", "fun(phase: string, how: Running?)", "Queues all of a phase's processors.",
     run_phase, WHEN_WRITING},
    {"tw.run_processor", "fun(processor: string, how: Running?)", "Queues one processor.",
     run_processor, WHEN_WRITING},
    {"Processor", NULL, "A filter and a body."},
    {"Processor.each", "fun(object: Object, params: table<string, any>): any, string?",
     "Runs for each match, as an action of its own."},
    {"Processor.filter", "string?", "With none, the body runs once, on the game."},
    {"Processor.phase", "string?", "Such as `upkeep`. With none, it runs only when asked for."},
    {"Processor.before", "string?",
     "Processors of its phase, with commas; `name?` need not exist."},
    {"Processor.after", "string?", "The same."},
    {"Processor.params", "Fields?", "Set in `[processor NAME]`."},
    {"Processor.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {"Running", NULL, "How processors are run."},
    {"Running.only", "Object?", "On this object alone."},
    {"Running.filter", "string?", "What must match too. It has to come from `tw.filter`."},
    {"Running.params", "table<string, any>?", "For one processor: other values of its parameters."},
    {"Running.when", "\"yield\"|\"append\"|\"urgent\"?", "As for an action."},
    {NULL}};

const Topic processor_topic = {"Processors", rows, NULL};
