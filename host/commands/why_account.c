/* Reading out of a record who made a change, and how the number behind it came about. */
#include "commands/why.h"
#include "turn/event.h"

enum { MOST_EARLIER_CHANGES = 6 };

static bool is_of(const Change *change, const Place *place) {
    return change->op == CHANGE_FIELD && change->object == place->object &&
           change->id == place->path->decl.id && change->presence != FIELD_LEAVES &&
           (place->index < 0 || change->index == place->index);
}

static tw_value difference(tw_value after, tw_value before) {
    return (tw_value)((uint64_t)after - (uint64_t)before);
}

static bool same_number(const Amendment *a, const Amendment *b) {
    return a->delivery == b->delivery && a->event == b->event && a->field == b->field;
}

/* Of the numbers that the step heard, the one that is the change; else the first. */
static const Amendment *find_heard(const Account *account, const Account *like) {
    tw_value change = difference(account->change->after, account->change->before);
    const Amendment *found = NULL;
    EACH (each, account->record->amendments) {
        if (each->question || each->step != account->step)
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

static void add_amendments(Arena *arena, Account *account, const Amendment *first,
                           const Amendment *end) {
    for (const Amendment *each = first; each < end; each++)
        if (same_number(each, first) && each->before != each->after)
            VEC_PUSH_IN(arena, account->shares,
                        (Share){.by = each, .amount = difference(each->after, each->before)});
}

static void add_shares(Arena *arena, Account *account) {
    const Amendments *all = &account->record->amendments;
    const Amendment *sent = first_like(all, account->heard);
    const Amendment *answer = find_answer(account->record, sent);
    const Amendment *asked = answer ? first_like(all, answer) : sent;
    VEC_PUSH_IN(arena, account->shares, (Share){.amount = asked->before});
    if (answer)
        add_amendments(arena, account, asked, answer + 1);
    add_amendments(arena, account, sent, account->heard);
}

Account account_of(Arena *arena, const Record *record, const Place *place, const Account *like) {
    Account account = {.record = record};
    uint32_t step = 0;
    EACH (change, record->changes) {
        step = change->op == NOTE_STEP ? change->id : step;
        if (is_of(change, place) && (!like || step == like->step)) {
            account.change = change;
            account.step = step;
        }
    }
    Field single = *place->path->field;
    single.length = 1;
    if (!account.change || !field_is_number(&single) || account.change->presence == FIELD_ARRIVES)
        return account;
    account.heard = find_heard(&account, like);
    if (account.heard)
        add_shares(arena, &account);
    VEC_PUSH_IN(arena, account.shares,
                (Share){.amount = difference(account.change->after, account.change->before)});
    return account;
}

/* As the event is declared now, which it may no longer be. */
static Field amended_field(const Catalog *catalog, const Amendment *amendment) {
    const Event *event = catalog_get(catalog, TW_SPACE_EVENT, amendment->event);
    for (size_t i = 0; event && i < event->fields.fields.count; i++)
        if (event->fields.fields.items[i].key == amendment->field)
            return event->fields.fields.items[i];
    return field_of_type("a number", TW_INT64);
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
    EACH (each, catalog->rules->listeners) {
        const Decl *decl = &(*each)->decl;
        if (decl->id == by->listener && decl->plugin->decl.id == by->plugin && decl->origin.line) {
            text_format(out, " (%s:%d)", decl->origin.file, decl->origin.line);
            break;
        }
    }
}

static void print_shares(Text *out, const World *world, const Account *account) {
    const Share *last = &account->shares.items[account->shares.count - 1];
    if (account->heard) {
        Field field = amended_field(world->catalog, account->heard);
        field.type = field.type == TW_FIXED ? TW_FIXED : TW_INT64; /* a share may be negative */
        text_format(out,
                    "\nit heard %s with %s = ", catalog_text(world->catalog, account->heard->event),
                    field.name);
        print_value(out, world, &field, account->heard->before);
        for (const Share *share = account->shares.items; share < last; share++) {
            text_add(out, share->by && share->amount > 0 ? "\n  +" : "\n  ");
            print_value(out, world, &field, share->amount);
            if (share->by)
                print_amender(out, world, share->by);
            else
                text_add(out, " to begin with");
            EACH (source, share->sources)
                text_format(out, "%s%s", source == share->sources.items ? ", from " : " and ",
                            *source);
        }
    }
    EACH (source, last->sources)
        text_format(out, "\nthe change %sdepends on %s", account->heard ? "also " : "", *source);
    if (account->partial)
        text_add(out, "\nthe command is too long to try every value that may count");
}

static void print_earlier(Text *out, const World *world, const Place *place,
                          const Account *account) {
    size_t count = 0;
    for (const Change *each = account->change; each-- > account->record->changes.items;) {
        if (!is_of(each, place) || each->index != account->change->index ||
            each->presence != FIELD_STAYS || count++ >= MOST_EARLIER_CHANGES)
            continue;
        text_add(out, count == 1 ? "\nearlier in that command: " : ", ");
        print_value(out, world, place->path->field, each->before);
        text_add(out, " -> ");
        print_value(out, world, place->path->field, each->after);
    }
    if (count > MOST_EARLIER_CHANGES)
        text_format(out, " and %zu more", count - MOST_EARLIER_CHANGES);
}

void account_print(Text *out, const World *world, const Place *place, const Account *account) {
    const Change *change = account->change;
    if (place->index < 0 && place->path->field->length > 1)
        text_format(out, "[%u] ", change->index);
    if (change->presence != FIELD_ARRIVES) {
        print_value(out, world, place->path->field, change->before);
        text_add(out, " -> ");
    }
    print_value(out, world, place->path->field, change->after);
    text_add(out, account->step ? "\nby " : "");
    record_print_chain(out, world, account->record, account->step, "\nfrom ");
    text_format(out, "\nin the command: %s", account->record->command);
    Arena arena = {0};
    const char *origin = change->presence == FIELD_ARRIVES
                             ? place_origin(&arena, world, place, change->after)
                             : NULL;
    if (origin)
        text_format(out, "\nit is as its kind has it: %s", origin);
    arena_free(&arena);
    if (account->shares.count)
        print_shares(out, world, account);
    print_earlier(out, world, place, account);
}
