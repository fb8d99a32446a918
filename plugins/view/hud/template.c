#include "template.h"

enum { MOST_VALUES = 256 }; /* in one text */

static const char *fill_for_reading(tw_ctx *tw, const Piece *piece, tw_object acting,
                                    tw_object object) {
    return template_fill(tw, piece, acting, object, false);
}

static const Piece *read_condition(tw_ctx *tw, const tw_entry *entry) {
    const Piece *condition = template_read(tw, entry->value);
    template_check_condition(tw, entry, condition);
    return condition;
}

void templates_declare(tw_ctx *tw) {
    static const templates_table table = {template_read, read_condition, fill_for_reading,
                                          template_holds};
    tw_offer(tw, TEMPLATES_TABLE, &table, 0);
}

static char *kept(tw_ctx *tw, const char *text, size_t length) {
    return memcpy(tw_keep(tw, length + 1), text, length);
}

static void read_placeholder(tw_ctx *tw, Piece *piece, char *inside) {
    for (char *at = inside; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    inside += *inside == '@'; /* as a rule writes a name */
    char *form = strchr(inside, ':');
    if (form && (piece->as_typed = strcmp(form, ":as_typed") == 0))
        *form = '\0';
    const size_t subject = strcspn(inside, ".");
    if (!subject || inside[strcspn(inside, " \t!\"#$%&'()*+,/:;<=>?@[\\]^`|~")]) {
        tw_fail(tw, "'{%.60s}' names no value; write {OBJECT.PART.FIELD} or {OBJECT}", inside);
        return;
    }
    piece->subject = tw_intern(tw, kept(tw, inside, subject));
    /* The host has a notice for a command whose object seems to be misspelt. */
    if (piece->subject != TW_ID(name, "it") && piece->subject != TW_ID(name, "actor"))
        tw_need_command(tw, tw_format(tw, "show %s", tw_text(tw, piece->subject)));
    if (!inside[subject])
        return;
    const char *path = inside + subject + 1;
    const size_t part = strcspn(path, ".");
    if (!path[part] && tw_type_of(tw, TW_SPACE_PART, tw_text(tw, piece->subject), path)) {
        tw_fail(tw, "'{%s}' names no value; an object comes first, as in {game.%s}", inside,
                inside);
        return;
    }
    piece->field = tw_need_field(tw, path);
    piece->type = path[part] ? tw_type_of(tw, TW_SPACE_PART, kept(tw, path, part), path + part + 1)
                             : TW_NO_TYPE;
}

const Piece *template_read(tw_ctx *tw, const char *text) {
    const Piece *first = NULL;
    const Piece **tail = &first;
    for (int values = 0; *text;) {
        Piece *piece = tw_keep(tw, sizeof *piece);
        const char *brace = text + strcspn(text, "{}");
        const bool doubled = *brace && brace[1] == *brace;
        piece->plain = kept(tw, text, (size_t)(brace - text) + doubled);
        *tail = piece;
        tail = &piece->next;
        if (*brace && ++values > MOST_VALUES) {
            tw_fail(tw, "this text is over the limit of %d values; split it", MOST_VALUES);
            break;
        }
        if (!*brace || doubled) {
            text = brace + (doubled ? 2 : 0);
            continue;
        }
        const size_t length = strcspn(brace + 1, "{}");
        if (*brace != '{' || brace[1 + length] != '}') {
            tw_fail(tw,
                    "the '%c' at '%.20s' has no partner; write {OBJECT.PART.FIELD}, or '%c%c' for "
                    "the brace itself",
                    *brace, brace, *brace, *brace);
            break;
        }
        read_placeholder(tw, piece, kept(tw, brace + 1, length));
        text = brace + length + 2;
    }
    return first;
}

/* A field that does not exist has an error of its own. */
bool template_is_number(const Piece *piece) {
    for (size_t sign = piece && strspn(piece->plain, "+-") == 1; piece;
         piece = piece->next, sign = 0) {
        const char *digits = piece->plain + sign;
        const bool counts = piece->type <= TW_UINT64 || piece->type == TW_FIXED;
        if (digits[strspn(digits, "0123456789")] ||
            (piece->subject && (!piece->field.id || !counts)))
            return false;
    }
    return true;
}

void template_check_condition(tw_ctx *tw, const tw_entry *entry, const Piece *piece) {
    if (entry && piece && !(piece->subject && !*piece->plain && !piece->next) &&
        index_among(entry->value, "true false none 0 1") < 0)
        tw_fail(tw,
                "%s cannot be '%.60s'; give one value in braces, such as {game.turn.over}. To "
                "compare, have a [rule] set a field, and give that",
                entry->key, entry->value);
}

bool template_holds(const char *value) {
    return value && *value && index_among(value, "0 false none") < 0;
}

const char *template_fill(tw_ctx *tw, const Piece *piece, tw_object acting, tw_object object,
                          bool by_id) {
    const char *text = "";
    for (; piece; piece = piece->next) {
        tw_object subject = piece->subject == TW_ID(name, "it")      ? object
                            : piece->subject == TW_ID(name, "actor") ? acting
                                                                     : tw_named(tw, piece->subject);
        const char *value = !piece->subject ? ""
                            : piece->field.id || by_id || !tw_alive(tw, subject)
                                ? tw_field_text(tw, subject, piece->field)
                                : tw_title(tw, subject);
        if (!value)
            return NULL;
        text = tw_format(tw, piece->as_typed && *value ? "%s%s" TW_AS_TYPED("%s") : "%s%s%s", text,
                         piece->plain, value);
    }
    return text;
}
