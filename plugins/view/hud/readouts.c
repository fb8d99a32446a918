/* `[readout NAME]`: a line, a bar or a list of the game's values, each a panel of its own. One that
 * names an object or a part which is not there shows nothing. */
#include "template.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>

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

typedef struct {
    const Piece *templates[TEMPLATE_COUNT];
    tw_filter each;
    bool pointed, beside, on_board, has_icon;
    uint32_t colour;
    tw_name visual;
} Readout;

static tw_value half_of(const char *number) {
    return *number == '-' ? strtoll(number, NULL, 10) / 2
                          : (tw_value)(strtoull(number, NULL, 10) / 2);
}

/* A uint64 may be too large for a widget, which then gets the proportion and the digits apart. */
static void set_amounts(tw_ctx *tw, tw_widget *widget, const char *value, const char *max) {
    errno = 0;
    widget->value = strtoll(value, NULL, 10);
    widget->max = strtoll(max, NULL, 10);
    if (errno != ERANGE)
        return;
    widget->value = half_of(value);
    widget->max = widget->max == 1 ? 1 : half_of(max);
    if (widget->sort == TW_BAR && !*widget->detail)
        widget->detail = tw_format(tw, "%s / %s", *value ? value : "0", max);
}

static bool show_row(tw_ctx *tw, const tw_panel *panel, tw_object object, bool first) {
    const Readout *readout = panel->user;
    const char *texts[TEMPLATE_COUNT];
    for (TemplateKey key = 0; key < TEMPLATE_COUNT; key++)
        if (!(texts[key] = template_fill(tw, readout->templates[key], panel->actor, object,
                                         key == COMMAND)) &&
            key != HINT && key != EXCEPTION)
            return false;
    if ((readout->templates[CONDITION] && !template_holds(texts[CONDITION])) ||
        template_holds(texts[EXCEPTION]))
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
                        .flags = TW_NO_SLIDER | (readout->beside ? TW_BESIDE : 0),
                        .colour = readout->colour,
                        .visual = readout->visual};
    set_amounts(tw, &widget, texts[VALUE], texts[MAX]);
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

static void read_icon(tw_ctx *tw, Readout *readout, const char *value) {
    readout->has_icon = strcasecmp(value, "it") == 0;
    readout->visual = readout->has_icon || !*value ? 0 : tw_need(tw, TW_SPACE_VISUAL, value);
}

/* The entry in force for a key, at which an error is then reported; null if it is empty. */
static const tw_entry *given(tw_ctx *tw, const tw_section *section, const char *key) {
    for (uint32_t i = section->entry_count; i--;) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (strcmp(entry->key, key) == 0)
            return *entry->value ? entry : NULL;
    }
    return NULL;
}

static void forbid(tw_ctx *tw, const tw_section *section, const char *key, const char *where) {
    if (given(tw, section, key))
        tw_fail(tw, "%s has no effect %s; remove it, or empty it in a patch", key, where);
}

static void check_keys(tw_ctx *tw, const tw_section *section, const Readout *readout) {
    const tw_entry *command = given(tw, section, "command");
    if (command)
        tw_need_command(tw, command->value);
    for (TemplateKey key = VALUE; key <= MAX; key++) {
        const tw_entry *entry = given(tw, section, key == VALUE ? "value" : "max");
        if (entry && !template_is_number(readout->templates[key]))
            tw_fail(tw, "%s cannot be '%.60s'; give a whole number, or a field that holds one",
                    entry->key, entry->value);
    }
    template_check_condition(tw, given(tw, section, "if"), readout->templates[CONDITION]);
    template_check_condition(tw, given(tw, section, "unless"), readout->templates[EXCEPTION]);
    if (!readout->templates[MAX])
        forbid(tw, section, "value", "without max");
    if (!readout->on_board)
        return;
    static const char *const in_panels[] = {"detail", "hint", "command", "heading"};
    for (size_t i = 0; i < sizeof in_panels / sizeof *in_panels; i++)
        forbid(tw, section, in_panels[i], "on the board");
    if (readout->templates[MAX] || readout->visual)
        forbid(tw, section, "text", "on the board beside a gauge or an icon");
    if (readout->templates[MAX] || readout->has_icon)
        forbid(tw, section, "icon", "on the board beside a gauge, or as 'it'");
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
        if (key == TEXT || key == DETAIL || key == HINT || key == HEADING)
            tw_declare_words(tw, value);
        if (key < 0)
            tw_fail(tw, "this section has no key '%s'; it takes %s", entry->key, keys);
        else if (*entry->op != '=')
            tw_fail(tw, "%s is no list, so '%s' does not apply; use '='", entry->key, entry->op);
        else if (key < TEMPLATE_COUNT)
            readout->templates[key] = template_read(tw, value);
        else if (strcmp(entry->key, "each") == 0)
            readout->each = tw_make_filter(tw, value);
        else if (strcmp(entry->key, "pointed") == 0)
            readout->pointed = tw_section_value(tw, i, "bool");
        else if (strcmp(entry->key, "beside") == 0)
            readout->beside = tw_section_value(tw, i, "bool");
        else if (strcmp(entry->key, "colour") == 0)
            readout->colour = read_colour(tw, i);
        else if (strcmp(entry->key, "place") == 0)
            place = read_choice(tw, entry, "side top bottom popup board screen");
        else
            read_icon(tw, readout, value);
    }
    readout->on_board = place == TW_BOARD;
    TW_PANEL(tw, .name = section->name, .place = place, .draw = draw, .user = readout);
    check_keys(tw, section, readout);
    return TW_OK;
}

void readouts_declare(tw_ctx *tw) {
    templates_declare(tw);
    TW_SECTION(tw, .name = "readout", .read = read_section);
}
