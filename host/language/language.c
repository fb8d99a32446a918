#include "language/language.h"

#include "base/hash.h"
#include "language/plural.h"
#include "language/wording.h"

/* Those of TW_AS_TYPED, which differ only in their last byte. */
static const char typed_start[] = "\xe2\x81\xa8", typed_end[] = "\xe2\x81\xa9";

enum {
    MARK_LENGTH = sizeof typed_start - 1,
    STAND_IN = '\x01',   /* for a marked text while the rest is looked up; no catalog holds it */
    DEEPEST = 4,         /* texts within the values of others */
    LONGEST_TEXT = 8192, /* of those that are taken apart */
    UNKNOWN_COUNT = 100 /* stands for a number that is hidden, since it takes a plural everywhere */
};

/* A translation under one of its sources. */
typedef struct Entry {
    const char *source;
    Translation translation;
    bool is_printf;
    VEC(WordingPiece) placeholders;
    size_t plain_length; /* of the source, without those */
    bool has_letters;    /* so it can be recognised in a text */
} Entry;

struct Language {
    Arena arena;
    CapitalOf capital_of;
    void *data;
    VEC(Entry *) table; /* by hash, at most half full; its count is a power of two */
    size_t count;
    VEC(const Entry *) patterns; /* those with placeholders and letters, oldest first */
};

Language *language_new(CapitalOf capital_of, void *data) {
    Language *language = mem_zeroed(1, sizeof *language);
    *language = (Language){.capital_of = capital_of, .data = data};
    VEC_REACH_IN(&language->arena, language->table, 63);
    return language;
}

void language_free(Language *language) {
    if (language)
        arena_free(&language->arena);
    free(language);
}

static Entry **place_of(const Language *language, const char *form, const char *source) {
    for (uint64_t i = hash_bytes(source, strlen(source));; i++) {
        Entry **place = &language->table.items[i & (language->table.count - 1)];
        if (!*place || (same((*place)->source, source) && same((*place)->translation.form, form)))
            return place;
    }
}

static void insert(Language *language, Entry *entry) {
    if (++language->count > language->table.count / 2) {
        const Language old = *language;
        memset(&language->table, 0, sizeof language->table);
        VEC_REACH_IN(&language->arena, language->table, 2 * old.table.count - 1);
        EACH (each, old.table)
            if (*each)
                *place_of(language, (*each)->translation.form, (*each)->source) = *each;
    }
    *place_of(language, entry->translation.form, entry->source) = entry;
    if (entry->placeholders.count && entry->has_letters && !*entry->translation.form)
        VEC_PUSH_IN(&language->arena, language->patterns, entry);
}

static Entry *make_entry(Arena *arena, const char *source, Translation translation) {
    Entry *entry = ARENA_NEW(arena, Entry);
    *entry = (Entry){source, translation, .is_printf = wording_is_printf(source)};
    for (WordingPiece piece; wording_next(&source, entry->is_printf, &piece);) {
        entry->plain_length += piece.plain.length;
        for (size_t i = 0; i < piece.plain.length; i++)
            entry->has_letters |= (unsigned char)piece.plain.bytes[i] >= 'A';
        if (piece.has_value)
            VEC_PUSH_IN(arena, entry->placeholders, piece);
    }
    return entry;
}

/* Which of the source's values a placeholder of its translation asks for, or past the last for
 * none. `*next` counts those that have neither a name nor a position. */
static size_t value_index(const Entry *entry, const WordingPiece *piece, size_t *next) {
    if (piece->position || !piece->name.bytes)
        return piece->position ? piece->position - 1 : (*next)++;
    EACH (own, entry->placeholders)
        if (own->name.bytes && own->name.length == piece->name.length &&
            !strncasecmp(own->name.bytes, piece->name.bytes, own->name.length))
            return (size_t)(own - entry->placeholders.items);
    return SIZE_MAX;
}

static bool check_wording(const Entry *entry, const char *wording, Origin origin, Report *report) {
    size_t next = 0;
    for (WordingPiece piece; wording_next(&wording, entry->is_printf, &piece);) {
        const char *start = piece.plain.bytes + piece.plain.length;
        if (piece.has_value && value_index(entry, &piece, &next) >= entry->placeholders.count)
            return report_add(report, origin,
                              "'%.*s' is no value of \"%.60s\", so that stays untranslated; use "
                              "only its own placeholders",
                              (int)LESSER(wording - start, 40), start, entry->source);
    }
    return true;
}

bool language_add(Language *language, const Translation *translation, Origin origin,
                  Report *report) {
    Arena *arena = &language->arena;
    Translation own = {arena_string(arena, translation->form ? translation->form : ""),
                       arena_string(arena, translation->source),
                       arena_string(arena, translation->plural_source),
                       .plural_rule = arena_string(arena, translation->plural_rule)};
    EACH (wording, translation->wordings)
        VEC_PUSH_IN(arena, own.wordings, arena_string(arena, *wording));
    /* Of the two sources the plural has every value: "a turn" and "%d turns". */
    Entry *fullest = make_entry(arena, own.plural_source ? own.plural_source : own.source, own);
    EACH (wording, own.wordings)
        if (!check_wording(fullest, *wording, origin, report))
            return false;
    if (!same(fullest->source, own.source)) {
        Entry *singular = make_entry(arena, own.source, own);
        singular->is_printf |= fullest->is_printf;
        insert(language, singular);
    }
    insert(language, fullest);
    return true;
}

const char *with_capital(const Language *language, Arena *arena, const char *text) {
    uint32_t first;
    const size_t length = *text ? utf8_read(text, &first) : 0;
    if (!language || length < 2)
        return capitalised(arena_string(arena, text));
    Text out = {0};
    text_code_point(&out, language->capital_of(language->data, first));
    text_add(&out, text + length);
    return arena_take_text(arena, &out);
}

const char *unmarked(Arena *arena, const char *text) {
    if (!text || !(strstr(text, typed_start) || strstr(text, typed_end)))
        return text;
    Text out = {0};
    while (*text) {
        const bool is_mark = after_prefix(text, typed_start) || after_prefix(text, typed_end);
        text_bytes(&out, text, !is_mark);
        text += is_mark ? MARK_LENGTH : 1;
    }
    return arena_take_text(arena, &out);
}

const char *as_typed(Arena *arena, const char *text) {
    return text ? arena_format(arena, "%s%s%s", typed_start, unmarked(arena, text), typed_end)
                : NULL;
}

typedef struct Lookup {
    const Language *language;
    Arena *arena;
    int depth;
    size_t *unknown; /* counts the bytes of English that are left, if it is not null */
} Lookup;

static const char *translated(Lookup lookup, const char *form, const char *text);

/* The first of the values that is a number, unless the translation has a "{name:count}". */
static uint64_t count_of(const Entry *entry, const Words *values) {
    int64_t count = values->count ? UNKNOWN_COUNT : 1;
    for (size_t i = values->count; i-- > 0;) {
        int64_t number;
        count = parse_integer(values->items[i], &number) ? number : count;
    }
    const char *at = entry->translation.wordings.items[0];
    size_t next = 0;
    for (WordingPiece piece; wording_next(&at, entry->is_printf, &piece);) {
        const size_t index = piece.has_value ? value_index(entry, &piece, &next) : SIZE_MAX;
        if (index < values->count && slice_is(piece.form, "count") &&
            !parse_integer(values->items[index], &count))
            count = UNKNOWN_COUNT;
    }
    return count < 0 ? -(uint64_t)count : (uint64_t)count;
}

static const char *filled(Lookup lookup, const Entry *entry, const Words *values) {
    const Words *wordings = &entry->translation.wordings;
    uint64_t form = 0;
    if (wordings->count > 1)
        plural_form(entry->translation.plural_rule, count_of(entry, values), &form);
    const char *at = wordings->items[LESSER(form, wordings->count - 1)];
    Text out = {0};
    size_t next = 0;
    lookup.depth++;
    for (WordingPiece piece;
         out.count < LONGEST_TEXT && wording_next(&at, entry->is_printf, &piece);) {
        text_bytes(&out, piece.plain.bytes, piece.plain.length);
        if (!piece.has_value)
            continue;
        const size_t index = value_index(entry, &piece, &next);
        const char *asked =
            piece.form.length ? arena_slice(lookup.arena, piece.form.bytes, piece.form.length) : "";
        /* A singular source may spell its number out. */
        text_add(&out,
                 index < values->count ? translated(lookup, asked, values->items[index]) : "1");
    }
    return arena_take_text(lookup.arena, &out);
}

/* Where a value that starts at `text` ends: at the first place where the plain text `after` it
 * follows, or if that `is_last` at the last. Null if there is none. */
static const char *value_end(const char *text, Slice after, bool is_last) {
    const size_t left = strlen(text);
    if (left < after.length)
        return NULL;
    return is_last ? text + left - after.length : memmem(text, left, after.bytes, after.length);
}

/* Whether the text is the entry's source with values in its placeholders, which it then gives. A
 * value does not run on into the next line or message. */
static bool take_values(const Entry *entry, const char *text, Arena *arena, Words *values) {
    const char *at = entry->source;
    for (WordingPiece piece, next; wording_next(&at, entry->is_printf, &piece);) {
        if (strncmp(text, piece.plain.bytes, piece.plain.length) != 0)
            return false;
        text += piece.plain.length;
        if (!piece.has_value)
            continue;
        const char *rest = at;
        wording_next(&rest, entry->is_printf, &next);
        const size_t sign = *text == '-' || *text == '+';
        const char *end = piece.is_number ? text + sign + strspn(text + sign, "0123456789")
                                          : value_end(text, next.plain, !*rest && !next.has_value);
        if (!end || (piece.is_number && end == text + sign))
            return false;
        const char *value = arena_slice(arena, text, (size_t)(end - text));
        if (strchr(value, '\n') || strstr(value, " · "))
            return false;
        VEC_PUSH_IN(arena, *values, value);
        text = end;
    }
    return !*text;
}

/* By the source that explains the most of the text, and of those the latest. Null for none. A
 * source that starts as `lowered` does, which is the text without its capital, is matched with
 * that. */
static const char *by_pattern(Lookup lookup, const char *text, const char *lowered) {
    const Entry *best = NULL;
    Words best_values = {0};
    EACH (entry, lookup.language->patterns) {
        Words values = {0};
        const char first = *(*entry)->source;
        if ((first == *text || first == *lowered || first == '%' || first == '{') &&
            (!best || (*entry)->plain_length >= best->plain_length) &&
            take_values(*entry, first == *lowered ? lowered : text, lookup.arena, &values)) {
            best = *entry;
            best_values = values;
        }
    }
    return best ? filled(lookup, best, &best_values) : NULL;
}

static const char *by_source(Lookup lookup, const char *form, const char *text) {
    const Entry *entry = *place_of(lookup.language, form, text);
    entry = entry ? entry : *place_of(lookup.language, "", text);
    return entry && !entry->placeholders.count ? filled(lookup, entry, &(Words){0}) : NULL;
}

/* A list item by item, or a label apart from the number that follows it. Null for any other text.
 */
static const char *as_list(Lookup lookup, const char *form, const char *text) {
    static const char *const separators[] = {"\n", " · ", ": ", "; ", ", ", " ("};
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (!strstr(text, separators[i]))
            continue;
        Text out = {0};
        for (const char *end; (end = strstr(text, separators[i]));
             text = end + strlen(separators[i]))
            text_format(
                &out, "%s%s",
                translated(lookup, form, arena_slice(lookup.arena, text, (size_t)(end - text))),
                separators[i]);
        text_add(&out, translated(lookup, form, text));
        return arena_take_text(lookup.arena, &out);
    }
    const char *last = strrchr(text, ' ');
    if (!last || !parse_integer(last + 1, &(int64_t){0}))
        return NULL;
    lookup.depth++;
    const char *label = arena_slice(lookup.arena, text, (size_t)(last - text));
    return arena_format(lookup.arena, "%s%s", translated(lookup, form, label), last);
}

/* Each marked text is set aside for a stand-in, so that no source or separator is found in it. One
 * that lacks its end, as when it was cut short, runs to the end of the text. */
static const char *around_typed(Lookup lookup, const char *form, const char *text) {
    Words typed = {0};
    Text out = {0};
    for (const char *start; (start = strstr(text, typed_start));) {
        const char *end = strstr(start, typed_end);
        end = end ? end + MARK_LENGTH : start + strlen(start);
        text_format(&out, "%.*s%c%zu%c", (int)(start - text), text, STAND_IN, typed.count,
                    STAND_IN);
        VEC_PUSH_IN(lookup.arena, typed, arena_slice(lookup.arena, start, (size_t)(end - start)));
        text = end;
    }
    text_add(&out, text);
    text = translated(lookup, form, arena_take_text(lookup.arena, &out));
    while (*text) {
        char *end = NULL;
        const size_t index = *text == STAND_IN ? strtoul(text + 1, &end, 10) : SIZE_MAX;
        const bool is_typed = index < typed.count && *end == STAND_IN;
        text_bytes(&out, is_typed ? typed.items[index] : text,
                   is_typed ? strlen(typed.items[index]) : 1);
        text = is_typed ? end + 1 : text + 1;
    }
    return arena_take_text(lookup.arena, &out);
}

/* Whoever shows a text may have given it a capital, and a name is shown as a title. */
static const char *translated(Lookup lookup, const char *form, const char *text) {
    if (same(form, "as_typed"))
        return text;
    const char *found = by_source(lookup, form, text);
    if (found || !*text || lookup.depth > DEEPEST || strlen(text) > LONGEST_TEXT)
        return found ? found : text;
    if (strstr(text, typed_start))
        return around_typed(lookup, form, text);
    const bool has_capital = *text >= 'A' && *text <= 'Z';
    char *other = arena_string(lookup.arena, text);
    if (has_capital)
        *other += 'a' - 'A';
    else
        sentence_case(other);
    size_t left_by_pattern = 0, left_by_list = 0;
    Lookup attempt = lookup;
    attempt.unknown = &left_by_pattern;
    if ((found = by_source(lookup, form, other)) ||
        (found = by_pattern(attempt, text, has_capital ? other : text)))
        found = has_capital ? with_capital(lookup.language, lookup.arena, found) : found;
    /* A short source such as "%s or %s" can match across the items of a list. */
    attempt.unknown = &left_by_list;
    const char *list =
        !found || (left_by_pattern && !lookup.depth) ? as_list(attempt, form, text) : NULL;
    const bool is_list = list && (!found || left_by_list < left_by_pattern);
    if (lookup.unknown)
        *lookup.unknown += is_list ? left_by_list : found ? left_by_pattern : strlen(text);
    return is_list ? list : found ? found : text;
}

const char *translate(const Language *language, Arena *arena, const char *text) {
    if (!language || !text)
        return text;
    const Lookup lookup = {.language = language, .arena = arena};
    const char *start = text + strspn(text, " \n");
    const char *end = start + strlen(start);
    while (end > start && (end[-1] == ' ' || end[-1] == '\n'))
        end--;
    if ((start == text && !*end) || *place_of(language, "", text))
        return translated(lookup, "", text);
    return arena_format(arena, "%.*s%s%s", (int)(start - text), text,
                        translated(lookup, "", arena_slice(arena, start, (size_t)(end - start))),
                        end);
}

const char *translate_wording(const Language *language, Arena *arena, const char *wording,
                              const Words *values) {
    const Entry *entry = language ? *place_of(language, "", wording) : NULL;
    return entry ? filled((Lookup){.language = language, .arena = arena}, entry, values) : NULL;
}
