/* `[readout NAME]`: a line, a bar or a list of the game's values, each a panel of its own. One that
 * names an object or a part which is not there shows nothing. */
#include "panels.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_VALUES = 256 }; /* in one text */

typedef enum {
    TEXT,
    DETAIL,
    HINT,
    COMMAND,
    HEADING,
    VALUE,
    MAX,
    CONDITION,
    EXCEPTION,
    TEMPLATE_COUNT
} TemplateKey;

/* Plain text, and then what a pair of braces stood for. */
typedef struct Piece {
    const char *plain;
    tw_name subject; /* `it`, `actor` or an object's name; none after the last braces */
    tw_field field;  /* none for the object's title, or in a command its id */
    const struct Piece *next;
} Piece;

typedef struct {
    const Piece *templates[TEMPLATE_COUNT];
    tw_filter each;
    bool pointed, beside, on_board, has_icon;
    uint32_t colour;
    tw_name visual;
} Readout;

static tw_name it, actor;

static const char *kept(tw_ctx *tw, const char *text, size_t length) {
    return memcpy(tw_keep(tw, length + 1), text, length);
}

static tw_name name_of(tw_ctx *tw, const char *text, size_t length) {
    char *name = memcpy(tw_scratch(tw, length + 1), text, length);
    for (char *at = name; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return tw_intern(tw, name);
}

static const Piece *read_template(tw_ctx *tw, const char *text, int values) {
    Piece *piece = tw_keep(tw, sizeof *piece);
    size_t plain = strcspn(text, "{");
    piece->plain = kept(tw, text, plain);
    if (!text[plain])
        return piece;
    if (values == MOST_VALUES) {
        tw_fail(tw, "this text is over the limit of %d values; split it", MOST_VALUES);
        return piece;
    }
    const char *inside = text + plain + 1;
    size_t length = strcspn(inside, "}");
    size_t subject = strcspn(inside, ".}");
    if (!inside[length] || !subject) {
        tw_fail(tw, "'%s' names no value; write {OBJECT.PART.FIELD} or {OBJECT}", inside - 1);
        return piece;
    }
    piece->subject = name_of(tw, inside, subject);
    if (subject < length)
        piece->field = tw_need_field(tw, kept(tw, inside + subject + 1, length - subject - 1));
    piece->next = read_template(tw, inside + length + 1, values + 1);
    return piece;
}

/* Null if something that it names is missing. */
static const char *filled(tw_ctx *tw, const Piece *piece, const tw_panel *panel, tw_object object,
                          bool by_id) {
    const char *text = "";
    for (; piece; piece = piece->next) {
        tw_object subject = piece->subject == it      ? object
                            : piece->subject == actor ? panel->actor
                                                      : tw_named(tw, piece->subject);
        const char *value = !piece->subject ? ""
                            : piece->field.id || by_id || !tw_alive(tw, subject)
                                ? tw_field_text(tw, subject, piece->field)
                                : tw_title(tw, subject);
        if (!value)
            return NULL;
        text = hud_format(tw, "%s%s%s", text, piece->plain, value);
    }
    return text;
}

/* The place of a word among those that spaces separate, or -1. */
static int index_among(const char *word, const char *choices) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, " ");
        if (strlen(word) == length && strncasecmp(word, choices, length) == 0)
            return index;
        choices += length + (choices[length] != '\0');
    }
    return -1;
}

static bool holds(const char *value) { return *value && index_among(value, "0 false none") < 0; }

static bool show_row(tw_ctx *tw, const tw_panel *panel, tw_object object, bool first) {
    const Readout *readout = panel->user;
    const char *texts[TEMPLATE_COUNT];
    for (TemplateKey key = 0; key < TEMPLATE_COUNT; key++)
        if (!(texts[key] = filled(tw, readout->templates[key], panel, object, key == COMMAND)) &&
            key != HINT && key != EXCEPTION)
            return false;
    if ((readout->templates[CONDITION] && !holds(texts[CONDITION])) ||
        (texts[EXCEPTION] && holds(texts[EXCEPTION])))
        return false;
    tw_widget widget = {sizeof widget,
                        readout->on_board ? TW_MARK
                        : *texts[MAX]     ? TW_BAR
                                          : TW_LINE,
                        texts[TEXT],
                        texts[DETAIL],
                        texts[HINT],
                        texts[COMMAND],
                        .object = object,
                        .value = strtoll(texts[VALUE], NULL, 10),
                        .max = strtoll(texts[MAX], NULL, 10),
                        .flags = readout->beside ? TW_BESIDE : 0,
                        .colour = readout->colour,
                        .visual = readout->visual};
    if (!readout->on_board && !readout->has_icon)
        widget.object = 0;
    if (first && *texts[HEADING] && !readout->on_board)
        TW_SHOW(tw, .sort = TW_HEADING, .text = hud_capitalised(tw, texts[HEADING]));
    bool is_empty =
        !*texts[TEXT] && !*texts[DETAIL] && !widget.max && !widget.object && !widget.visual;
    if (readout->on_board ? !widget.max || widget.value < widget.max : !is_empty)
        tw_show(tw, &widget);
    return true;
}

static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    const Readout *readout = panel->user;
    const tw_objects all = readout->pointed
                               ? tw_find_near(tw, panel->pointer, 0, readout->each, panel->actor)
                           : readout->each.id ? tw_find(tw, readout->each, panel->actor)
                                              : (tw_objects){&panel->actor, 1};
    bool first = true;
    for (size_t i = 0; i < all.count; i++)
        first &= !show_row(tw, panel, all.items[i], first);
    return TW_OK;
}

static int read_choice(tw_ctx *tw, const tw_entry *entry, const char *choices) {
    int index = index_among(entry->value, choices);
    if (index < 0)
        tw_fail(tw, "%s cannot be '%s'; give one of: %s", entry->key, entry->value, choices);
    return index < 0 ? 0 : index;
}

/* A widget's colour is 0 for none. */
static uint32_t read_colour(tw_ctx *tw, uint32_t index) {
    tw_value colour = tw_section_value(tw, index, "colour");
    return colour == TW_NO_COLOUR ? 0 : (uint32_t)colour;
}

/* A click on a bar adds a number to its command. */
static void need_command(tw_ctx *tw, const tw_section *section, bool is_bar) {
    for (uint32_t i = section->entry_count; i--;) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (strcmp(entry->key, "command") != 0)
            continue;
        if (*entry->value)
            tw_need_command(tw,
                            is_bar ? hud_format(tw, "%s {number}", entry->value) : entry->value);
        return;
    }
}

static tw_status read_section(tw_ctx *tw, const tw_section *section) {
    static const char keys[] = "text detail hint command heading value max if unless each pointed "
                               "beside icon colour place";
    Readout *readout = tw_keep(tw, sizeof *readout);
    tw_panel_place place = TW_BESIDE_BOARD;
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        const char *value = entry->value;
        int key = index_among(entry->key, keys);
        if (key < 0)
            tw_fail(tw, "this section has no key '%s'; it takes %s", entry->key, keys);
        else if (*entry->op != '=')
            tw_fail(tw, "%s is no list, so '%s' does not apply; use '='", entry->key, entry->op);
        else if (key < TEMPLATE_COUNT)
            readout->templates[key] = read_template(tw, value, 0);
        else if (strcmp(entry->key, "each") == 0)
            readout->each = tw_make_filter(tw, value);
        else if (strcmp(entry->key, "pointed") == 0)
            readout->pointed = tw_section_value(tw, i, "bool");
        else if (strcmp(entry->key, "beside") == 0)
            readout->beside = tw_section_value(tw, i, "bool");
        else if (strcmp(entry->key, "colour") == 0)
            readout->colour = read_colour(tw, i);
        else if (strcmp(entry->key, "place") == 0)
            place = read_choice(tw, entry, "side top bottom popup board");
        else if (!(readout->has_icon = strcasecmp(value, "it") == 0))
            readout->visual = tw_need(tw, TW_SPACE_VISUAL, value);
    }
    readout->on_board = place == TW_BOARD;
    TW_PANEL(tw, .name = section->name, .place = place, .draw = draw, .user = readout);
    need_command(tw, section, readout->templates[MAX]);
    return TW_OK;
}

void readouts_declare(tw_ctx *tw) {
    it = tw_intern(tw, "it");
    actor = tw_intern(tw, "actor");
    TW_SECTION(tw, .name = "readout", .read = read_section);
}
