/* The read-only commands that plugins add to the command language. */
#ifndef HOST_TURN_QUERY_H
#define HOST_TURN_QUERY_H

#include "turn/engine.h"

typedef struct Query {
    Decl decl;
    const char *usage, *summary;
    tw_status (*run)(tw_ctx *tw, const tw_query *query);
    void *user;
} Query;

/* Unless it returns TW_OK, the engine has the reason, which is empty for a wrong usage. */
tw_status query_run(Engine *engine, const Query *query, const Words *words, Text *text, Text *json);

/* Their share of the `turns` table. */
void query_declare(tw_ctx *tw, const tw_command_desc *given);
tw_status query_parse(tw_ctx *tw, const char *word, tw_type type, tw_value *value);
tw_status query_answer(tw_ctx *tw, const char *text, const char *json);

#endif
