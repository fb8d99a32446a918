/* Compiling one line of a rule. Only a line's first error is reported. After it every function
 * still returns something usable and reads no more, so callers need not check. */
#ifndef RULES_PARSER_H
#define RULES_PARSER_H

#include "compiled.h"

enum { DEEPEST = 64, LONGEST_PATH = 8 };

typedef struct Parser {
    tw_ctx *tw;
    const Book *book;
    const Rule *rule;
    const char *at;
    const char *read_only; /* what is being compiled, if it may not write */
    bool in_loop, failed;
    int depth;
} Parser;

/* Words joined by dots, in lower case. The first may start with '@'. */
typedef struct Path {
    const char *words[LONGEST_PATH];
    size_t count;
} Path;

/* scan.c: the tokens. Each `take` moves on only if that comes next. */
Parser parser_open(tw_ctx *tw, const Book *book, const Rule *rule, Line line);
__attribute__((format(printf, 2, 3))) void parser_fail(Parser *p, const char *format, ...);
void parser_unknown(Parser *p, tw_space space, const char *name, const char *field);
void parser_expected(Parser *p, const char *what);
bool parser_declared(Parser *p, tw_space space, const char *name); /* or fails */
void parser_close(Parser *p);                                      /* fails if text is left */
char peek(Parser *p);
bool at_token(Parser *p, const char *token);
bool take(Parser *p, const char *token);
void require(Parser *p, const char *token);
const char *take_quoted(Parser *p); /* or null */
const char *scan_word(Parser *p, const char *what);
Path scan_path(Parser *p, size_t least, const char *what);
const char *scan_rest(Parser *p);
tw_filter scan_filter(Parser *p); /* up to and with the ')' */

/* typing.c: making nodes, and checking their types. */
Expr *node(Parser *p, Op op, tw_type type, const Expr *left, const Expr *right);
Expr *constant(Parser *p, tw_type type, tw_value value);
tw_type plain_type(Parser *p, tw_type type, const char *name);
/* `source` is the field for which the value is meant, or null. */
const Expr *as_type(Parser *p, const Expr *expr, tw_type type, const char *source);
const Expr *as_cell(Parser *p, const Expr *expr); /* an object stands for its cell */

/* names.c: what words and paths mean. */
const Expr *path_value(Parser *p, const Path *path, size_t count);
/* The object named before the path's last `tail` words; by default the rule's own. */
const Expr *path_owner(Parser *p, const Path *path, size_t tail);
const Expr *event_field(Parser *p, const char *word); /* or null */
void unknown_word(Parser *p, const char *word, tw_type wanted);
tw_name object_named(Parser *p, const char *name);
tw_name part_named(Parser *p, const char *name);
tw_name plain_part_named(Parser *p, const char *name);
tw_name trigger_named(Parser *p, const char *name);
tw_name timer_named(Parser *p, const char *name);
tw_name state_named(Parser *p, const char *name, const char *state);

/* expression.c */
const Expr *parse_expression(Parser *p);
const Expr *parse_near(Parser *p, Op op); /* after the '(' */
const Expr *parse_as(Parser *p, tw_type type, const char *source);

/* effect.c */
Effect parse_effect(Parser *p);

#endif
