#include "words/template.h"

#include "language/wording.h"

static bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c & 0x80; }

/* A cell's "%d,%d" counts nothing. */
static bool counts(const WordingPiece *piece, const char *rest) {
    const bool in_cell = (*rest == ',' && rest[1] == '%') || slice_is(piece->plain, ",");
    return (piece->is_number && !in_cell) ||
           (piece->name.length && memchr(piece->name.bytes, '.', piece->name.length));
}

void template_add(Template *template, TemplateEntry entry) {
    if (!entry.source)
        return;
    const bool is_printf = wording_is_printf(entry.source);
    bool has_word = false;
    const char *at = entry.source;
    for (WordingPiece piece; wording_next(&at, is_printf, &piece);) {
        for (size_t i = 0; i < piece.plain.length; i++)
            has_word |= is_letter(piece.plain.bytes[i]);
        if (!entry.plural_source && counts(&piece, at))
            entry.plural_source = entry.source;
    }
    EACH (known, template->entries) {
        if (same(known->source, entry.source)) {
            known->is_name |= entry.is_name;
            if (!known->place || (entry.is_own && !known->is_own))
                known->place = entry.place;
            known->is_own |= entry.is_own;
            return;
        }
    }
    if (has_word)
        VEC_PUSH_IN(template->arena, template->entries, entry);
}

static void write_string(Text *out, const char *keyword, const char *string) {
    text_format(out, "%s \"", keyword);
    for (; *string; string++) {
        const char *special = strchr("\"\\\n\t", *string);
        text_add(out, special ? "\\" : "");
        text_bytes(out, *string == '\n' ? "n" : *string == '\t' ? "t" : string, 1);
    }
    text_add(out, "\"\n");
}

/* It has no letter of ASCII outside its placeholders, so any that shows was not translated. */
static const char *in_pseudo_language(Arena *arena, const char *source) {
    static const uint32_t small[] = U"áƀçđéƒĝĥíĵķĺɱñóþǫŕšţúṽŵẋýž";
    static const uint32_t capital[] = U"ÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";
    const bool is_printf = wording_is_printf(source);
    Text out = {0};
    for (WordingPiece piece; wording_next(&source, is_printf, &piece);) {
        const char *end = piece.plain.bytes + piece.plain.length;
        for (const char *at = piece.plain.bytes; at < end; at++) {
            if (is_letter(*at) && !(*at & 0x80))
                text_code_point(&out, *at >= 'a' ? small[*at - 'a'] : capital[*at - 'A']);
            else
                text_bytes(&out, at, 1);
        }
        text_bytes(&out, end, (size_t)(source - end));
    }
    return arena_take_text(arena, &out);
}

static void write_entry(Text *out, Arena *arena, const TemplateEntry *entry, const char *form,
                        bool pseudo) {
    text_add(out, "\n");
    if (entry->comment)
        text_format(out, "#. %s\n", entry->comment);
    if (entry->place)
        text_format(out, "#: %s\n", entry->place);
    if (form)
        write_string(out, "msgctxt", form);
    write_string(out, "msgid", entry->source);
    if (entry->plural_source)
        write_string(out, "msgid_plural", entry->plural_source);
    write_string(out, entry->plural_source ? "msgstr[0]" : "msgstr",
                 pseudo ? in_pseudo_language(arena, entry->source) : "");
    if (entry->plural_source)
        write_string(out, "msgstr[1]",
                     pseudo ? in_pseudo_language(arena, entry->plural_source) : "");
}

static void write_entries(Text *out, const Template *template, bool own, const Words *forms,
                          bool pseudo) {
    EACH (entry, template->entries) {
        if (entry->is_own != own)
            continue;
        write_entry(out, template->arena, entry, NULL, pseudo);
        for (size_t i = 0; entry->is_name && i < forms->count; i++)
            write_entry(out, template->arena, entry, forms->items[i], pseudo);
    }
}

void template_write(Text *out, const Template *template, const Words *forms, bool pseudo) {
    text_format(out,
                "msgid \"\"\nmsgstr \"\"\n\"MIME-Version: 1.0\\n\"\n"
                "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                "\"Content-Transfer-Encoding: 8bit\\n\"\n\"Plural-Forms: %s\\n\"\n",
                pseudo ? "nplurals=2; plural=n != 1;" : "nplurals=INTEGER; plural=EXPRESSION;");
    write_entries(out, template, true, forms, pseudo);
    write_entries(out, template, false, forms, pseudo);
}
