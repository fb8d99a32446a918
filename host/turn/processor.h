/* Object processors and the phases that order them. */
#ifndef HOST_TURN_PROCESSOR_H
#define HOST_TURN_PROCESSOR_H

#include "turn/engine.h"

typedef struct Processor {
    Decl decl;
    const Filter *filter;
    const char *phase;
    Words before, after;
    Origin ordered; /* where those three were last set */
    Schema params;  /* its initial values are the configured ones */
    tw_status (*each)(tw_ctx *tw, const tw_process *process);
    tw_status (*bulk)(tw_ctx *tw, const tw_process *process);
    void *user;
    bool enabled;
    VEC(int32_t) switched; /* the levels at which `enabled` is reversed */
} Processor;

typedef struct Phase {
    Decl decl;
    VEC(const Processor *) processors;
} Phase;

/* Puts each phase's processors in order. */
void processors_link(Catalog *catalog);
tw_status processor_run_phase(Engine *engine, const Action *action);
tw_status processor_run(Engine *engine, const Action *action);

#endif
