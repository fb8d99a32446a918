/* Reading a rule's section, and declaring it as a listener, a processor or an ability. */
#include "rule.h"

#include "keys.h"
#include "parser.h"
#include "run.h"
#include "timer.h"
#include "words.h"

/* The default orders follow the custom that event.h sets out. A change is heard before plugins
 * answer it, since their answer may be to delete the object. */
enum { VETOES = -200, AMENDS = -10, LEAVES = -2, WATCHES = -1, REACTS = 100 };
enum { FARTHEST_ORDER = 1000000 };

/* Reads `on`. Until every section is declared, only its form can be known: `check` is then off. */
static bool read_occasion(tw_ctx *tw, const Book *book, Rule *rule, bool check) {
    static const char *const forms[] = {"changed", "timer", "enter", "leave", "phase"};
    Parser p = parser_open(tw, book, rule, rule->on);
    const char *word = scan_word(&p, "an event");
    rule->occasion = ON_EVENT;
    rule->subject = word;
    if (same(word, "use")) {
        rule->occasion = ON_USE;
        rule->wraps = peek(&p);
        rule->subject = rule->wraps ? scan_word(&p, "an ability") : word;
    } else if (same(word, "round")) {
        rule->occasion = ON_PHASE;
        rule->subject = "upkeep";
        p.failed = check && !rounds_require(tw);
    } else if (!peek(&p)) {
        if (check && !tw_declared(tw, TW_SPACE_EVENT, word) &&
            nearest_word(word, (const char *const[]){"round"}, 1))
            parser_fail(&p, "no event is called '%s'; did you mean 'round'?", word);
        else if (check)
            parser_declared(&p, TW_SPACE_EVENT, word);
    } else if (same(word, "timer")) {
        rule->subject = scan_word(&p, "a timer");
        if (check)
            timer_named(&p, rule->subject);
    } else if (same(word, "phase")) {
        rule->occasion = ON_PHASE;
        rule->subject = scan_word(&p, "a phase");
        if (check)
            parser_declared(&p, TW_SPACE_PHASE, rule->subject);
    } else if (word_index(word, forms, COUNT_OF(forms)) < COUNT_OF(forms)) {
        bool field = same(word, "changed");
        const char *part = scan_word(&p, field ? "PART.FIELD" : "MACHINE.STATE");
        require(&p, ".");
        const char *member = scan_word(&p, field ? "a field" : "a state");
        rule->occasion = ON_CHANGE;
        rule->subject = keep_joined(tw, part, ".", field ? member : "state");
        rule->edge = field ? NULL : same(word, "enter") ? "new" : "old";
        if (check && !field)
            rule->edge_state = state_named(&p, part, member);
        else if (check && !tw_type_of(tw, TW_SPACE_PART, part, member))
            parser_unknown(&p, TW_SPACE_PART, part, member);
    } else {
        parser_fail(&p, "'on' takes one event, and '%s' starts no other form; %s", word,
                    spelling_hint(tw, word, forms, COUNT_OF(forms)));
    }
    parser_close(&p);
    if (p.failed)
        rule->occasion = ON_NOTHING;
    return !p.failed;
}

/* A rule that changes an ability gives only a word for each. */
static tw_type target_type(tw_ctx *tw, const Rule *rule, const char *text) {
    const char *first = keep_slice(tw, text, strcspn(text, " \t"));
    if (same(first, "number") && (rule->wraps || strstr(text, "..")))
        return TW_INT64;
    if (names_of_target(text) || (rule->wraps && same(first, "name")))
        return TW_NAME;
    return same(first, "direction") ? TW_DIRECTION : same(first, "cell") ? TW_CELL : TW_OBJECT;
}

/* The host checks the targets; a rule needs only the type of each, and the names that one may be.
 */
static void read_target_types(tw_ctx *tw, Rule *rule) {
    const char *at = rule->targets.text;
    for (size_t i = 0; at && i < TW_MAX_TARGETS; i++) {
        at += strspn(at, ", \t");
        rule->target_texts[i] = keep_slice(tw, at, strcspn(at, ","));
        rule->target_types[i] = target_type(tw, rule, rule->target_texts[i]);
        at = strstr(at, ", ");
    }
}

static void forbid(tw_ctx *tw, Line line, const char *cure) {
    if (line.text)
        tw_fail(tw, "'%s' means nothing with this 'on'; %s", tw_section_entry(tw, line.entry)->key,
                cure);
}

/* A filter's errors are reported where it was first made. */
static void make_filter_at(tw_ctx *tw, Line line) {
    if (line.text) {
        tw_section_entry(tw, line.entry);
        tw_make_filter(tw, line.text);
    }
}

static void declare_ability(tw_ctx *tw, Rule *rule) {
    forbid(tw, rule->held, "give the item's kind 'grants = NAME'");
    forbid(tw, rule->order_line, "remove it");
    forbid(tw, rule->actor_line, "whoever uses an ability is its actor");
    read_target_types(tw, rule);
    tw_section_entry(tw, (rule->targets.text && !rule->wraps ? rule->targets : rule->on).entry);
    if (!rule->wraps) {
        TW_ABILITY(tw, .name = rule->name, .actor = rule->who.text, .targets = rule->targets.text,
                   .check = rule_check, .use = rule_use, .user = rule);
        return;
    }
    TW_WRAP(tw, .ability = rule->subject, .actor = rule->who.text, .check = rule_check,
            .use = rule_use, .user = rule);
}

static tw_status declare_rule(tw_ctx *tw, const tw_section *section) {
    static const char *const keys[] = {"on",      "who",   "held", "in", "order",
                                       "targets", "actor", "if",   "do"};
    Book *book = section->user;
    Rule *rule = tw_keep(tw, sizeof *rule);
    Rule **tail = &book->rules;
    while (*tail)
        tail = &(*tail)->next;
    *tail = rule;
    rule->name = tw_text(tw, tw_intern(tw, section->name));
    keys_check(tw, section, keys, COUNT_OF(keys));
    rule->on = key_value(tw, section, "on");
    rule->who = key_value(tw, section, "who");
    rule->held = key_value(tw, section, "held");
    rule->in = key_value(tw, section, "in");
    rule->targets = key_value(tw, section, "targets");
    rule->actor_line = key_value(tw, section, "actor");
    rule->order_line = key_value(tw, section, "order");
    rule->order = line_integer(tw, rule->order_line, -FARTHEST_ORDER, FARTHEST_ORDER, REACTS);
    rule->ifs = key_list(tw, section, "if", false);
    rule->dos = key_list(tw, section, "do", false);
    const bool readable = rule->on.text && read_occasion(tw, book, rule, false);
    if (!rule->wraps || !rule->ifs.count)
        key_require(tw, section, "do", "set life.hp += 1");
    key_require(tw, section, "on", "round");
    if (!readable)
        return TW_OK;
    make_filter_at(tw, rule->who);
    make_filter_at(tw, rule->held);
    if (rule->occasion == ON_USE)
        declare_ability(tw, rule);
    else
        forbid(tw, rule->targets, "it needs 'on = use'");
    return TW_OK;
}

static void compile_state(tw_ctx *tw, const Book *book, Rule *rule) {
    Parser p = parser_open(tw, book, rule, rule->in);
    const char *machine = scan_word(&p, "MACHINE.STATE");
    if (!take(&p, "."))
        parser_fail(&p, "'%s' is not enough here; write MACHINE.STATE", machine);
    rule->state = state_named(&p, machine, scan_word(&p, "a state"));
    parser_close(&p);
    if (!p.failed)
        rule->machine.id = tw_intern(tw, machine);
}

static Condition compile_condition(tw_ctx *tw, const Book *book, const Rule *rule, Line line) {
    Parser p = parser_open(tw, book, rule, line);
    if (rule->occasion == ON_USE)
        p.read_only = "an ability's 'if'";
    Condition condition = {line.text, parse_as(&p, TW_BOOL, NULL), NULL};
    if (take(&p, "else")) {
        if (rule->occasion != ON_USE)
            parser_fail(&p, "'else' gives the reason for refusing a use; it needs 'on = use'");
        else if (!peek(&p))
            parser_expected(&p, "the reason");
        condition.reason = scan_rest(&p);
        tw_declare_words(p.tw, condition.reason);
    }
    parser_close(&p);
    return condition;
}

static void compile(tw_ctx *tw, const Book *book, Rule *rule) {
    if (rule->in.text)
        compile_state(tw, book, rule);
    if (rule->actor_line.text) {
        Parser p = parser_open(tw, book, rule, rule->actor_line);
        if (p.read_only)
            parser_fail(&p, "%s sets nothing off, so 'actor' means nothing here; remove it",
                        p.read_only);
        rule->actor = parse_as(&p, TW_OBJECT, NULL);
        parser_close(&p);
    }
    rule->conditions = tw_keep(tw, (rule->ifs.count + 1) * sizeof *rule->conditions);
    for (size_t i = 0; i < rule->ifs.count; i++)
        rule->conditions[i] = compile_condition(tw, book, rule, rule->ifs.items[i]);
    rule->effects = tw_keep(tw, (rule->dos.count + 1) * sizeof *rule->effects);
    for (size_t i = 0; i < rule->dos.count; i++) {
        Parser p = parser_open(tw, book, rule, rule->dos.items[i]);
        rule->effects[i] = parse_effect(&p);
    }
}

static bool does(const Rule *rule, Verb verb) {
    for (size_t i = 0; i < rule->dos.count; i++)
        if (rule->effects[i].verb == verb)
            return true;
    return false;
}

static int32_t default_order(const Rule *rule) {
    if (rule->occasion == ON_CHANGE)
        return rule->edge && same(rule->edge, "old") ? LEAVES : WATCHES;
    return does(rule, DO_VETO) ? VETOES : does(rule, DO_AMEND) ? AMENDS : REACTS;
}

static void declare_listener(tw_ctx *tw, Rule *rule) {
    int32_t order = rule->order_line.text ? rule->order : default_order(rule);
    bool change = rule->occasion == ON_CHANGE;
    TW_LISTEN(tw, .name = rule->name, .order = order, .event = change ? NULL : rule->subject,
              .changed = change ? rule->subject : NULL, .filter = rule->who.text,
              .held = rule->held.text, .hear = rule_hear, .user = rule);
}

/* The rule of the same phase that runs just before, by order and then as written; or null. */
static const Rule *predecessor(const Book *book, const Rule *rule) {
    const Rule *last = NULL;
    bool earlier = true;
    for (const Rule *other = book->rules; other; other = other->next) {
        earlier &= other != rule;
        if (other->occasion == ON_PHASE && same(other->subject, rule->subject) &&
            (other->order < rule->order || (other->order == rule->order && earlier)) &&
            (!last || other->order >= last->order))
            last = other;
    }
    return last;
}

static void declare_processor(tw_ctx *tw, const Book *book, Rule *rule) {
    const char *filter = rule->who.text     ? rule->who.text
                         : rule->machine.id ? tw_text(tw, rule->machine.id)
                                            : NULL;
    const Rule *before = predecessor(book, rule);
    const bool in_round = same(rule->subject, "upkeep");
    const char *after = before     ? keep_joined(tw, before->name, "?", "")
                        : in_round ? TIMERS_COUNT_DOWN "?"
                                   : NULL;
    timers_find_in_rule(tw, book, rule);
    TW_PROCESSOR(tw, .name = rule->name, .phase = rule->subject, .filter = filter, .after = after,
                 .before = in_round ? TIMERS_RUN_OUT "?" : NULL, .each = rule_process,
                 .user = rule);
    if (!rule->held.text)
        return;
    tw_section_entry(tw, rule->held.entry);
    if (!filter)
        tw_fail(tw, "'held' needs a holder to look in; add 'who = FILTER'");
    rule->carried = tw_make_filter(tw, keep_joined(tw, "inside", " ", rule->held.text));
}

static tw_status read_rule(tw_ctx *tw, const tw_section *section) {
    const Book *book = section->user;
    Rule *rule = book->rules;
    while (!same(rule->name, section->name))
        rule = rule->next;
    if (!rule->occasion || !read_occasion(tw, book, rule, true))
        return TW_OK;
    compile(tw, book, rule);
    /* The host reports a failure during play at the line that is current now. */
    tw_section_entry(tw, rule->on.entry);
    if (rule->occasion == ON_PHASE)
        declare_processor(tw, book, rule);
    else if (rule->occasion != ON_USE)
        declare_listener(tw, rule);
    return TW_OK;
}

void rules_set_up(tw_ctx *tw, Book *book) {
    TW_SECTION(tw, .name = "rule", .declare = declare_rule, .read = read_rule, .user = book);
}
