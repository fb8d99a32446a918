/* `expect`: runs a command and checks its value, or that it is refused. */
#include "commands/handlers.h"

static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">=", "has", "lacks"};

static bool run_inner(const CommandCall *call, const char *line, Reply *reply) {
    CommandCall inner;
    if (!call_begin(&inner, call, line, reply))
        return false;
    return same(inner.command->name, "expect") ? call_fail(&inner, "an expect cannot hold another")
                                               : call_run(&inner);
}

static bool expect_refused(CommandCall *call) {
    const char *reason = call_word(call);
    const char *line = call_rest(call);
    if (!*line)
        return call_usage(call);
    CLEANUP(reply_free) Reply reply = {0};
    bool met = false;
    if (run_inner(call, line, &reply))
        call_fail(call, "expected '%s' to be refused, and it was not", line);
    else if (call->guest && reply.error.has_place) /* or a client could spell it out by guesses */
        report_add_all(&call->reply->error, &reply.error);
    else if (!(met = strstr(report_text(&reply.error), reason)))
        call_fail(call, "expected the refusal to say \"%s\", and it says: %s", reason,
                  report_text(&reply.error));
    return met;
}

static bool as_number(const char *text, long double *number) {
    char *end;
    *number = strtold(text, &end);
    return is_digit(text[*text == '-']) && !*end && !text[strspn(text, "-.0123456789")];
}

/* A list is compared as its items with ", " between them, or as "none". */
static const char *in_one_line(Arena *arena, const Reply *reply) {
    if (same(text_string(&reply->json), "[]"))
        return "none";
    const Words items = split(arena, text_string(&reply->text), "\n");
    return words_joined(arena, &items);
}

/* Rewrites the wanted value of a `get` as `get` would print it, so that `yes` equals true and #F80
 * equals #ff8800. With `item`, it is one item of a list or array. What the field cannot hold, or
 * another query wants, stays as it was written. */
static const char *as_printed(const CommandCall *call, const char *query, const char *wanted,
                              bool item) {
    CLEANUP(reply_free) Reply ignored = {0};
    CommandCall inner;
    FieldRef ref = {0};
    bool is_get = call_begin(&inner, call, query, &ignored) && same(inner.command->name, "get") &&
                  call_field_ref(&inner, call_word(&inner), &ref);
    if (!is_get)
        return wanted;
    Field field = field_ref_alone(&ref);
    field.length = item ? 1 : field.length;
    field.type = item && field.type == TW_LIST ? field.item_type : field.type;

    void *row = arena_alloc(call->arena, (size_t)field.length * type_size(field.type));
    if (field.type == TW_TEXT || !field_assign(&inner.reading, &field, row, INI_SET, wanted))
        return wanted;
    Text text = {0};
    field_print(&text, AS_TEXT, call->match->pool, inner.reading.world, &field, row);
    return arena_take_text(call->arena, &text);
}

static bool compare(const CommandCall *call, const char *query, const Reply *reply, const char *op,
                    const char *wanted) {
    const char *got = in_one_line(call->arena, reply);
    long double a = 0;
    long double b = 0;
    bool numbers = as_number(got, &a) && as_number(wanted, &b);
    const char *printed = as_printed(call, query, wanted, *op == 'h' || *op == 'l');
    bool met;
    if (*op == '=' || *op == '!') {
        bool equal =
            numbers ? a == b : same(got, wanted) || same(text_string(&reply->json), wanted);
        met = (equal || same(got, printed)) == (*op == '=');
    } else if (*op == 'h' || *op == 'l') {
        Words lines = split(call->arena, text_string(&reply->text), "\n");
        Words items = split_list(call->arena, got);
        met = (words_have(&lines, printed) || words_have(&items, printed) ||
               words_have(&items, wanted)) == (*op == 'h');
    } else if (numbers) {
        met = (op[1] && a == b) || (*op == '<' ? a < b : a > b);
    } else {
        return call_fail(call, "'%s' compares numbers, not '%s' and '%s'", op, got, wanted);
    }
    return met || call_fail(call, "expected '%s' %s %s, and it is %s", query, op, wanted,
                            *got ? got : "empty");
}

bool run_expect(CommandCall *call) {
    if (call_take(call, "refused"))
        return expect_refused(call);
    const Words known = {(const char **)operators, COUNT_OF(operators), 0};
    const Word *words = call->words.items;
    size_t at = 2;
    while (at + 1 < call->words.count &&
           (*words[at].start == '"' || !words_have(&known, words[at].text)))
        at++;
    if (at + 1 >= call->words.count)
        return call_usage(call);
    const char *query =
        trimmed(call->arena, words[1].start, (size_t)(words[at].start - words[1].start));
    bool quoted = at + 2 == call->words.count && *words[at + 1].start == '"';
    CLEANUP(reply_free) Reply reply = {0};
    return run_inner(call, query, &reply)
               ? compare(call, query, &reply, words[at].text,
                         quoted ? words[at + 1].text : words[at + 1].start)
               : report_add_all(&call->reply->error, &reply.error);
}
