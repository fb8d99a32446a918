/* The read-only commands that plugins add to the command language. */
#ifndef HOST_COMMANDS_PLUGIN_COMMAND_H
#define HOST_COMMANDS_PLUGIN_COMMAND_H

#include "commands/reply.h"
#include "content/spaces.h"
#include "turn/engine.h"

typedef struct Query {
    Decl decl;
    const char *usage, *summary;
    tw_status (*run)(tw_ctx *tw, const tw_query *query);
    void *user;
} Query;

/* Unless it returns TW_OK, the engine has the reason, which is empty for a wrong usage. */
tw_status query_run(Engine *engine, const Query *query, const Words *words, Reply *reply);

extern const tw_commands_1 commands_table;

#endif
