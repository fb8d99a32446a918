/* Reading `[screen]`, `[option]` and `[speaker]`. */
#include "script.h"

#include <strings.h>

static const templates_table *table(tw_ctx *tw) {
    return tw_table(tw, TW_ID(table, TEMPLATES_TABLE));
}

const char *script_fill(tw_ctx *tw, const hud_template *pattern, tw_object it) {
    const char *text = table(tw)->fill(tw, pattern, it, it);
    return text ? text : "";
}

bool script_holds(tw_ctx *tw, const hud_template *condition) {
    return table(tw)->holds(script_fill(tw, condition, 0));
}

#define FIND(Type, list, wanted)                                                                   \
    Type *found = (list);                                                                          \
    while (found && found->name != (wanted))                                                       \
        found = found->earlier;                                                                    \
    return found

const Screen *screen_named(const Script *script, tw_name name) {
    FIND(Screen, script->screens, name);
}

static Option *option_named(const Script *script, tw_name name) {
    FIND(Option, script->options, name);
}

static const char *kept_text(tw_ctx *tw, const char *text, size_t length) {
    for (; length && *text == ' '; length--)
        text++;
    while (length && text[length - 1] == ' ')
        length--;
    return memcpy(tw_keep(tw, length + 1), text, length);
}

static const char *kept_or_null(tw_ctx *tw, const char *text) {
    return *text ? kept_text(tw, text, strlen(text)) : NULL;
}

/* A text that players read. */
static const hud_template *read_words(tw_ctx *tw, const char *text) {
    tw_declare_words(tw, text);
    return table(tw)->read(tw, text);
}

static tw_name read_name(tw_ctx *tw, const tw_entry *entry, const char *text, const char *type) {
    tw_value name = 0;
    if (*text)
        tw_parse_value(tw, entry->key, text, type, &name);
    return (tw_name)name;
}

/* An object's name, with or without a rule's '@'. The filter lets `check` notice a misspelling. */
static tw_name read_object(tw_ctx *tw, const tw_entry *entry, const char *text) {
    const tw_name name = read_name(tw, entry, text + (*text == '@'), "name");
    if (name)
        tw_make_filter(tw, tw_format(tw, "name=%s", tw_text(tw, name)));
    return name;
}

static bool is(const tw_entry *entry, const char *key) { return strcmp(entry->key, key) == 0; }

/* False, having failed the load, unless the section takes the entry. */
static bool takes(tw_ctx *tw, const tw_entry *entry, const char *keys) {
    const size_t length = strlen(entry->key);
    const char *at = keys;
    while (*at && (strncmp(at, entry->key, length) != 0 || (at[length] && at[length] != ' ')))
        at += strcspn(at, " "), at += *at == ' ';
    if (!*at)
        tw_fail(tw, "this section has no key '%s'; it takes %s", entry->key, keys);
    else if (*entry->op != '=' && !is(entry, "line") && !is(entry, "options") &&
             !is(entry, "after"))
        tw_fail(tw, "%s is no list, so '%s' does not apply; use '='", entry->key, entry->op);
    else
        return true;
    return false;
}

/* Applies `=`, `+=` or `-=` to a list of options. */
static void read_options(tw_ctx *tw, const Script *script, const tw_entry *entry,
                         const Option ***list, uint32_t *count) {
    *list = *list ? *list : tw_keep(tw, MOST_LISTED * sizeof(const Option *));
    *count = *entry->op == '=' ? 0 : *count;
    for (const char *at = entry->value; *(at += strspn(at, " \t,")); at += strcspn(at, " \t,")) {
        const char *word = kept_text(tw, at, strcspn(at, " \t,"));
        const Option *option = option_named(script, read_name(tw, entry, word, "name of option"));
        uint32_t others = 0;
        for (uint32_t i = 0; i < *count; i++)
            if ((*list)[i] != option)
                (*list)[others++] = (*list)[i];
        *count = others;
        if (*entry->op != '-' && *count == MOST_LISTED)
            tw_fail(tw, "%s is over the limit of %d; list fewer", entry->key, MOST_LISTED);
        else if (*entry->op != '-' && option)
            (*list)[(*count)++] = option;
    }
}

static tw_status declare_speaker(tw_ctx *tw, const tw_section *section) {
    Script *script = section->user;
    Speaker *speaker = tw_keep(tw, sizeof *speaker);
    *speaker = (Speaker){.earlier = script->speakers, .name = tw_intern(tw, section->name)};
    script->speakers = speaker;
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (!takes(tw, entry, "title visual colour right"))
            continue;
        if (is(entry, "title"))
            speaker->title = read_words(tw, entry->value);
        else if (is(entry, "visual"))
            speaker->visual = read_name(tw, entry, entry->value, "name of visual");
        else if (is(entry, "colour"))
            speaker->colour = (uint32_t)tw_section_value(tw, i, "colour");
        else
            speaker->on_right = tw_section_value(tw, i, "bool");
    }
    speaker->colour = speaker->colour == TW_NO_COLOUR ? 0 : speaker->colour;
    return TW_OK;
}

static tw_status declare_option(tw_ctx *tw, const tw_section *section) {
    Script *script = section->user;
    Option *option = tw_keep(tw, sizeof *option);
    *option = (Option){
        .earlier = script->options, .name = tw_intern(tw, section->name), .at = TW_NOWHERE};
    script->options = option;
    return strcmp(section->name, "continue") == 0
               ? tw_fail(tw, "'continue' is how a screen is left; give this option another name")
               : TW_OK;
}

static void read_option_entry(tw_ctx *tw, const Script *script, Option *option, uint32_t index) {
    const tw_entry *entry = tw_section_entry(tw, index);
    const char *value = entry->value;
    if (!takes(tw, entry,
               "text about visual key if unless after once next command price kind level at"))
        return;
    if (is(entry, "text") || is(entry, "about"))
        *(is(entry, "text") ? &option->text : &option->about) = read_words(tw, value);
    else if (is(entry, "if") || is(entry, "unless"))
        *(is(entry, "if") ? &option->condition : &option->exception) =
            table(tw)->read_condition(tw, entry);
    else if (is(entry, "visual"))
        option->visual = read_name(tw, entry, value, "name of visual");
    else if (is(entry, "next"))
        option->next = read_name(tw, entry, value, "name of screen");
    else if (is(entry, "kind"))
        option->kind = read_name(tw, entry, value, "name of kind");
    else if (is(entry, "key"))
        option->key = kept_or_null(tw, value);
    else if (is(entry, "after"))
        read_options(tw, script, entry, &option->after, &option->after_count);
    else if (is(entry, "once"))
        option->once = tw_section_value(tw, index, "bool");
    else if (is(entry, "price"))
        option->price = (int32_t)tw_section_value(tw, index, "int 0..1000000000");
    else if (is(entry, "level"))
        option->level = (int32_t)tw_section_value(tw, index, "int 0..1000000");
    else if (is(entry, "at"))
        option->at = tw_to_cell(tw_section_value(tw, index, "cell"));
    else if ((option->command = kept_or_null(tw, value)))
        tw_need_command(tw, value);
    if (is(entry, "at") && ((uint32_t)option->at.x > 100 || (uint32_t)option->at.y > 100))
        tw_fail(tw, "at cannot be '%.60s'; give X,Y in per cent of the map, from 0 to 100", value);
}

static tw_status read_option(tw_ctx *tw, const tw_section *section) {
    Option *option = option_named(section->user, tw_intern(tw, section->name));
    for (uint32_t i = 0; i < section->entry_count; i++)
        read_option_entry(tw, section->user, option, i);
    if (!option->text)
        tw_fail(tw, "the option '%s' has no text; add 'text = WORDS'", section->name);
    if (option->command &&
        (option->price || option->kind || option->level || option->next || option->once))
        tw_fail(
            tw,
            "'%s' gives a command, so it is no move; remove its price, kind, level, next and once",
            section->name);
    return TW_OK;
}

/* The speaker whose name, in any case, and a colon start a text; or null. */
static const Speaker *speaker_starting(tw_ctx *tw, const Script *script, const char *text) {
    const size_t length = strcspn(text, ":");
    for (const Speaker *each = script->speakers; each && text[length]; each = each->earlier) {
        const char *name = tw_text(tw, each->name);
        if (strlen(name) == length && strncasecmp(name, text, length) == 0)
            return each;
    }
    return NULL;
}

/* "ada: Hello" has a speaker, and "Gold | 7" a detail. */
static Line read_line(tw_ctx *tw, const Script *script, const tw_entry *entry) {
    const char *text = entry->value;
    const size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    Line line = {.speaker = speaker_starting(tw, script, text)};
    const bool starts_as_name =
        *text == '_' || (*text >= 'a' && *text <= 'z'); /* "12:30" does not */
    if (line.speaker)
        text = strchr(text, ':') + 1;
    else if (starts_as_name && text[word] == ':')
        read_name(tw, entry, kept_text(tw, text, word), "name of speaker"); /* fails, with a hint */
    const size_t length = strcspn(text, "|");
    line.text = read_words(tw, kept_text(tw, text, length));
    if (text[length])
        line.detail = read_words(tw, kept_text(tw, text + length + 1, strlen(text + length + 1)));
    return line;
}

static void add_line(tw_ctx *tw, Screen *screen, const tw_entry *entry) {
    screen->line_count = *entry->op == '=' ? 0 : screen->line_count;
    if (*entry->op == '-')
        tw_fail(tw, "one line cannot be taken out; give them all again, the first with '='");
    else if (screen->line_count == MOST_LISTED)
        tw_fail(tw, "this screen is over the limit of %d lines; go on in its `next`", MOST_LISTED);
    else if (*entry->value)
        screen->lines[screen->line_count++] = read_line(tw, screen->script, entry);
}

static ScreenSort read_sort(tw_ctx *tw, const char *value) {
    static const char *const sorts[] = {"title", "dialogue", "shop", "map", "results"};
    for (ScreenSort sort = TITLE; sort <= RESULTS; sort++)
        if (strcasecmp(value, sorts[sort]) == 0)
            return sort;
    tw_fail(tw, "sort cannot be '%.60s'; give one of: title dialogue shop map results", value);
    return DIALOGUE;
}

/* A translator gets it with its number, so as to choose their order and its plural. */
static void read_currency(tw_ctx *tw, Screen *screen, const char *word) {
    const size_t size = strlen(word) + sizeof "%d ";
    char *amount = tw_keep(tw, size);
    snprintf(amount, size, "%%d %s", word);
    screen->currency = strchr(amount, ' ') + 1;
    if (*word)
        tw_declare_words(tw, amount);
}

static void read_purse(tw_ctx *tw, Screen *screen, const tw_entry *entry) {
    const char *dot = strchr(entry->value, '.');
    const char *last = dot ? strchr(dot + 1, '.') : NULL;
    const tw_type type =
        last ? tw_type_of(tw, TW_SPACE_PART, kept_text(tw, dot + 1, (size_t)(last - dot - 1)),
                          last + 1)
             : TW_NO_TYPE;
    if (last)
        screen->purse = tw_need_field(tw, dot + 1);
    if (!last || type > TW_INT64)
        tw_fail(tw, "purse cannot be '%.60s'; give OBJECT.PART.FIELD of a whole number",
                entry->value);
    else
        screen->purse_owner =
            read_object(tw, entry, kept_text(tw, entry->value, (size_t)(dot - entry->value)));
}

static void read_screen_entry(tw_ctx *tw, Screen *screen, const tw_entry *entry) {
    const char *value = entry->value;
    if (!takes(tw, entry,
               "sort title backdrop picture music line options next leave purse currency holder "
               "each row"))
        return;
    screen->has_music |= is(entry, "music");
    if (is(entry, "music"))
        screen->music = read_name(tw, entry, value, "name of music");
    else if (is(entry, "sort"))
        screen->sort = read_sort(tw, value);
    else if (is(entry, "title") || is(entry, "leave"))
        *(is(entry, "title") ? &screen->title : &screen->leave) = read_words(tw, value);
    else if (is(entry, "currency"))
        read_currency(tw, screen, value);
    else if (is(entry, "backdrop") || is(entry, "picture"))
        *(is(entry, "picture") ? &screen->picture : &screen->backdrop) =
            read_name(tw, entry, value, "name of visual");
    else if (is(entry, "line"))
        add_line(tw, screen, entry);
    else if (is(entry, "options"))
        read_options(tw, screen->script, entry, &screen->options, &screen->option_count);
    else if (is(entry, "next"))
        screen->next = read_name(tw, entry, value, "name of screen");
    else if (is(entry, "purse"))
        read_purse(tw, screen, entry);
    else if (is(entry, "holder"))
        screen->holder = read_object(tw, entry, value);
    else if (is(entry, "each"))
        screen->each = tw_make_filter(tw, value);
    else
        screen->row = read_line(tw, screen->script, entry);
}

static void check_options(tw_ctx *tw, const Screen *screen) {
    for (uint32_t i = 0; i < screen->option_count; i++) {
        const Option *option = screen->options[i];
        const char *lack =
            option->price && !screen->purse.id ? "has a price; give this screen a purse"
            : option->kind && !screen->holder  ? "has a kind; give this screen a holder"
            : screen->sort == TITLE && !option->command
                ? "is a move, which a title cannot make; give it a command"
                : NULL;
        if (lack)
            tw_fail(tw, "the option '%s' %s", tw_text(tw, option->name), lack);
    }
}

static tw_status read_screen(tw_ctx *tw, const tw_section *section) {
    Script *script = section->user;
    Screen *screen = tw_keep(tw, sizeof *screen);
    *screen = (Screen){.earlier = script->screens,
                       .script = script,
                       .currency = "",
                       .name = tw_intern(tw, section->name),
                       .sort = strcmp(section->name, "title") == 0 ? TITLE : DIALOGUE,
                       .lines = tw_keep(tw, (section->entry_count + 1) * sizeof(Line))};
    script->screens = screen;
    /* After other panels, so that any plugin's own screen takes its place. */
    TW_PANEL(tw, .name = section->name, .place = TW_SCREEN, .order = 100, .draw = screen_draw,
             .user = screen);
    for (uint32_t i = 0; i < section->entry_count; i++)
        read_screen_entry(tw, screen, tw_section_entry(tw, i));
    check_options(tw, screen);
    return TW_OK;
}

Script *script_declare(tw_ctx *tw) {
    Script *script = tw_keep(tw, sizeof *script);
    TW_SECTION(tw, .name = "speaker", .declare = declare_speaker, .user = script);
    TW_SECTION(tw, .name = "option", .declare = declare_option, .read = read_option,
               .user = script);
    TW_SECTION(tw, .name = "screen", .read = read_screen, .user = script);
    return script;
}
