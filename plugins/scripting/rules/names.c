/* What words and paths mean in a rule. A path is read from its end, so the number of its words
 * tells `item.weight`, a field of the part `item`, from `item.life.hp`. */
#include "machine.h"
#include "parser.h"
#include "run.h"
#include "timer.h"
#include "words.h"

static const char *const targets[TW_MAX_TARGETS] = {"target", "target2", "target3", "target4"};

static tw_type field_type(Parser *p, const char *path) {
    size_t length = strcspn(path, ".");
    return tw_type_of(p->tw, TW_SPACE_PART, keep_slice(p->tw, path, length), path + length + 1);
}

const Expr *event_field(Parser *p, const char *word) {
    const Rule *rule = p->rule;
    bool change = rule->occasion == ON_CHANGE && (same(word, "old") || same(word, "new"));
    tw_type type = change ? field_type(p, rule->subject)
                   : rule->occasion == ON_EVENT
                       ? tw_type_of(p->tw, TW_SPACE_EVENT, rule->subject, word)
                       : TW_NO_TYPE;
    if (!type)
        return NULL;
    Expr *expr = node(p, OP_ARGUMENT, plain_type(p, type, word), NULL, NULL);
    expr->wide = type == TW_UINT64;
    expr_bind(expr);
    expr->word = tw_text(p->tw, tw_intern(p->tw, word));
    expr->source = change ? rule->subject : keep_joined(p->tw, rule->subject, ".", word);
    return expr;
}

static const Expr *word_value(Parser *p, const char *word) {
    static const struct {
        const char *word;
        Op op;
        tw_type type;
        tw_value value;
    } meanings[] = {{"self", OP_SELF, TW_OBJECT, 0},    {"actor", OP_ACTOR, TW_OBJECT, 0},
                    {"item", OP_ITEM, TW_OBJECT, 0},    {"game", OP_CONSTANT, TW_OBJECT, TW_GAME},
                    {"here", OP_HERE, TW_CELL, 0},      {"true", OP_CONSTANT, TW_BOOL, 1},
                    {"false", OP_CONSTANT, TW_BOOL, 0}, {"ability", OP_ABILITY, TW_NAME, 0}};
    const Expr *field = event_field(p, word);
    if (field)
        return field;
    Expr *expr = node(p, OP_WORD, TW_NO_TYPE, NULL, NULL);
    size_t target = word_index(word, targets, TW_MAX_TARGETS);
    if (*word == '@') {
        expr = node(p, OP_NAMED, TW_OBJECT, NULL, NULL);
        expr->id = object_named(p, word + 1);
    } else if (p->in_loop && same(word, "it")) {
        expr = node(p, OP_IT, TW_OBJECT, NULL, NULL);
    } else if (target < TW_MAX_TARGETS && p->rule->target_types[target]) {
        expr = node(p, OP_TARGET, p->rule->target_types[target], NULL, NULL);
        expr->value = (tw_value)target;
        expr->source = expr->type == TW_NAME ? p->rule->target_texts[target] : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (same(word, meanings[i].word)) {
            expr = node(p, meanings[i].op, meanings[i].type, NULL, NULL);
            expr->value = meanings[i].value;
        }
    }
    expr->word = word;
    if (expr->op == OP_ABILITY)
        expr->source = "used.ability";
    return expr;
}

void unknown_word(Parser *p, const char *word, tw_type wanted) {
    const Rule *rule = p->rule;
    const char *known[8 + TW_MAX_TARGETS] = {"self", "actor", "item", "game", "here"};
    size_t count = 5;
    for (size_t i = 0; i < TW_MAX_TARGETS && rule->target_types[i]; i++)
        known[count++] = targets[i];
    if (rule->occasion == ON_CHANGE) {
        known[count++] = "old";
        known[count++] = "new";
    }
    bool is_kind = wanted == TW_OBJECT && tw_declared(p->tw, TW_SPACE_KIND, word);
    const char *near = is_kind ? NULL : nearest_word(word, known, count);
    if (same(word, "old") || same(word, "new")) {
        parser_fail(p, "'%s' has no value here; it needs 'on = changed PART.FIELD'", word);
    } else if (word_index(word, targets, TW_MAX_TARGETS) < TW_MAX_TARGETS) {
        parser_fail(p, "there is no '%s' here; it needs 'on = use' and a place in 'targets'", word);
    } else if (same(word, "it")) {
        parser_fail(p, "'it' is no object here; start the effect with for(FILTER)");
    } else if (near) {
        parser_fail(p, "'%s' means nothing here; did you mean '%s'?", word, near);
    } else if (wanted == TW_OBJECT) {
        /* The host alone knows the event's fields, so the hint about them is a second line. */
        bool hint = !p->failed && rule->occasion == ON_EVENT;
        parser_fail(p, "'%s' is no object here; for the object of that name, write @%s", word,
                    word);
        if (hint && !is_kind)
            tw_fail_unknown(p->tw, TW_SPACE_EVENT, rule->subject, word);
    } else if (rule->occasion == ON_EVENT) {
        parser_unknown(p, TW_SPACE_EVENT, rule->subject, word);
    } else {
        parser_fail(p, "'%s' means nothing here; a field is written PART.FIELD", word);
    }
}

static const Expr *object_before(Parser *p, const Path *path, size_t count) {
    return count ? as_type(p, path_value(p, path, count), TW_OBJECT, NULL)
                 : node(p, OP_SELF, TW_OBJECT, NULL, NULL);
}

const Expr *path_owner(Parser *p, const Path *path, size_t tail) {
    return object_before(p, path, path->count - tail);
}

/* A field that is missing is no error in play. If `who` starts with a kind, this filter lets
 * `check` notice that no object of that kind ever has the part. */
static void expect_part_of_self(Parser *p, const char *part) {
    const char *who = p->rule->who.text;
    if (p->failed || !who || strncmp(who, "kind=", strlen("kind=")) != 0 || same(part, "object"))
        return;
    const char *term = keep_slice(p->tw, who, strcspn(who, " \t"));
    if (tw_declared(p->tw, TW_SPACE_KIND, term + strlen("kind=")))
        tw_make_filter(p->tw, keep_joined(p->tw, term, " ", part));
}

const Expr *path_value(Parser *p, const Path *path, size_t count) {
    if (count == 1)
        return word_value(p, path->words[0]);
    const char *part = path->words[count - 2];
    const char *field = path->words[count - 1];
    const char *name = keep_joined(p->tw, part, ".", field);
    const Expr *owner = object_before(p, path, count - 2);
    tw_type type = tw_type_of(p->tw, TW_SPACE_PART, part, field);
    if (!type && !tw_declared(p->tw, TW_SPACE_PART, part) && word_value(p, part)->type == TW_OBJECT)
        parser_fail(p, "'%s' names no field; write %s.PART.FIELD", name, part);
    else if (!type)
        parser_unknown(p, TW_SPACE_PART, part, field);
    else if (owner->op == OP_SELF)
        expect_part_of_self(p, part);
    Expr *expr = node(p, OP_FIELD, plain_type(p, type, name), owner, NULL);
    expr->wide = type == TW_UINT64;
    expr_bind(expr);
    expr->source = name;
    expr->id = tw_intern(p->tw, name);
    expr->part.id = same(part, "object") ? 0 : tw_intern(p->tw, part);
    return expr;
}

/* A map or play may give any name, so none is an error. The filter lets `check` notice a
 * misspelling. */
tw_name object_named(Parser *p, const char *name) {
    if (!p->failed)
        tw_make_filter(p->tw, keep_joined(p->tw, "name", "=", name));
    return tw_intern(p->tw, name);
}

tw_name part_named(Parser *p, const char *name) {
    parser_declared(p, TW_SPACE_PART, name);
    return tw_intern(p->tw, name);
}

tw_name plain_part_named(Parser *p, const char *name) {
    uint32_t traits = tw_traits_of(p->tw, TW_SPACE_PART, name);
    if (traits & TW_IS_TRIGGER)
        parser_fail(p, "'%s' is a trigger; use 'raise' or 'lower'", name);
    else if (traits & TW_IS_ABSTRACT)
        parser_fail(p, "'%s' cannot be added or removed; name a part that a kind could list", name);
    return part_named(p, name);
}

tw_name trigger_named(Parser *p, const char *name) {
    tw_name id = part_named(p, name);
    if (!(tw_traits_of(p->tw, TW_SPACE_PART, name) & TW_IS_TRIGGER))
        parser_fail(p, "'%s' is a part, not a trigger; declare one with [trigger NAME]", name);
    return id;
}

tw_name timer_named(Parser *p, const char *name) {
    tw_name id = part_named(p, name);
    if (!timer_find(p->book, id))
        parser_fail(p, "'%s' is a part, not a timer; declare one with [timer NAME]", name);
    return id;
}

tw_name state_named(Parser *p, const char *name, const char *state) {
    const Machine *machine = machine_find(p->book, part_named(p, name));
    if (!machine)
        parser_fail(p, "'%s' is a part, not a machine; declare one with [machine NAME]", name);
    else if (word_index(state, machine->states, machine->state_count) == machine->state_count)
        parser_fail(p, "the machine '%s' has no state '%s'; %s", name, state,
                    spelling_hint(p->tw, state, machine->states, machine->state_count));
    return tw_intern(p->tw, state);
}
