/* Parsing a `do` line: [for(FILTER) | near(PLACE, STEPS, FILTER)] VERB ... [if CONDITION]. */
#include "parser.h"
#include "timer.h"
#include "words.h"

static const char *const verbs[] = {[DO_SET] = "set",
                                    [DO_SEND] = "send",
                                    [DO_AMEND] = "amend",
                                    [DO_VETO] = "veto",
                                    [DO_SAY] = "say",
                                    [DO_SPAWN] = "spawn",
                                    [DO_DELETE] = "delete",
                                    [DO_ADD] = "add",
                                    [DO_REMOVE] = "remove",
                                    [DO_RAISE] = "raise",
                                    [DO_LOWER] = "lower",
                                    [DO_START] = "start",
                                    [DO_STOP] = "stop",
                                    [DO_GO] = "go",
                                    [DO_WIN] = "win",
                                    [DO_END] = "end",
                                    [DO_SHARE_WIN] = "share_win",
                                    [DO_TEACH] = "teach"};

static bool at_end(Parser *p) { return !peek(p) || at_token(p, "if"); }

static const Expr *for_field(Parser *p, const Expr *value, bool is_uint64) {
    return is_uint64 ? node(p, OP_UNSIGNED, TW_INT64, value, NULL) : value;
}

/* "= VALUE", "+= VALUE" or "-= VALUE", as the new value of `place`. */
static const Expr *parse_assignment(Parser *p, const Expr *place) {
    bool adds = take(p, "+=");
    if (!adds && !take(p, "-=")) {
        require(p, "=");
        return for_field(p, parse_as(p, place->type, place->source), place->wide);
    }
    place = as_type(p, place, TW_INT64, NULL);
    const Expr *step = parse_as(p, TW_INT64, NULL);
    return for_field(p, node(p, adds ? OP_ADD : OP_SUBTRACT, TW_INT64, place, step), place->wide);
}

static void parse_set(Parser *p, Effect *effect) {
    Path path = scan_path(p, 2, "PART.FIELD");
    const Expr *field = path_value(p, &path, path.count);
    if (field->id == TW_KIND.id)
        parser_fail(p, "an object's kind cannot change; spawn another and delete this one");
    effect->object = field->left;
    effect->id = field->id;
    effect->part = field->part;
    effect->value = parse_assignment(p, field);
}

static void parse_amend(Parser *p, Effect *effect) {
    if (p->rule->occasion != ON_EVENT)
        parser_fail(p, "only an event can be amended; use 'set', or give 'on' an event");
    effect->word = scan_word(p, "a field of the event");
    const Expr *field = event_field(p, effect->word);
    if (field)
        effect->value = parse_assignment(p, field);
    else
        parser_unknown(p, TW_SPACE_EVENT, p->rule->subject, effect->word);
}

static void parse_veto(Parser *p, Effect *effect) {
    if (p->rule->occasion != ON_EVENT && p->rule->occasion != ON_USE)
        parser_fail(p, "only an event or a use can be vetoed; undo a change with 'set'");
    else if (p->rule->occasion == ON_EVENT &&
             (tw_traits_of(p->tw, TW_SPACE_EVENT, p->rule->subject) & TW_IS_FINAL))
        parser_fail(p, "'%s' has already happened and cannot be vetoed; veto what leads to it",
                    p->rule->subject);
    effect->word = take_quoted(p);
    if (!effect->word && !at_end(p))
        parser_expected(p, "the reason, in quotes,");
    if (effect->word)
        tw_declare_words(p->tw, effect->word);
    else
        effect->bare_veto = keep_joined(p->tw, "the rule '", p->rule->name, "' forbids it");
}

/* The fields of an event or message called `owner`, or with TW_SPACE_PART any part's. */
static void parse_arguments(Parser *p, Effect *effect, tw_space space, const char *owner) {
    Argument **tail = &effect->arguments;
    for (take(p, ","); !at_end(p); take(p, ",")) {
        if (space == TW_SPACE_PART) {
            owner = scan_word(p, "PART.FIELD = VALUE");
            require(p, ".");
        }
        const char *field = scan_word(p, "FIELD = VALUE");
        const char *path = keep_joined(p->tw, owner, ".", field);
        tw_type type = tw_type_of(p->tw, space, owner, field);
        if (!type)
            parser_unknown(p, space, owner, field);
        require(p, "=");
        Argument *argument = *tail = tw_keep(p->tw, sizeof *argument);
        argument->name = tw_text(p->tw, tw_intern(p->tw, space == TW_SPACE_PART ? path : field));
        argument->value =
            for_field(p, parse_as(p, plain_type(p, type, path), path), type == TW_UINT64);
        for (const Argument *other = effect->arguments; other != argument; other = other->next)
            if (same(other->name, argument->name))
                parser_fail(p, "'%s' is given twice; keep one", argument->name);
        tail = &argument->next;
        effect->argument_count++;
    }
}

static const char *parse_declared(Parser *p, Effect *effect, tw_space space, const char *what) {
    const char *name = scan_word(p, what);
    parser_declared(p, space, name);
    effect->id = tw_intern(p->tw, name);
    return name;
}

static void parse_send(Parser *p, Effect *effect) {
    Path path = scan_path(p, 1, "OBJECT EVENT");
    if (path.count == 1 && tw_declared(p->tw, TW_SPACE_EVENT, path.words[0]) &&
        path_value(p, &path, 1)->op == OP_WORD)
        parser_fail(p, "'send' needs an object first; write such as 'send self %s'", path.words[0]);
    effect->object = path_owner(p, &path, 0);
    parse_arguments(p, effect, TW_SPACE_EVENT,
                    parse_declared(p, effect, TW_SPACE_EVENT, "an event"));
}

static void parse_say(Parser *p, Effect *effect) {
    const char *message = parse_declared(p, effect, TW_SPACE_MESSAGE, "the name of a [message]");
    parse_arguments(p, effect, TW_SPACE_MESSAGE, message);
}

static void parse_spawn(Parser *p, Effect *effect) {
    parse_declared(p, effect, TW_SPACE_KIND, "a kind");
    effect->value =
        take(p, "at") ? as_cell(p, parse_expression(p)) : node(p, OP_HERE, TW_CELL, NULL, NULL);
    parse_arguments(p, effect, TW_SPACE_PART, "");
}

/* "[OBJECT.]NAME", where `look_up` checks the name. */
static void parse_owned(Parser *p, Effect *effect, tw_name (*look_up)(Parser *p, const char *name),
                        const char *what) {
    Path path = scan_path(p, 1, what);
    effect->object = path_owner(p, &path, 1);
    effect->id = look_up(p, path.words[path.count - 1]);
}

static void parse_start(Parser *p, Effect *effect) {
    parse_owned(p, effect, timer_named, "a timer");
    const Timer *timer = timer_find(p->book, effect->id);
    effect->value = take(p, "=") ? parse_as(p, TW_INT64, NULL)
                                 : constant(p, TW_INT64, timer ? timer->turns : 1);
}

static void parse_go(Parser *p, Effect *effect) {
    Path path = scan_path(p, 2, "MACHINE.STATE");
    effect->object = path_owner(p, &path, 2);
    effect->part.id = tw_intern(p->tw, path.words[path.count - 2]);
    effect->id = state_named(p, path.words[path.count - 2], path.words[path.count - 1]);
}

static void parse_teach(Parser *p, Effect *effect) {
    Path path = scan_path(p, 1, "OBJECT ABILITY");
    effect->object = path_owner(p, &path, 0);
    effect->value = parse_as(p, TW_NAME, "used.ability");
    effect->part = tw_need_part(p->tw, "abilities");
    effect->id = tw_need_field(p->tw, "abilities.own").id;
}

static void parse_operands(Parser *p, Effect *effect) {
    switch (effect->verb) {
    case DO_SET: parse_set(p, effect); break;
    case DO_SEND: parse_send(p, effect); break;
    case DO_AMEND: parse_amend(p, effect); break;
    case DO_VETO: parse_veto(p, effect); break;
    case DO_SAY: parse_say(p, effect); break;
    case DO_SPAWN: parse_spawn(p, effect); break;
    case DO_DELETE:
        effect->object =
            at_end(p) ? node(p, OP_SELF, TW_OBJECT, NULL, NULL) : parse_as(p, TW_OBJECT, NULL);
        break;
    case DO_ADD:
        parse_owned(p, effect, plain_part_named, "a part");
        effect->part.id = timer_find(p->book, effect->id) ? effect->id : 0;
        if (!p->failed) /* tells the host that any object may get the part, which may hide it */
            tw_need_part(p->tw, tw_text(p->tw, effect->id));
        break;
    case DO_REMOVE: parse_owned(p, effect, plain_part_named, "a part"); break;
    case DO_RAISE:
    case DO_LOWER: parse_owned(p, effect, trigger_named, "a trigger"); break;
    case DO_START: parse_start(p, effect); break;
    case DO_STOP: parse_owned(p, effect, timer_named, "a timer"); break;
    case DO_GO: parse_go(p, effect); break;
    case DO_TEACH: parse_teach(p, effect); break;
    case DO_SHARE_WIN:
    case DO_WIN: effect->value = parse_as(p, TW_NAME, "turn.winner"); break;
    case DO_END: break;
    }
}

Effect parse_effect(Parser *p) {
    Effect effect = {.text = p->at};
    if (take(p, "for")) {
        require(p, "(");
        effect.each = scan_filter(p);
        p->in_loop = true;
    } else if (take(p, "near")) {
        require(p, "(");
        effect.around = parse_near(p, OP_NEAR);
        effect.each.id = effect.around->id;
        p->in_loop = true;
    }
    const char *word = scan_word(p, "an effect");
    size_t verb = word_index(word, verbs, COUNT_OF(verbs));
    if (verb == COUNT_OF(verbs)) {
        parser_fail(p, "no effect is called '%s'; %s", word,
                    spelling_hint(p->tw, word, verbs, COUNT_OF(verbs)));
        return effect;
    }
    effect.verb = (Verb)verb;
    if (p->read_only && verb != DO_AMEND && verb != DO_VETO)
        parser_fail(p, "%s cannot '%s', since that changes the world; use 'amend' or 'veto'",
                    p->read_only, word);
    parse_operands(p, &effect);
    if (take(p, "if"))
        effect.condition = parse_as(p, TW_BOOL, NULL);
    parser_close(p);
    return effect;
}
