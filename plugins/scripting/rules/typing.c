/* The types of expressions. A bare word takes its meaning from the type that is wanted of it. */
#include "machine.h"
#include "parser.h"
#include "run.h"
#include "words.h"

#include <strings.h>

Expr *node(Parser *p, Op op, tw_type type, const Expr *left, const Expr *right) {
    Expr *expr = tw_keep(p->tw, sizeof *expr);
    *expr = (Expr){.op = op, .type = type, .left = left, .right = right};
    expr->wide = op >= OP_ADD && op <= OP_MAX && ((left && left->wide) || (right && right->wide));
    expr_bind(expr);
    expr->height = left ? left->height + 1 : 0;
    if (right && right->height >= expr->height)
        expr->height = right->height + 1;
    /* Evaluation recurses, and a long chain of operators is as deep as it is long. */
    if (expr->height > DEEPEST)
        parser_fail(p, "this expression is over %d deep; split it into several lines", DEEPEST);
    return expr;
}

Expr *constant(Parser *p, tw_type type, tw_value value) {
    Expr *expr = node(p, OP_CONSTANT, type, NULL, NULL);
    expr->value = value;
    return expr;
}

tw_type plain_type(Parser *p, tw_type type, const char *name) {
    if (type == TW_LIST)
        parser_fail(p, "'%s' is a list, which rules cannot use; keep a single value in a field",
                    name);
    return type >= TW_INT8 && type <= TW_UINT64 ? TW_INT64 : type == TW_TEXT ? TW_NAME : type;
}

static const char *type_words(tw_type type) {
    switch (type) {
    case TW_BOOL: return "a condition";
    case TW_FIXED: return "a fixed-point number";
    case TW_CELL: return "a cell";
    case TW_DIRECTION: return "a direction";
    case TW_NAME: return "a name";
    case TW_OBJECT: return "an object";
    case TW_COLOUR: return "a colour";
    default: return "a whole number";
    }
}

/* `names` is the rest of a target's "one of NAME NAME ...", which a parameter may add to. */
static void check_among(Parser *p, const char *word, const char *names) {
    for (const char *at = names; *at; at += strspn(at, " \t")) {
        const size_t length = strcspn(at, " \t");
        if (*at == '$' || (length == strlen(word) && strncasecmp(at, word, length) == 0))
            return;
        at += length;
    }
    parser_fail(p, "the target is never '%s'; give one of: %s", word, names);
}

/* Some fields hold only names that are declared somewhere, so a misspelling can be caught. */
static void check_name(Parser *p, const char *word, const char *source) {
    const char *dot = strchr(source, '.');
    const char *part = dot ? keep_slice(p->tw, source, (size_t)(dot - source)) : "";
    if (same(source, "chosen.option") && same(word, "continue"))
        return; /* it leaves a screen, and has no [option] */
    if (names_of_target(source))
        check_among(p, word, names_of_target(source));
    else if (same(source, "object.name"))
        object_named(p, word);
    else if (same(source, "object.kind"))
        parser_declared(p, TW_SPACE_KIND, word);
    else if (same(source, "object.seat") || same(source, "turn.seat") ||
             same(source, "turn.winner"))
        parser_declared(p, TW_SPACE_SEAT, word);
    else if (same(source, "used.ability"))
        tw_need(p->tw, TW_SPACE_ABILITY, word);
    else if (same(source, "object.visual"))
        tw_need(p->tw, TW_SPACE_VISUAL, word);
    else if (machine_find(p->book, tw_intern(p->tw, part)))
        state_named(p, part, word);
    static const tw_space owners[] = {TW_SPACE_PART, TW_SPACE_EVENT, TW_SPACE_MESSAGE};
    for (size_t i = 0; dot && i < COUNT_OF(owners); i++)
        tw_check_name(p->tw, owners[i], part, dot + 1, word);
}

static const Expr *word_as(Parser *p, const char *word, tw_type type, const char *source) {
    if (same(word, "none") && type == TW_CELL)
        return constant(p, type, tw_from_cell(TW_NOWHERE));
    if (same(word, "none") && (type == TW_NAME || type == TW_OBJECT || type == TW_DIRECTION))
        return constant(p, type, 0);
    if (type == TW_NAME) {
        if (source)
            check_name(p, word, source);
        return constant(p, type, tw_intern(p->tw, word));
    }
    if (type != TW_DIRECTION)
        unknown_word(p, word, type);
    else if (!tw_direction_named(p->tw, word))
        parser_fail(p, "this grid has no direction '%s'; use one such as left or up", word);
    Expr *named = node(p, OP_DIRECTION, type, NULL, NULL);
    named->value = tw_direction_named(p->tw, word);
    return named;
}

const Expr *as_type(Parser *p, const Expr *expr, tw_type type, const char *source) {
    if (expr->op == OP_WORD)
        return word_as(p, expr->word, type, source);
    if (expr->type != type)
        parser_fail(p, "%s stands where %s is needed; %s", type_words(expr->type), type_words(type),
                    type == TW_BOOL ? "compare it with something" : "give one of that type");
    return expr;
}

const Expr *as_cell(Parser *p, const Expr *expr) {
    if (expr->type == TW_CELL)
        return expr;
    return node(p, OP_WHERE, TW_CELL, as_type(p, expr, TW_OBJECT, NULL), NULL);
}
