/* Commands: queries that a plugin adds to the command language. */
#ifndef TURNWISE_COMMAND_H
#define TURNWISE_COMMAND_H

#include "core.h"
#include "schema.h"

/* What a command receives. */
typedef struct tw_query {
    uint32_t size;
    uint32_t count; /* of the words */
    void *user;
    const char *const *words; /* those after the command's name, without their quotes */
    tw_object actor;          /* the object that is to act, or 0 */
} tw_query;

/* A query in the command language. With `[game] debug = off` it runs on what the seat sees. */
typedef struct tw_command_desc {
    uint32_t size;
    uint32_t flags;      /* TW_REPLACES */
    const char *name;    /* none of the host's own */
    const char *usage;   /* what follows the name, for `help`: "X,Y X,Y" */
    const char *summary; /* "the shortest path between two cells" */
    /* Read-only. Calls tw_answer, or refuses. TW_REFUSED with no reason shows the usage. */
    tw_status (*run)(tw_ctx *tw, const tw_query *query);
    void *user;
} tw_command_desc;

typedef struct tw_commands_1 {
    void (*declare)(tw_ctx *tw, const tw_command_desc *desc);
    tw_status (*parse)(tw_ctx *tw, const char *word, tw_type type, tw_value *value);
    tw_status (*answer)(tw_ctx *tw, const char *text, const char *json);
} tw_commands_1;

/* [setup] Adds a query to the command language, from the members of a tw_command_desc:
 * TW_COMMAND(tw, .name = "path", .usage = "X,Y X,Y", .summary = "...", .run = path) */
#define TW_COMMAND(tw, ...) (tw)->commands->declare(tw, TW_DESC(tw_command_desc, __VA_ARGS__))

/* [read] Reads a word as the command language spells a TW_CELL, TW_OBJECT, TW_INT32 or any other
 * type but a list. Refuses one that is no such value, with the reason. */
static inline tw_status tw_parse(tw_ctx *tw, const char *word, tw_type type, tw_value *value) {
    return tw->commands->parse(tw, word, type, value);
}

/* In a command: gives its value, as text for a person (an item a line, and what `expect` compares)
 * and as JSON on one line. Null JSON stands for the text as a string; bad JSON fails the command.
 * The last call stands. */
static inline tw_status tw_answer(tw_ctx *tw, const char *text, const char *json) {
    return tw->commands->answer(tw, text, json);
}

#endif
