/* Reading out of a record who made a change, and how the number behind it came about. */
#include "commands/why.h"
#include "mods/provenance.h"
#include "turn/event.h"

enum { MOST_EARLIER_CHANGES = 6 };

static bool is_of(const Change *change, const FieldRef *ref) {
    return change->op == CHANGE_FIELD && change->object == ref->object &&
           change->id == ref->path->decl.id && change->presence != FIELD_LEAVES &&
           (ref->index < 0 || change->index == ref->index);
}

static tw_value difference(tw_value after, tw_value before) {
    return (tw_value)((uint64_t)after - (uint64_t)before);
}

static bool same_number(const Amendment *a, const Amendment *b) {
    return a->delivery == b->delivery && a->event == b->event && a->field == b->field;
}

/* Among the event fields that the changing listener received, the one whose size is that of the
 * change; or else the first. */
static const Amendment *find_heard(const Explanation *explanation, const Explanation *like) {
    tw_value change = difference(explanation->change->after, explanation->change->before);
    const Amendment *found = NULL;
    EACH (each, explanation->record->amendments) {
        if (each->question || each->step != explanation->step)
            continue;
        if (like ? like->heard && each->field == like->heard->field
                 : each->before == change || each->before == difference(0, change))
            return each;
        found = found ? found : each;
    }
    return found;
}

static const Amendment *first_like(const Amendments *all, const Amendment *last) {
    const Amendment *first = all->items + last->delivery;
    while (!same_number(first, last))
        first++;
    return first;
}

/* The last amendment to a question that the sender had asked, if its answer is what was sent. */
static const Amendment *find_answer(const Record *record, const Amendment *sent) {
    uint32_t sender = record->steps.items[sent->step - 1].parent;
    const Amendment *later = NULL;
    for (const Amendment *each = sent; each-- > record->amendments.items;) {
        if (!each->question || each->step != sender || (later && same_number(each, later)))
            continue;
        if (each->after == sent->before)
            return each;
        later = each;
    }
    return NULL;
}

static void add_amendments(Arena *arena, Explanation *explanation, const Amendment *first,
                           const Amendment *end) {
    for (const Amendment *each = first; each < end; each++)
        if (same_number(each, first) && each->before != each->after)
            VEC_PUSH_IN(arena, explanation->addends,
                        (Addend){.by = each, .amount = difference(each->after, each->before)});
}

static void add_addends(Arena *arena, Explanation *explanation) {
    const Amendments *all = &explanation->record->amendments;
    const Amendment *sent = first_like(all, explanation->heard);
    const Amendment *answer = find_answer(explanation->record, sent);
    const Amendment *asked = answer ? first_like(all, answer) : sent;
    VEC_PUSH_IN(arena, explanation->addends, (Addend){.amount = asked->before});
    if (answer)
        add_amendments(arena, explanation, asked, answer + 1);
    add_amendments(arena, explanation, sent, explanation->heard);
}

Explanation explanation_of(Arena *arena, const Record *record, const FieldRef *ref,
                           const Explanation *like) {
    Explanation explanation = {.record = record};
    uint32_t step = 0;
    EACH (change, record->changes) {
        step = change->op == NOTE_STEP ? change->id : step;
        if (is_of(change, ref) && (!like || step == like->step)) {
            explanation.change = change;
            explanation.step = step;
        }
    }
    Field single = *ref->path->field;
    single.length = 1;
    if (!explanation.change || !field_is_number(&single) ||
        explanation.change->presence == FIELD_ARRIVES)
        return explanation;
    explanation.heard = find_heard(&explanation, like);
    if (explanation.heard)
        add_addends(arena, &explanation);
    VEC_PUSH_IN(
        arena, explanation.addends,
        (Addend){.amount = difference(explanation.change->after, explanation.change->before)});
    return explanation;
}

/* The field as the event declares it now; a plain number if it no longer does. */
static Field amended_field(const Catalog *catalog, const Amendment *amendment) {
    const Event *event = catalog_get(catalog, TW_SPACE_EVENT, amendment->event);
    for (size_t i = 0; event && i < event->fields.fields.count; i++)
        if (event->fields.fields.items[i].key == amendment->field)
            return event->fields.fields.items[i];
    return field_of_type("a number", TW_INT64);
}

const char *field_ref_origin(Arena *arena, const World *world, const FieldRef *ref,
                             tw_value value) {
    const Catalog *catalog = world->catalog;
    const FieldPath *path = ref->path;
    const MatchState *match = world_get(world, TW_GAME, catalog_rules(catalog)->match);
    const Kind *kind = ref->object == TW_GAME
                           ? game_kind(catalog, match->level)
                           : catalog_get(catalog, TW_SPACE_KIND,
                                         (tw_name)world_attribute(world, ref->object, ATTR_KIND));
    const uint8_t *row = kind ? kind_row(kind, path->part->decl.id) : NULL;
    if (!row || !field_same(catalog->pool, path->field, value,
                            field_load(path->field, row, (uint32_t)GREATER(ref->index, 0))))
        return NULL;
    const IniEntry *entry =
        ref->object == TW_GAME
            ? setting_entry(catalog, "level", arena_format(arena, "%d", match->level),
                            path->decl.name)
            : NULL;
    entry = entry ? entry : setting_entry(catalog, "kind", kind->decl.name, path->decl.name);
    const Decl *part = &path->part->decl;
    if (entry || part->origin.line)
        return origin_text(arena, entry ? entry->origin : part->origin);
    return part->plugin ? arena_format(arena, "the default of plugin %s", part->plugin->decl.name)
                        : NULL;
}

static void print_value(Text *out, const World *world, const Field *field, tw_value value) {
    value_print(out, AS_TEXT, world->catalog->pool, world, field, value);
}

static void print_amender(Text *out, const World *world, const Amendment *by) {
    const Catalog *catalog = world->catalog;
    text_add(out, " by ");
    if (by->listener != by->plugin)
        text_format(out, "listener %s of ", catalog_text(catalog, by->listener));
    text_format(out, "plugin %s on %s", catalog_text(catalog, by->plugin),
                catalog_text(catalog, by->event));
    if (by->item) {
        text_add(out, ", for ");
        object_print(out, world, by->item);
    }
    EACH (each, catalog_rules(catalog)->listeners) {
        const Decl *decl = &(*each)->decl;
        if (decl->id == by->listener && decl->plugin->decl.id == by->plugin && decl->origin.line) {
            text_format(out, " (%s:%d)", decl->origin.file, decl->origin.line);
            break;
        }
    }
}

static void print_addends(Text *out, const World *world, const Explanation *explanation) {
    const Addend *last = &explanation->addends.items[explanation->addends.count - 1];
    if (explanation->heard) {
        Field field = amended_field(world->catalog, explanation->heard);
        field.type = field.type == TW_FIXED ? TW_FIXED : TW_INT64; /* an addend may be negative */
        text_format(out, "\nit heard %s with %s = ",
                    catalog_text(world->catalog, explanation->heard->event), field.name);
        print_value(out, world, &field, explanation->heard->before);
        for (const Addend *addend = explanation->addends.items; addend < last; addend++) {
            text_add(out, addend->by && addend->amount > 0 ? "\n  +" : "\n  ");
            print_value(out, world, &field, addend->amount);
            if (addend->by)
                print_amender(out, world, addend->by);
            else
                text_add(out, " to begin with");
            EACH (source, addend->sources)
                text_format(out, "%s%s", source == addend->sources.items ? ", from " : " and ",
                            *source);
        }
    }
    EACH (source, last->sources)
        text_format(out, "\nthe change %sdepends on %s", explanation->heard ? "also " : "",
                    *source);
    if (explanation->partial)
        text_add(out, "\nthe command is too long to try every value that may count");
}

static void print_earlier(Text *out, const World *world, const FieldRef *ref,
                          const Explanation *explanation) {
    size_t count = 0;
    for (const Change *each = explanation->change; each-- > explanation->record->changes.items;) {
        if (!is_of(each, ref) || each->index != explanation->change->index ||
            each->presence != FIELD_STAYS || count++ >= MOST_EARLIER_CHANGES)
            continue;
        text_add(out, count == 1 ? "\nearlier in that command: " : ", ");
        print_value(out, world, ref->path->field, each->before);
        text_add(out, " -> ");
        print_value(out, world, ref->path->field, each->after);
    }
    if (count > MOST_EARLIER_CHANGES)
        text_format(out, " and %zu more", count - MOST_EARLIER_CHANGES);
}

void explanation_print(Text *out, const World *world, const FieldRef *ref,
                       const Explanation *explanation) {
    const Change *change = explanation->change;
    if (ref->index < 0 && ref->path->field->length > 1)
        text_format(out, "[%u] ", change->index);
    if (change->presence != FIELD_ARRIVES) {
        print_value(out, world, ref->path->field, change->before);
        text_add(out, " -> ");
    }
    print_value(out, world, ref->path->field, change->after);
    text_add(out, explanation->step ? "\nby " : "");
    record_print_chain(out, world, explanation->record, explanation->step, "\nfrom ");
    text_format(out, "\nin the command: %s", explanation->record->command);
    CLEANUP(arena_free) Arena arena = {0};
    const char *origin = change->presence == FIELD_ARRIVES
                             ? field_ref_origin(&arena, world, ref, change->after)
                             : NULL;
    if (origin)
        text_format(out, "\nit is as its kind has it: %s", origin);
    if (explanation->addends.count)
        print_addends(out, world, explanation);
    print_earlier(out, world, ref, explanation);
}
