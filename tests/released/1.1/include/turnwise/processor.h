/* Object processors: a filter and a body, run over every match, in ordered phases. */
#ifndef TURNWISE_PROCESSOR_H
#define TURNWISE_PROCESSOR_H

#include "queue.h"

/* What a processor's body receives. */
typedef struct tw_process {
    uint32_t size;
    uint32_t count; /* 1, or for `bulk` the length of the run */
    void *user;
    tw_object object; /* for `bulk`, the first of the run */
    const void *params;
} tw_process;

typedef struct tw_processor_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    const char *filter; /* none: the body runs once, on TW_GAME */
    const char *phase;  /* none: it runs only when asked for by name */
    /* Processors of the same phase, separated by commas; "name?" need not exist. Those that these
     * leave unordered run by name. */
    const char *before;
    const char *after;
    tw_schema params; /* set in `[processor NAME]` */
    /* Give one of the two. `each` is one action per object, dropped if it no longer matches by
     * then. `bulk` takes runs of adjacent objects, and may only read and edit parts. */
    tw_status (*each)(tw_ctx *tw, const tw_process *process);
    tw_status (*bulk)(tw_ctx *tw, const tw_process *process);
    void *user;
} tw_processor_desc;

typedef struct tw_run_desc {
    uint32_t size;
    tw_when when;
    tw_phase phase; /* give a phase or a processor */
    tw_processor processor;
    tw_object only;       /* this object alone; a processor with no filter is then left out */
    const tw_arg *params; /* for a processor: `.params = TW_ARGS({"radius", 2})` */
    size_t param_count;
    tw_filter filter; /* which objects must match too */
    uint32_t reserved;
} tw_run_desc;

typedef struct tw_processors_1 {
    tw_processor (*declare)(tw_ctx *tw, const tw_processor_desc *desc);
    tw_phase (*declare_phase)(tw_ctx *tw, const char *name);
    tw_status (*run)(tw_ctx *tw, const tw_run_desc *desc);
    const void *(*bulk_get)(tw_ctx *tw, tw_part part);
    void *(*bulk_edit)(tw_ctx *tw, tw_part part);
} tw_processors_1;

/* [setup] Declares a processor from the members of a tw_processor_desc, and returns its id:
 * TW_PROCESSOR(tw, .name = "burn", .phase = "upkeep", .filter = "on_fire", .each = burn) */
#define TW_PROCESSOR(tw, ...) (tw)->processors->declare(tw, TW_DESC(tw_processor_desc, __VA_ARGS__))

/* [setup] Declares a phase: a named group of processors, which TW_RUN runs in their order. */
static inline tw_phase tw_declare_phase(tw_ctx *tw, const char *name) {
    return tw->processors->declare_phase(tw, name);
}

/* [setup] Someone else's phase; see tw_need. */
static inline tw_phase tw_need_phase(tw_ctx *tw, const char *name) {
    return (tw_phase){tw_need(tw, TW_SPACE_PHASE, name)};
}

/* [write] Queues a phase or a processor: TW_RUN(tw, .phase = upkeep). Each processor finds its
 * matches when its time comes, and does nothing if INI has switched it off. */
#define TW_RUN(tw, ...) (tw)->processors->run(tw, TW_DESC(tw_run_desc, __VA_ARGS__))

/* In `bulk`: the run's `count` structs of a part that the filter requires, as an array to read or
 * to edit. */
static inline const void *tw_bulk_get(tw_ctx *tw, tw_part part) {
    return tw->processors->bulk_get(tw, part);
}
static inline void *tw_bulk_edit(tw_ctx *tw, tw_part part) {
    return tw->processors->bulk_edit(tw, part);
}

#endif
