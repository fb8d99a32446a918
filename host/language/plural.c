/* The C library evaluates these only for a compiled catalog in the process's own locale. */
#include "language/plural.h"

typedef struct RuleReader {
    const char *at;
    uint64_t n;
    bool failed;
} RuleReader;

typedef enum Operator {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    MODULO,
    OPERATOR_COUNT
} Operator;

static const struct {
    const char *sign;
    int precedence;
} operators[OPERATOR_COUNT] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4},
                               {">=", 4}, {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},
                               {"*", 6},  {"/", 6},  {"%", 6}};

static uint64_t apply(Operator operation, uint64_t a, uint64_t b) {
    switch (operation) {
    case OR: return a || b;
    case AND: return a && b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case LESS: return a < b;
    case MORE: return a > b;
    case PLUS: return a + b;
    case MINUS: return a - b;
    case TIMES: return a * b;
    case OVER: return b ? a / b : 0;
    default: return b ? a % b : 0;
    }
}

static bool take(RuleReader *reader, const char *sign) {
    reader->at += strspn(reader->at, " \t");
    const char *rest = after_prefix(reader->at, sign);
    reader->at = rest ? rest : reader->at;
    return rest;
}

static uint64_t read_choice(RuleReader *reader);

static uint64_t read_operand(RuleReader *reader) {
    if (take(reader, "!"))
        return !read_operand(reader);
    if (take(reader, "n"))
        return reader->n;
    uint64_t value = 0;
    if (take(reader, "(")) {
        value = read_choice(reader);
        reader->failed |= !take(reader, ")");
        return value;
    }
    reader->failed |= !is_digit(*reader->at);
    while (is_digit(*reader->at))
        value = value * 10 + (uint64_t)(*reader->at++ - '0');
    return value;
}

/* Takes the operators of at least this precedence. */
static uint64_t read_operations(RuleReader *reader, int least) {
    uint64_t value = read_operand(reader);
    for (;;) {
        Operator next = OR;
        while (next < OPERATOR_COUNT &&
               (operators[next].precedence < least || !take(reader, operators[next].sign)))
            next++;
        if (next == OPERATOR_COUNT)
            return value;
        value = apply(next, value, read_operations(reader, operators[next].precedence + 1));
    }
}

static uint64_t read_choice(RuleReader *reader) {
    const uint64_t condition = read_operations(reader, 1);
    if (!take(reader, "?"))
        return condition;
    const uint64_t yes = read_choice(reader);
    reader->failed |= !take(reader, ":");
    const uint64_t no = read_choice(reader);
    return condition ? yes : no;
}

bool plural_form(const char *rule, uint64_t n, uint64_t *form) {
    RuleReader reader = {rule, n, strlen(rule) > LONGEST_PLURAL_RULE};
    *form = reader.failed ? 0 : read_choice(&reader);
    return !reader.failed && !reader.at[strspn(reader.at, " \t")];
}
