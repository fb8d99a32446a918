/* Parsing expressions, by precedence climbing. */
#include "parser.h"
#include "words.h"

#include <sight/sight.h>
#include <space/space.h>

typedef enum Level { OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN } Level;

/* A token comes before any that is a prefix of it. */
static const struct {
    const char *token;
    Level level;
    Op op;
} operators[] = {{"or", OR, OP_OR},
                 {"and", AND, OP_AND},
                 {"==", COMPARISON, OP_EQUAL},
                 {"!=", COMPARISON, OP_UNEQUAL},
                 {"<=", COMPARISON, OP_AT_MOST},
                 {">=", COMPARISON, OP_AT_LEAST},
                 {"<", COMPARISON, OP_LESS},
                 {">", COMPARISON, OP_MORE},
                 {"+", SUM, OP_ADD},
                 {"-", SUM, OP_SUBTRACT},
                 {"*", PRODUCT, OP_MULTIPLY},
                 {"/", PRODUCT, OP_DIVIDE},
                 {"%", PRODUCT, OP_REMAINDER}};

static const Expr *parse_from(Parser *p, Level least);

static const Expr *parse_number(Parser *p) {
    tw_value value = 0;
    bool fits = true;
    for (; *p->at >= '0' && *p->at <= '9'; p->at++)
        fits = fits && !__builtin_mul_overflow(value, 10, &value) &&
               !__builtin_add_overflow(value, *p->at - '0', &value);
    if (!fits)
        parser_fail(p, "a number is too big; keep it below 2 to the 63rd");
    if (*p->at == '.')
        parser_fail(p, "rules have only whole numbers; for one and a half of x, write x * 3 / 2");
    return constant(p, TW_INT64, value);
}

static const Expr *roll(Parser *p, const Expr *low, const Expr *high) {
    if (p->read_only)
        parser_fail(p, "%s cannot roll dice, since that changes the world; roll in %s",
                    p->read_only,
                    p->rule->occasion == ON_USE ? "a 'do' line" : "a rule on another event");
    Expr *expr = node(p, OP_ROLL, TW_INT64, low, high);
    /* A stream for each rule, so that adding a rule leaves the others' luck as it was. */
    if (!p->failed)
        expr->id = tw_make_dice(p->tw, keep_joined(p->tw, "rule", "-", p->rule->name)).id;
    return expr;
}

static const Expr *parse_test(Parser *p, Op op) {
    Path path = scan_path(p, 1, op == OP_HAS ? "a part" : "a trigger");
    Expr *expr = node(p, op, TW_BOOL, path_owner(p, &path, 1), NULL);
    expr->id = (op == OP_HAS ? part_named : trigger_named)(p, path.words[path.count - 1]);
    return expr;
}

static const Expr *parse_search(Parser *p, Op op) {
    Expr *expr = node(p, op, TW_INT64, NULL, NULL);
    if (op == OP_MATCHES) {
        expr = node(p, op, TW_BOOL, parse_as(p, TW_OBJECT, NULL), NULL);
        require(p, ",");
    }
    expr->id = scan_filter(p).id;
    return expr;
}

const Expr *parse_near(Parser *p, Op op) {
    const Expr *centre = as_cell(p, parse_expression(p));
    require(p, ",");
    Expr *expr = node(p, op, TW_INT64, centre, parse_as(p, TW_INT64, NULL));
    require(p, ",");
    expr->id = scan_filter(p).id;
    return expr;
}

/* What another plugin's table answers. */
static const Expr *parse_inquiry(Parser *p, Op op) {
    const bool sees = op == OP_SEES;
    const char *table = sees ? SIGHT_TABLE : SPACE_TABLE;
    const Expr *viewer = sees ? parse_as(p, TW_OBJECT, NULL) : NULL;
    if (sees)
        require(p, ",");
    Expr *expr = node(p, op, TW_BOOL, viewer, as_cell(p, parse_expression(p)));
    if (tw_declared(p->tw, TW_SPACE_TABLE, table))
        expr->id = tw_need_table(p->tw, table).id;
    else
        parser_fail(p, "%s() needs the plugin '%s'; add it to [game] plugins",
                    sees ? "sees" : "vacant", sees ? "sight" : "space");
    return expr;
}

static const Expr *parse_pair(Parser *p, Op op) {
    const Expr *both[2];
    for (size_t i = 0; i < 2; i++) {
        if (i)
            require(p, ",");
        both[i] = op == OP_DISTANCE || op == OP_TOWARD ? as_cell(p, parse_expression(p))
                                                       : parse_as(p, TW_INT64, NULL);
    }
    const tw_type type = op == OP_CELL ? TW_CELL : op == OP_TOWARD ? TW_DIRECTION : TW_INT64;
    return op == OP_ROLL ? roll(p, both[0], both[1]) : node(p, op, type, both[0], both[1]);
}

static const Expr *parse_chance(Parser *p, Op op) {
    const Expr *percent = parse_as(p, TW_INT64, NULL);
    return node(p, op, TW_BOOL, roll(p, constant(p, TW_INT64, 0), constant(p, TW_INT64, 99)),
                percent);
}

static const Expr *parse_call(Parser *p, const char *name) {
    static const struct {
        const char *name;
        const Expr *(*parse)(Parser *p, Op op);
        Op op;
    } functions[] = {{"has", parse_test, OP_HAS},       {"raised", parse_test, OP_RAISED},
                     {"count", parse_search, OP_COUNT}, {"matches", parse_search, OP_MATCHES},
                     {"chance", parse_chance, OP_LESS}, {"roll", parse_pair, OP_ROLL},
                     {"min", parse_pair, OP_MIN},       {"max", parse_pair, OP_MAX},
                     {"cell", parse_pair, OP_CELL},     {"distance", parse_pair, OP_DISTANCE},
                     {"toward", parse_pair, OP_TOWARD}, {"near", parse_near, OP_NEAR},
                     {"sees", parse_inquiry, OP_SEES},  {"vacant", parse_inquiry, OP_VACANT}};
    const char *names[COUNT_OF(functions)];
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        names[i] = functions[i].name;
        if (!same(name, names[i]))
            continue;
        const Expr *expr = functions[i].parse(p, functions[i].op);
        if (functions[i].parse != parse_search && functions[i].parse != parse_near)
            require(p, ")");
        return expr;
    }
    parser_fail(p, "no function is called '%s'; %s", name,
                spelling_hint(p->tw, name, names, COUNT_OF(names)));
    return constant(p, TW_INT64, 0);
}

static const Expr *parse_operand(Parser *p) {
    if (take(p, "not"))
        return node(p, OP_NOT, TW_BOOL, as_type(p, parse_from(p, NOT), TW_BOOL, NULL), NULL);
    if (take(p, "-"))
        return node(p, OP_SUBTRACT, TW_INT64, constant(p, TW_INT64, 0),
                    as_type(p, parse_from(p, SIGN), TW_INT64, NULL));
    if (take(p, "(")) {
        const Expr *inner = parse_expression(p);
        require(p, ")");
        return inner;
    }
    if (peek(p) >= '0' && peek(p) <= '9')
        return parse_number(p);
    const char *quoted = take_quoted(p);
    tw_declare_words(p->tw, quoted);
    if (quoted)
        return constant(p, TW_NAME, tw_intern(p->tw, quoted));
    Path path = scan_path(p, 1, "a value");
    return path.count == 1 && take(p, "(") ? parse_call(p, path.words[0])
                                           : path_value(p, &path, path.count);
}

/* Most conditions compare something with a constant, which is to ask whether it is in a range. */
static const Expr *compare(Parser *p, Op op, const Expr *left, const Expr *right) {
    const tw_value bound = right->value;
    if (right->op != OP_CONSTANT || left->wide || bound == INT64_MIN || bound == INT64_MAX)
        return node(p, op, TW_BOOL, left, right);
    const tw_value ranges[][2] = {
        [OP_EQUAL] = {bound, bound},        [OP_UNEQUAL] = {bound + 1, bound - 1},
        [OP_LESS] = {INT64_MIN, bound - 1}, [OP_AT_MOST] = {INT64_MIN, bound},
        [OP_MORE] = {bound + 1, INT64_MAX}, [OP_AT_LEAST] = {bound, INT64_MAX}};
    Expr *expr = node(p, OP_BETWEEN, TW_BOOL, left, NULL);
    expr->value = ranges[op][0];
    expr->span = (uint64_t)ranges[op][1] - (uint64_t)ranges[op][0];
    return expr;
}

static const Expr *combine(Parser *p, Level level, Op op, const Expr *left, const Expr *right) {
    tw_type operands = level <= AND ? TW_BOOL : TW_INT64;
    /* Two bare words are more likely a misspelt field than a comparison of constants. */
    if ((op == OP_EQUAL || op == OP_UNEQUAL) && (left->type || right->type))
        operands = left->type ? left->type : right->type;
    const Expr *first = as_type(p, left, operands, right->source);
    const Expr *second = as_type(p, right, operands, left->source);
    if (operands == TW_DIRECTION)
        return node(p, op, TW_BOOL, node(p, OP_DIRECTION, operands, first, NULL),
                    node(p, OP_DIRECTION, operands, second, NULL));
    return level == COMPARISON ? compare(p, op, first, second)
                               : node(p, op, operands, first, second);
}

static const Expr *parse_from(Parser *p, Level least) {
    if (p->depth == DEEPEST) {
        parser_fail(p, "this expression is over %d deep; split it into several lines", DEEPEST);
        return constant(p, TW_INT64, 0);
    }
    p->depth++;
    const Expr *expr = parse_operand(p);
    for (size_t i = 0; i < COUNT_OF(operators);) {
        Level level = operators[i].level;
        if (level >= least && take(p, operators[i].token)) {
            expr = combine(p, level, operators[i].op, expr, parse_from(p, level + 1));
            i = 0;
        } else {
            i++;
        }
    }
    if (peek(p) == '=' && !at_token(p, "=="))
        parser_fail(p, "'=' cannot stand here; compare with '=='");
    p->depth--;
    return expr;
}

const Expr *parse_expression(Parser *p) { return parse_from(p, OR); }

const Expr *parse_as(Parser *p, tw_type type, const char *source) {
    return as_type(p, parse_expression(p), type, source);
}
