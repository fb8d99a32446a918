/* The section [spawns NAME]: a weighted table of kinds, terrains and other tables. */
#include "book.h"

enum { MOST = 1000000, LARGEST_GROUP = 1000 };

const Table *table_named(const Book *book, tw_name name) {
    const Table *table = book->tables;
    while (table && table->name != name)
        table = table->next;
    return table;
}

bool number_read(tw_ctx *tw, const char *what, const char *text, Span range, int32_t *number) {
    char type[32];
    snprintf(type, sizeof type, "int %d..%d", range.low, range.high);
    tw_value value = range.low;
    bool ok = tw_parse_value(tw, what, text, type, &value);
    *number = (int32_t)value;
    return ok;
}

/* "3", "3..5" or "3..". It cuts the text. */
static Span read_span(tw_ctx *tw, const char *what, char *text, int32_t most) {
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    Span span = {0, most};
    number_read(tw, what, text, (Span){1, most}, &span.low);
    if (!dots)
        span.high = span.low;
    else if (dots[2])
        number_read(tw, what, dots + 2, span, &span.high);
    return span;
}

static void read_option(tw_ctx *tw, Spawn *spawn, char *option) {
    if (strncmp(option, "group", 5) == 0) {
        spawn->group = read_span(tw, "group", option + 5, LARGEST_GROUP);
    } else if (strncmp(option, "depth", 5) == 0) {
        spawn->depths = read_span(tw, "depth", option + 5, DEEPEST);
    } else if (strcmp(option, "anywhere") == 0 || strcmp(option, "farthest") == 0) {
        spawn->place = *option == 'a' ? ANYWHERE : FARTHEST;
    } else {
        tw_fail(tw, "'%s' means nothing here; use group A..B, depth A..B, anywhere or farthest",
                option);
    }
}

/* Copies up to the next comma, trimmed and in lower case, and returns where that is. */
static const char *take_option(tw_ctx *tw, const char *text, char **option) {
    text += strspn(text, " \t");
    const char *end = text + strcspn(text, ",");
    size_t length = (size_t)(end - text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    *option = tw_scratch(tw, length + 1);
    for (size_t i = 0; i < length; i++)
        (*option)[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    return end;
}

void spawn_read(tw_ctx *tw, const Book *book, Table *table, const tw_entry *entry) {
    Spawn spawn = {.name = tw_intern(tw, entry->key), .depths = {0, DEEPEST}};
    spawn.table = table_named(book, spawn.name);
    if (spawn.table)
        spawn.sort = TABLE;
    else if (tw_declared(tw, TW_SPACE_TERRAIN, entry->key))
        spawn.sort = TERRAIN;
    else if (tw_declared(tw, TW_SPACE_KIND, entry->key))
        spawn.sort = KIND;
    else if (strcmp(entry->key, "nothing") != 0)
        tw_fail_unknown(tw, TW_SPACE_KIND, entry->key, NULL);
    if (strcmp(entry->op, "=") != 0)
        tw_fail(tw, "'%s' is no list; give its number with '=', or 0 to leave it out", entry->key);
    char *option = NULL;
    const char *rest = take_option(tw, entry->value, &option);
    number_read(tw, entry->key, option, (Span){0, MOST}, &spawn.number);
    while (*rest) {
        rest = take_option(tw, rest + 1, &option);
        read_option(tw, &spawn, option);
    }
    size_t place = 0;
    while (place < table->count && table->spawns[place].name != spawn.name)
        place++;
    table->spawns[place] = spawn;
    table->count += place == table->count;
}

static int32_t weight_at(const Spawn *spawn, int32_t depth) {
    return depth >= spawn->depths.low && depth <= spawn->depths.high ? spawn->number : 0;
}

static const Spawn *draw_one(tw_ctx *tw, tw_dice dice, const Table *table, int32_t depth) {
    int32_t total = 0;
    for (size_t i = 0; i < table->count; i++)
        total += weight_at(&table->spawns[i], depth);
    if (!total)
        return NULL;
    const Spawn *spawn = table->spawns;
    for (int32_t left = tw_roll(tw, dice, 1, total); (left -= weight_at(spawn, depth)) > 0;)
        spawn++;
    return spawn;
}

Spawn spawn_draw(tw_ctx *tw, tw_dice dice, Spawn from, int32_t depth) {
    while (from.sort == TABLE) {
        const Spawn *drawn = draw_one(tw, dice, from.table, depth);
        if (!drawn)
            return (Spawn){.sort = NOTHING};
        const Spawn outer = from;
        from = *drawn;
        from.group = from.group.low ? from.group : outer.group;
        from.place = from.place ? from.place : outer.place;
    }
    return from;
}

static bool leads_to(const Table *from, const Table *to) {
    bool found = from == to;
    for (size_t i = 0; !found && from->lacks != to && i < from->count; i++)
        found = from->spawns[i].table && leads_to(from->spawns[i].table, to);
    ((Table *)from)->lacks = found ? NULL : to;
    return found;
}

static tw_status declare_table(tw_ctx *tw, const tw_section *section) {
    Book *book = section->user;
    Table *table = tw_keep(tw, sizeof *table);
    *table = (Table){book->tables, tw_intern(tw, section->name),
                     tw_keep(tw, (section->entry_count + 1) * sizeof(Spawn)), 0, NULL};
    book->tables = table;
    return TW_OK;
}

static tw_status read_table(tw_ctx *tw, const tw_section *section) {
    const Book *book = section->user;
    Table *table = (Table *)table_named(book, tw_intern(tw, section->name));
    if (tw_declared(tw, TW_SPACE_KIND, section->name) ||
        tw_declared(tw, TW_SPACE_TERRAIN, section->name))
        return tw_fail(tw, "a kind or terrain is called '%s' too; rename the table", section->name);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        const Table *inner = table_named(book, tw_intern(tw, entry->key));
        if (inner && leads_to(inner, table))
            tw_fail(tw, "'%s' leads back to '%s'; break the cycle", entry->key, section->name);
        else
            spawn_read(tw, book, table, entry);
    }
    int64_t total = 0;
    for (size_t i = 0; i < table->count; i++)
        total += table->spawns[i].number;
    return total <= INT32_MAX ? TW_OK
                              : tw_fail(tw, "the weights add up to over %d; lower them", INT32_MAX);
}

void spawns_set_up(tw_ctx *tw, Book *book) {
    TW_SECTION(tw, .name = "spawns", .declare = declare_table, .read = read_table, .user = book);
}
