#include "world/filter.h"

typedef struct Compiler {
    Reading *reading;
    const Catalog *catalog;
} Compiler;

static bool unknown(const Compiler *c, tw_space space, const char *name) {
    return reading_fail(c->reading, "%s",
                        catalog_unknown(c->catalog, c->reading->arena, space, name));
}

static tw_name intern_lower(const Compiler *c, const char *text) {
    return reading_intern(c->reading, lower_case(arena_string(c->reading->arena, text)));
}

static bool add_part(const Compiler *c, Term *term, const char *name) {
    const Part *part = catalog_find(c->catalog, TW_SPACE_PART, name);
    if (!part && catalog_find(c->catalog, TW_SPACE_KIND, name))
        return reading_fail(c->reading, "'%s' is a kind, not a part; write kind=%s", name, name);
    if (!part || part->sort == PART_OBJECT)
        return unknown(c, TW_SPACE_PART, name);
    if (part_is_stored(part))
        VEC_PUSH_IN(c->reading->arena, term->ids, part->decl.id);
    VEC_APPEND_IN(c->reading->arena, term->ids, part->implementers);
    term->subject = term->subject ? term->subject : part->decl.id;
    return true;
}

static bool add_label(const Compiler *c, Term *term, const char *name) {
    const bool none = term->attribute != ATTR_KIND && is_none(name);
    tw_name id = none ? 0 : intern_lower(c, name);
    term->subject = term->subject ? term->subject : id;
    if (term->attribute == ATTR_SEAT && same(name, "*")) {
        EACH_DECL (const Decl, seat, c->catalog, TW_SPACE_SEAT)
            VEC_PUSH_IN(c->reading->arena, term->ids, seat->id);
        return true;
    }
    if (term->attribute == ATTR_SEAT && id && !catalog_get(c->catalog, TW_SPACE_SEAT, id))
        return unknown(c, TW_SPACE_SEAT, name);
    if (term->attribute == ATTR_SIDE && !side_is_allowed(c->catalog, id))
        return unknown(c, SPACE_SIDE, name);
    if (term->attribute != ATTR_KIND) {
        VEC_PUSH_IN(c->reading->arena, term->ids, id);
        return true;
    }
    EACH_DECL (const Kind, kind, c->catalog, TW_SPACE_KIND)
        if (name_list_has(&kind->lineage, id))
            VEC_PUSH_IN(c->reading->arena, term->ids, kind->decl.id);
    return catalog_get(c->catalog, TW_SPACE_KIND, id) || unknown(c, TW_SPACE_KIND, name);
}

static bool add_each(const Compiler *c, Term *term, const char *alternatives) {
    /* A map may give an object a name with a comma inside it. */
    const char *comma = strrchr(alternatives, ',');
    if (comma && (!comma[1] || term->sort == TERM_PART || term->attribute == ATTR_KIND))
        return reading_fail(c->reading,
                            "a filter takes no commas; put a space between terms that must all "
                            "hold, and '|' between alternatives, as in name=ada|tom");
    Words names = split(c->reading->arena, alternatives, "|");
    EACH (name, names)
        if (!(term->sort == TERM_PART ? add_part : add_label)(c, term, *name))
            return false;
    return names.count || reading_fail(c->reading, "a term of the filter names nothing; remove it");
}

static bool set_subject(const Compiler *c, Term *term, const char *value) {
    if (value && !is_identifier(value))
        return object_parse(c->reading, value, &term->object);
    term->subject = value ? intern_lower(c, value) : 0;
    return true;
}

/* What a relation is to may be an object's name, which a kind or play has to have given. */
static bool is_side_or_name(const Compiler *c, tw_name id) {
    const World *world = c->reading->world;
    if (side_is_allowed(c->catalog, id) || (world && world_named(world, id)) ||
        same(catalog_text(c->catalog, id), "game"))
        return true;
    EACH_DECL (const Kind, kind, c->catalog, TW_SPACE_KIND)
        if (kind->attributes[ATTR_NAME] == id)
            return true;
    return unknown(c, SPACE_SIDE, catalog_text(c->catalog, id));
}

/* `at` and `within` make one term: the first gives the centre, the second the radius. */
static bool set_near(const Compiler *c, Filter *filter, Term *term, bool centre,
                     const char *value) {
    EACH (earlier, filter->terms) {
        bool has_centre = earlier->centre.level >= 0;
        if (earlier->sort == TERM_NEAR && !earlier->negated && !term->negated &&
            has_centre != centre && !(has_centre && earlier->radius)) {
            *term = *earlier;
            *earlier = filter->terms.items[--filter->terms.count];
            break;
        }
    }
    term->sort = TERM_NEAR;
    if (centre)
        return cell_parse(value, &term->centre) ||
               reading_fail(c->reading, "'%s' is no cell; write at=X,Y", value);
    int64_t radius;
    if (!parse_integer(value, &radius) || radius < 0 || radius >= TW_FAR)
        return reading_fail(c->reading, "'%s' is no radius; write within=3", value);
    term->radius = (int32_t)radius;
    return true;
}

/* In a command, which has a world, an object may be named as anywhere else in that language. */
static bool is_object_name(const Compiler *c, const char *word) {
    const World *world = c->reading->world;
    return world && !catalog_find(c->catalog, TW_SPACE_PART, word) &&
           world_named(world, intern_lower(c, word));
}

static bool read_term(const Compiler *c, Filter *filter, Term *term, const char *word) {
    static const char *const labels[] = {"kind", "name", "side", "seat"};
    static const char *const relations[] = {"neutral", "allied", "hostile"};
    size_t length = strcspn(word, "=");
    const char *key = lower_case(arena_slice(c->reading->arena, word, length));
    const char *value = word[length] ? word + length + 1 : NULL;
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (value && same(key, labels[i])) {
            term->sort = TERM_LABEL;
            term->attribute = (Attribute)(ATTR_KIND + i);
            return add_each(c, term, value);
        }
    }
    for (size_t i = 0; i < COUNT_OF(relations); i++) {
        if (same(key, relations[i])) {
            term->sort = TERM_RELATION;
            term->relation = (tw_relation)i;
            return set_subject(c, term, value) && is_side_or_name(c, term->subject);
        }
    }
    if (same(key, "inside") || (same(key, "other") && !value)) {
        term->sort = *key == 'i' ? TERM_INSIDE : TERM_OTHER;
        return set_subject(c, term, value);
    }
    if (value && (same(key, "at") || same(key, "within")))
        return set_near(c, filter, term, *key == 'a', value);
    if (value)
        return reading_fail(c->reading,
                            "a filter has no term '%s='; use kind, name, side, seat, hostile, "
                            "allied, neutral, at, within or inside",
                            key);
    if (is_object_name(c, word)) {
        term->sort = TERM_LABEL;
        term->attribute = ATTR_NAME;
    }
    return add_each(c, term, word);
}

static bool is_narrowing(const Term *term) {
    return !term->negated && (term->sort == TERM_NEAR || term->sort == TERM_INSIDE ||
                              (term->sort == TERM_LABEL && term->attribute == ATTR_NAME &&
                               term->ids.count == 1 && term->ids.items[0]));
}

/* Returns false if the filter's quick form cannot stand for the term. */
static bool summarise(Filter *filter, const Term *term) {
    if (term->sort == TERM_RELATION && !term->subject && !term->object) {
        filter->barred |= (uint8_t)((term->negated ? 0 : 7) ^ 1 << term->relation);
        return true;
    }
    tw_name *only = term->sort == TERM_PART                                    ? &filter->needed
                    : term->sort == TERM_LABEL && term->attribute == ATTR_KIND ? &filter->kind
                                                                               : NULL;
    if (!only || *only || term->negated || term->ids.count != 1)
        return false;
    *only = term->ids.items[0];
    return true;
}

bool filter_compile(Reading *reading, const Catalog *catalog, const char *text, Filter *filter) {
    const Compiler compiler = {reading, catalog};
    Words words = split(reading->arena, text, " \t");
    EACH (word, words) {
        Term term = {.negated = **word == '!', .centre = TW_NOWHERE};
        if (!read_term(&compiler, filter, &term, *word + term.negated))
            return false;
        term.part = term.sort == TERM_PART && term.ids.count == 1 ? term.ids.items[0] : 0;
        filter->has_more |= !summarise(filter, &term);
        VEC_PUSH_IN(reading->arena, filter->terms, term);
    }
    for (size_t i = filter->terms.count; i-- > 0;)
        if (is_narrowing(&filter->terms.items[i]))
            filter->narrowing = (uint32_t)i + 1;
    return true;
}

Filter *filter_declare(Catalog *catalog, const char *text) {
    if (!text || !*text)
        return NULL;
    Filter *filter = catalog_get(catalog, SPACE_FILTER, names_find(&catalog->pool->names, text));
    return filter ? filter : catalog_insert(catalog, SPACE_FILTER, text, sizeof *filter);
}

void filters_link(Catalog *catalog) {
    EACH_DECL (Filter, filter, catalog, SPACE_FILTER) {
        Reading reading = catalog_reading(catalog);
        catalog->origin = filter->decl.origin;
        if (!filter_compile(&reading, catalog, filter->decl.name, filter))
            catalog_error(catalog, "in the filter '%s': %s", filter->decl.name, reading.error);
    }
}

void filters_relink(Catalog *catalog, Report *report) {
    EACH_DECL (Filter, filter, catalog, SPACE_FILTER)
        *filter = (Filter){.decl = filter->decl};
    catalog->report = report;
    filters_link(catalog);
    catalog->report = NULL;
}

void term_explain(Text *out, const Catalog *catalog, const Term *term) {
    static const char *const relations[] = {"neutral", "allied", "hostile"};
    static const char *const labels[] = {"of kind", "called", "on side", "under seat"};
    const char *is = term->negated ? "is" : "is not";
    const char *subject = term->subject ? catalog_text(catalog, term->subject) : "none";
    const Part *part = catalog_get(catalog, TW_SPACE_PART, term->subject);
    switch (term->sort) {
    case TERM_PART:
        if (part->sort == PART_INTERFACE)
            text_format(out, "%s %s", is, subject);
        else
            text_format(out, "has %s%s", term->negated ? "" : "no ", subject);
        break;
    case TERM_LABEL:
        text_format(out, "%s %s %s", is, labels[term->attribute - ATTR_KIND], subject);
        break;
    case TERM_RELATION: text_format(out, "%s %s", is, relations[term->relation]); break;
    case TERM_NEAR: text_add(out, term->negated ? "is too near" : "is out of range"); break;
    case TERM_INSIDE: text_format(out, "%s carried", is); break;
    case TERM_OTHER: text_add(out, term->negated ? "is not itself" : "is itself"); break;
    }
}
