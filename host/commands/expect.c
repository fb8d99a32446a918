/* `expect`: runs a command and checks its value, or that it is refused. */
#include "commands/console.h"

static const char *const operators[] = {"==", "!=", "<", "<=", ">", ">=", "has", "lacks"};

static bool run_inner(const Console *console, const char *line, Reply *reply) {
    Console inner;
    if (!console_begin(&inner, console, line, reply))
        return false;
    return inner.command->run == run_expect ? console_fail(&inner, "an expect cannot hold another")
                                            : console_run(&inner);
}

static bool expect_refused(Console *console) {
    const char *reason = console_word(console);
    const char *line = console_rest(console);
    if (!*line)
        return console_usage(console);
    Reply reply = {0};
    bool met = false;
    if (run_inner(console, line, &reply))
        console_fail(console, "expected '%s' to be refused, and it was not", line);
    else if (!(met = strstr(report_text(&reply.error), reason)))
        console_fail(console, "expected the refusal to say \"%s\", and it says: %s", reason,
                     report_text(&reply.error));
    reply_free(&reply);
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
    Words items = split(arena, text_string(&reply->text), "\n");
    const char *line = "";
    EACH (item, items)
        line = arena_format(arena, "%s%s%s", line, *line ? ", " : "", *item);
    return line;
}

/* What is wanted of a field, as `get` would print it: `yes` is true here too, and #F80 is #ff8800.
 * With `item`, it is one of a list or array. What the field cannot hold stays as it was written. */
static const char *as_printed(const Console *console, const char *query, const char *wanted,
                              bool item) {
    Reply ignored = {0};
    Console inner;
    Place place = {0};
    bool is_get = console_begin(&inner, console, query, &ignored) &&
                  inner.command->run == run_get && console_place(&inner, &place);
    reply_free(&ignored);
    if (!is_get)
        return wanted;
    Field field = *place.path->field;
    field.offset = 0;
    field.length = item || place.index >= 0 ? 1 : field.length;
    field.type = item && field.type == TW_LIST ? field.item_type : field.type;
    Reading reading = console_reading(&inner);
    void *row = arena_alloc(console->arena, (size_t)field.length * type_size(field.type));
    if (field.type == TW_TEXT || !field_assign(&reading, &field, row, INI_SET, wanted))
        return wanted;
    Text text = {0};
    field_print(&text, AS_TEXT, reading.pool, reading.world, &field, row);
    wanted = arena_string(console->arena, text_string(&text));
    VEC_FREE(text);
    return wanted;
}

static bool compare(const Console *console, const char *query, const Reply *reply, const char *op,
                    const char *wanted) {
    const char *got = in_one_line(console->arena, reply);
    long double a = 0;
    long double b = 0;
    bool numbers = as_number(got, &a) && as_number(wanted, &b);
    const char *printed = as_printed(console, query, wanted, *op == 'h' || *op == 'l');
    bool met;
    if (*op == '=' || *op == '!') {
        bool equal =
            numbers ? a == b : same(got, wanted) || same(text_string(&reply->json), wanted);
        met = (equal || same(got, printed)) == (*op == '=');
    } else if (*op == 'h' || *op == 'l') {
        Words lines = split(console->arena, text_string(&reply->text), "\n");
        Words items = split_list(console->arena, got);
        met = (words_have(&lines, printed) || words_have(&items, printed) ||
               words_have(&items, wanted)) == (*op == 'h');
    } else if (numbers) {
        met = (op[1] && a == b) || (*op == '<' ? a < b : a > b);
    } else {
        return console_fail(console, "'%s' compares numbers, not '%s' and '%s'", op, got, wanted);
    }
    return met || console_fail(console, "expected '%s' %s %s, and it is %s", query, op, wanted,
                               *got ? got : "empty");
}

bool run_expect(Console *console) {
    if (console_take(console, "refused"))
        return expect_refused(console);
    const Words known = {(const char **)operators, COUNT_OF(operators), 0};
    const Word *words = console->words.items;
    size_t at = 2;
    while (at + 1 < console->words.count &&
           (*words[at].start == '"' || !words_have(&known, words[at].text)))
        at++;
    if (at + 1 >= console->words.count)
        return console_usage(console);
    const char *query =
        trimmed(console->arena, words[1].start, (size_t)(words[at].start - words[1].start));
    bool quoted = at + 2 == console->words.count && *words[at + 1].start == '"';
    Reply reply = {0};
    bool met = run_inner(console, query, &reply)
                   ? compare(console, query, &reply, words[at].text,
                             quoted ? words[at + 1].text : words[at + 1].start)
                   : console_fail(console, "%s", report_text(&reply.error));
    reply_free(&reply);
    return met;
}
