#include "world/difference.h"

#include "base/json.h"

typedef struct Placed {
    Change change;
    size_t place;
} Placed;

static int compare_facts(const Change *a, const Change *b) {
    int order = COMPARE(a->object, b->object);
    order = order ? order : COMPARE(a->op, b->op);
    order = order ? order : COMPARE(a->id, b->id);
    return order ? order : COMPARE(a->index, b->index);
}

static int by_place(const void *a, const void *b) {
    return COMPARE(((const Placed *)a)->place, ((const Placed *)b)->place);
}

static int by_fact(const void *a, const void *b) {
    int order = compare_facts(&((const Placed *)a)->change, &((const Placed *)b)->change);
    return order ? order : by_place(a, b);
}

bool change_merge(const Catalog *catalog, Change *first, const Change *last) {
    bool arrives = first->presence == FIELD_ARRIVES;
    bool leaves = last->presence == FIELD_LEAVES;
    first->after = last->after;
    first->presence = arrives ? FIELD_ARRIVES : leaves ? FIELD_LEAVES : FIELD_STAYS;
    if (arrives || leaves)
        return arrives != leaves;
    if (first->op == CHANGE_LIFE)
        return (first->before ^ first->after) & DEAD;
    const FieldPath *path = first->op == CHANGE_FIELD ? field_path(catalog, first->id) : NULL;
    return path ? !field_same(catalog->pool, path->field, first->before, first->after)
                : first->before != first->after;
}

void changes_net(const Catalog *catalog, Changes *changes) {
    CLEANUP(vec_free) VEC(Placed) facts = {0};
    EACH (change, *changes)
        if (change->op < CHANGE_OWNED)
            VEC_PUSH(facts, (Placed){*change, facts.count});
    VEC_SORT(facts, by_fact);
    size_t kept = 0;
    for (size_t first = 0, last; first < facts.count; first = last + 1) {
        for (last = first; last + 1 < facts.count && !compare_facts(&facts.items[first].change,
                                                                    &facts.items[last + 1].change);)
            last++;
        const Change final = facts.items[last].change;
        if (change_merge(catalog, &facts.items[first].change, &final))
            facts.items[kept++] = facts.items[first];
    }
    facts.count = kept;
    VEC_SORT(facts, by_place);
    for (size_t i = 0; i < kept; i++)
        changes->items[i] = facts.items[i].change;
    changes->count = kept;
}

Changes changes_between(const Catalog *catalog, const Changes *first, const Changes *second) {
    Changes between = {0};
    for (size_t i = first->count; i-- > 0;)
        VEC_PUSH(between, change_inverse(first->items[i]));
    VEC_APPEND_IN(NULL, between, *second);
    changes_net(catalog, &between);
    return between;
}

typedef struct Printer {
    const World *world;
    const Changes *net;
    Text text, json;
} Printer;

/* An attribute of an object that the changes make or delete. */
static tw_value attribute_in(const Changes *net, const Change *life, Attribute attribute) {
    bool spawned = !(life->after & DEAD);
    EACH (change, *net)
        if (change->op == CHANGE_FIELD && change->id == attribute && change->object == life->object)
            return spawned ? change->after : change->before;
    return attribute == ATTR_AT ? NOWHERE : 0;
}

static void print_life(Printer *p, const Change *change) {
    const Catalog *catalog = p->world->catalog;
    tw_cell cell = tw_to_cell(attribute_in(p->net, change, ATTR_AT));
    CLEANUP(vec_free) Text word = {0};
    handle_print(&word, catalog, change->object, (tw_name)attribute_in(p->net, change, ATTR_NAME),
                 (tw_name)attribute_in(p->net, change, ATTR_KIND));
    json_string(&p->json, "change", change->after & DEAD ? "delete" : "spawn");
    json_string(&p->json, "object", text_string(&word));
    text_format(&p->text, "%s %s", change->after & DEAD ? "delete" : "spawn", text_string(&word));
    if (cell.level >= 0) {
        text_cut(&word, 0);
        cell_print(&word, cell);
        json_string(&p->json, "at", text_string(&word));
        text_format(&p->text, " at %s", text_string(&word));
    }
}

static void print_values(Printer *p, const Field *field, const Change *change) {
    const tw_value values[] = {change->before, change->after};
    for (size_t i = change->presence == FIELD_ARRIVES; i < COUNT_OF(values); i++) {
        text_add(&p->text, i && change->presence != FIELD_ARRIVES ? " -> " : ": ");
        value_print(&p->text, AS_TEXT, p->world->catalog->pool, p->world, field, values[i]);
        value_json(&p->json, i ? "new" : "old", p->world->catalog->pool, p->world, field,
                   values[i]);
    }
}

static void print_of_object(Printer *p, const Change *change) {
    const char *name = catalog_text(p->world->catalog, change->id);
    const bool sets = change->op == CHANGE_FIELD;
    const FieldPath *path = sets ? field_path(p->world->catalog, change->id) : NULL;
    object_print(&p->text, p->world, change->object);
    json_string(&p->json, "change", sets ? "set" : change->after ? "add" : "remove");
    json_string(&p->json, "object", text_string(&p->text));
    json_string(&p->json, sets ? "field" : "part", name);
    text_format(&p->text, "%s%s", sets ? "." : change->after ? " gains " : " loses ", name);
    if (path && path->field->length > 1) {
        text_format(&p->text, "[%u]", change->index);
        json_integer(&p->json, "index", change->index);
    }
    if (path)
        print_values(p, path->field, change);
}

static void print_of_grid(Printer *p, const Change *change) {
    if (change->op == CHANGE_LEVEL) {
        text_format(&p->text, "%s level %u", change->after ? "add" : "remove", change->id);
        json_string(&p->json, "change", change->after ? "add level" : "remove level");
        json_integer(&p->json, "level", change->id);
        return;
    }
    const Field terrain = field_of_type("terrain", TW_NAME);
    cell_print(&p->text, tw_to_cell(change->object));
    json_string(&p->json, "change", change->op == CHANGE_KNOWN ? "memory" : "terrain");
    json_string(&p->json, "at", text_string(&p->text));
    if (change->op == CHANGE_KNOWN) {
        text_format(&p->text, " as %s remembers it", catalog_text(p->world->catalog, change->id));
        json_string(&p->json, "seat", catalog_text(p->world->catalog, change->id));
    }
    print_values(p, &terrain, change);
}

void changes_print(const World *world, const Changes *net,
                   void (*visit)(void *data, const char *text, const char *json), void *data) {
    Printer p = {.world = world, .net = net};
    CLEANUP(bitset_free) Bitset lives = {0};
    EACH (change, *net)
        if (change->op == CHANGE_LIFE)
            bitset_put(&lives, slot_of(change->object), true);
    EACH (change, *net) {
        bool of_object = change->op == CHANGE_PART || change->op == CHANGE_FIELD;
        if (of_object &&
            (bitset_has(&lives, slot_of(change->object)) || change->presence == FIELD_LEAVES))
            continue;
        text_cut(&p.text, 0);
        text_cut(&p.json, 0);
        json_object(&p.json, NULL);
        (change->op == CHANGE_LIFE ? print_life
         : of_object               ? print_of_object
                                   : print_of_grid)(&p, change);
        json_object_end(&p.json);
        visit(data, text_string(&p.text), text_string(&p.json));
    }
    VEC_FREE(p.text);
    VEC_FREE(p.json);
}
