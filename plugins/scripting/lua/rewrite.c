#include "rewrite.h"

#define DIGITS "0123456789"
#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

enum { LONGEST_OPERAND_NAME = 60 };

typedef enum TokenSort {
    TOKEN_SPACE, /* or a comment */
    TOKEN_NAME,
    TOKEN_CONSTANT, /* a number, nil, true, false or `...` */
    TOKEN_STRING,
    TOKEN_BRACKET, /* an opening one */
    TOKEN_BLOCK,   /* a word that `end` closes */
    TOKEN_CLOSE,   /* a closing bracket, `end`, or the end of the text */
    TOKEN_TIGHT,   /* an operator that binds more tightly than `..` */
    TOKEN_CONCAT,
    TOKEN_OTHER
} TokenSort;

typedef struct Token {
    TokenSort sort;
    const char *start, *end;
} Token;

/* The end of the long string or comment that opens here, as with "[==[", or null if none does. */
static const char *skip_long_bracket(const char *at) {
    const size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[')
        return NULL;
    for (at += level + 2; *at; at++)
        if (*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')
            return at + level + 2;
    return at;
}

/* `words` has a space before and after each. */
static bool is_among(const char *word, size_t length, const char *words) {
    for (const char *at = words; at[1]; at = strchr(at + 1, ' '))
        if (!strncmp(at + 1, word, length) && at[length + 1] == ' ')
            return true;
    return false;
}

static TokenSort sort_of_word(const char *word, size_t length) {
    static const char *const words[] = {
        [TOKEN_CONSTANT] = " nil true false ",
        [TOKEN_BLOCK] = " function do if ",
        [TOKEN_CLOSE] = " end ",
        [TOKEN_TIGHT] = " not ",
        [TOKEN_OTHER] =
            " and break else elseif for goto in local or repeat return then until while "};
    for (size_t sort = 0; sort < COUNT_OF(words); sort++)
        if (words[sort] && is_among(word, length, words[sort]))
            return (TokenSort)sort;
    return TOKEN_NAME;
}

/* A number such as .5 or 1e-3 is read as a few tokens, which still make one operand. */
static Token read_token(const char *at) {
    const char *end;
    size_t length;
    if (!*at)
        return (Token){TOKEN_CLOSE, at, at};
    if (!strncmp(at, "--", 2)) {
        end = skip_long_bracket(at + 2);
        return (Token){TOKEN_SPACE, at, end ? end : at + strcspn(at, "\n\r")};
    }
    if (*at == '"' || *at == '\'') {
        for (end = at + 1; *end != *at;)
            end += *end == '\\' ? 2 : 1;
        return (Token){TOKEN_STRING, at, end + 1};
    }
    if ((end = skip_long_bracket(at)))
        return (Token){TOKEN_STRING, at, end};
    if (strchr(DIGITS, *at))
        return (Token){TOKEN_CONSTANT, at, at + strspn(at, WORD_CHARACTERS ".")};
    if ((length = strspn(at, WORD_CHARACTERS)))
        return (Token){sort_of_word(at, length), at, at + length};
    if (!strncmp(at, "..", 2))
        return at[2] == '.' ? (Token){TOKEN_CONSTANT, at, at + 3}
                            : (Token){TOKEN_CONCAT, at, at + 2};
    if (!strncmp(at, "::", 2) || !strncmp(at, "~=", 2))
        return (Token){TOKEN_OTHER, at, at + 2};
    const TokenSort sort = strchr(" \t\n\r\f\v", *at)  ? TOKEN_SPACE
                           : strchr("([{", *at)        ? TOKEN_BRACKET
                           : strchr(")]}", *at)        ? TOKEN_CLOSE
                           : strchr("+-*/%^#~.:", *at) ? TOKEN_TIGHT
                                                       : TOKEN_OTHER;
    return (Token){sort, at, at + 1};
}

/* For each byte of a text, whether an operand of `..` starts at it, or ends before it. */
typedef struct Marks {
    const char *text;
    struct {
        bool starts, ends;
    } * at;
} Marks;

/* A run of tokens that `..` would take as one operand. */
typedef struct Operand {
    const char *start, *end;
    bool joined;   /* `..` is beside it */
    bool complete; /* it does not end with an operator */
    bool callable; /* it ends with what a string or a bracket could call or index */
} Operand;

static bool continues(const Operand *operand, Token token) {
    if (token.sort == TOKEN_CLOSE || token.sort == TOKEN_CONCAT || token.sort == TOKEN_OTHER)
        return false;
    if (!operand->complete)
        return true;
    if (token.sort == TOKEN_TIGHT)
        return *token.start != '~'; /* which between two operands binds less tightly */
    return operand->callable && (token.sort == TOKEN_STRING || token.sort == TOKEN_BRACKET);
}

static void mark(const Marks *marks, const Operand *operand) {
    if (!operand->joined || !operand->start)
        return;
    const Token first = read_token(operand->start);
    if (first.sort == TOKEN_STRING && first.end == operand->end)
        return;
    marks->at[operand->start - marks->text].starts = true;
    marks->at[operand->end - marks->text].ends = true;
}

/* Goes as far as the token that closes the bracket or block, and returns the end of that. */
static const char *mark_operands(const Marks *marks, const char *at) {
    for (Operand operand = {0};;) {
        const Token token = read_token(at);
        at = token.end;
        if (token.sort == TOKEN_SPACE)
            continue;
        if (!continues(&operand, token)) {
            const bool after_value = operand.complete;
            operand.joined |= token.sort == TOKEN_CONCAT;
            mark(marks, &operand);
            operand = (Operand){.joined = token.sort == TOKEN_CONCAT};
            if (token.sort == TOKEN_CLOSE)
                return at;
            if (token.sort == TOKEN_CONCAT || token.sort == TOKEN_OTHER ||
                (token.sort == TOKEN_TIGHT && after_value))
                continue;
        }
        if (token.sort == TOKEN_BRACKET || token.sort == TOKEN_BLOCK)
            at = mark_operands(marks, at);
        operand.start = operand.start ? operand.start : token.start;
        operand.end = at;
        operand.callable = token.sort == TOKEN_NAME || *token.start == '(' ||
                           (operand.complete && token.sort != TOKEN_TIGHT);
        operand.complete = token.sort != TOKEN_TIGHT;
    }
}

/* With no bytes it only counts them. */
typedef struct Output {
    char *bytes;
    size_t size;
} Output;

static void add_bytes(Output *output, const char *bytes, size_t size) {
    if (output->bytes)
        memcpy(output->bytes + output->size, bytes, size);
    output->size += size;
}

static void add(Output *output, const char *text) { add_bytes(output, text, strlen(text)); }

/* The length of the operand that starts here if it is a variable or a field of one, or else 0. */
static size_t name_length(const Marks *marks, const char *start) {
    for (size_t i = 0;
         i < LONGEST_OPERAND_NAME && start[i] && strchr(WORD_CHARACTERS ".", start[i]);)
        if (marks->at[start + ++i - marks->text].ends)
            return i;
    return 0;
}

static void write_rewritten(Output *output, const Marks *marks) {
    for (Token token = read_token(marks->text); *token.start; token = read_token(token.end)) {
        if (marks->at[token.start - marks->text].starts) {
            add(output, "\".");
            add_bytes(output, token.start, name_length(marks, token.start));
            add(output, "\"^(");
        }
        if (*token.start == '#' || *token.start == '^')
            add(output, *token.start == '#' ? " -\"#\"^" : "^\"\"^");
        else
            add_bytes(output, token.start, (size_t)(token.end - token.start));
        if (marks->at[token.end - marks->text].ends)
            add(output, ")");
    }
    add_bytes(output, "", 1);
}

const char *push_rewritten(lua_State *L, const char *text) {
    Marks marks = {text, NULL};
    const size_t size = (strlen(text) + 1) * sizeof *marks.at;
    marks.at = memset(lua_newuserdatauv(L, size, 0), 0, size);
    mark_operands(&marks, text);
    Output output = {0};
    write_rewritten(&output, &marks);
    output = (Output){lua_newuserdatauv(L, output.size, 0), 0};
    write_rewritten(&output, &marks);
    lua_remove(L, -2);
    return output.bytes;
}
