/* The debugger's console: a line to edit, with history and completion, under what was answered. */
#include "ui/debugger/debugger.h"

enum { KEPT_LINES = 500, PAGE_LINES = 4, MOST_SHOWN = 16 };

void debugger_print(Debugger *debugger, const char *lines, bool bad) {
    size_t added = notices_add_lines(&debugger->output, KEPT_LINES, bad, lines);
    debugger->answered += added;
    debugger->scrolled = added ? 0 : debugger->scrolled;
}

/* Replaces what is from `start` to `end` of the line, and leaves the caret after it. */
static void replace(Debugger *debugger, size_t start, size_t end, const char *text) {
    Text line = {0};
    text_bytes(&line, text_string(&debugger->line), start);
    text_add(&line, text);
    debugger->caret = line.count;
    text_add(&line, text_string(&debugger->line) + end);
    VEC_FREE(debugger->line);
    debugger->line = line;
}

void debugger_offer_line(Debugger *debugger, const char *line) {
    debugger->typing = true;
    debugger->recalled = 0;
    if (*line)
        replace(debugger, 0, debugger->line.count, line);
}

/* The caret's place one character to the left or right. */
static size_t beside_caret(const Debugger *debugger, bool right) {
    size_t at = debugger->caret;
    while (right ? at < debugger->line.count : at > 0) {
        at = right ? at + 1 : at - 1;
        if ((debugger->line.items[at] & 0xc0) != 0x80)
            break;
    }
    return at;
}

static void complete(Debugger *debugger, Match *match, Arena *arena) {
    const char *before = arena_slice(arena, text_string(&debugger->line), debugger->caret);
    const char *space = strrchr(before, ' ');
    size_t start = space ? (size_t)(space - before) + 1 : 0;
    Words found = completions(match, before, arena);
    char *common = found.count ? arena_string(arena, found.items[0]) : NULL;
    CLEANUP(vec_free) Text all = {0};
    EACH (word, found) {
        size_t length = 0;
        while (common[length] && common[length] == (*word)[length])
            length++;
        while (length && (common[length] & 0xc0) == 0x80)
            length--;
        common[length] = '\0';
        text_format(&all, "%s  ", *word);
    }
    bool whole = found.count == 1 && !ends_with(common, ".") && !ends_with(common, "=");
    if (common)
        replace(debugger, start, debugger->caret,
                whole ? arena_format(arena, "%s ", common) : common);
    if (found.count > 1)
        debugger_print(debugger, text_string(&all), false);
}

static void recall(Debugger *debugger, bool older) {
    const Notices *history = &debugger->history;
    debugger->recalled = older ? LESSER(debugger->recalled + 1, history->count)
                               : debugger->recalled - (debugger->recalled > 0);
    replace(debugger, 0, debugger->line.count,
            debugger->recalled ? history->items[history->count - debugger->recalled].text : "");
}

static const char *enter(Debugger *debugger, Arena *arena) {
    const char *line = arena_take_text(arena, &debugger->line);
    debugger->caret = debugger->answered = debugger->recalled = 0;
    debugger_print(debugger, arena_format(arena, "> %s", line), false);
    if (command_is_blank(line))
        return NULL;
    notices_add_lines(&debugger->history, KEPT_LINES, false, line);
    return line;
}

bool debugger_type(Debugger *debugger, Match *match, const Input *input, Arena *arena,
                   const char **entered) {
    const char *key = input->key;
    if (!debugger->typing || (!input->code && *key == 'f'))
        return false;
    if (input->code) {
        Text typed = {0};
        text_code_point(&typed, input->code);
        replace(debugger, debugger->caret, debugger->caret, arena_take_text(arena, &typed));
    } else if (same(key, "backspace")) {
        replace(debugger, beside_caret(debugger, false), debugger->caret, "");
    } else if (same(key, "delete")) {
        replace(debugger, debugger->caret, beside_caret(debugger, true), "");
    } else if (same(key, "left") || same(key, "right")) {
        debugger->caret = beside_caret(debugger, *key == 'r');
    } else if (same(key, "home") || same(key, "end")) {
        debugger->caret = *key == 'h' ? 0 : debugger->line.count;
    } else if (same(key, "up") || same(key, "down")) {
        recall(debugger, *key == 'u');
    } else if (same(key, "pageup")) {
        debugger->scrolled = LESSER(debugger->scrolled + PAGE_LINES, debugger->output.count);
    } else if (same(key, "pagedown")) {
        debugger->scrolled -= LESSER(debugger->scrolled, PAGE_LINES);
    } else if (same(key, "tab")) {
        complete(debugger, match, arena);
    } else if (same(key, "return")) {
        *entered = enter(debugger, arena);
    }
    debugger->typing = !same(key, "escape");
    if (!debugger->typing)
        replace(debugger, 0, debugger->line.count, "");
    return true;
}

void debugger_show_console(Debugger *debugger, size_t lines, Widgets *widgets) {
    Arena *arena = &debugger->arena;
    const Notices *output = &debugger->output;
    /* While it has the keys, it grows to hold the last answer. */
    if (debugger->typing)
        lines = GREATER(lines, LESSER(debugger->answered, MOST_SHOWN));
    size_t end = GREATER(output->count - LESSER(debugger->scrolled, output->count),
                         LESSER(lines, output->count));
    for (size_t back = lines; back > 0; back--) {
        const Notice *line = back <= end ? &output->items[end - back] : NULL;
        ADD_WIDGET(arena, *widgets, .text = line ? arena_string(arena, line->text) : " ",
                   .flags = WIDGET_MONO | TW_SPARE |
                            (line && line->bad            ? TW_ALERT
                             : line && *line->text == '>' ? TW_FAINT
                                                          : 0));
    }
    const char *line = text_string(&debugger->line);
    ADD_WIDGET(arena, *widgets,
               .text = debugger->typing ? arena_format(arena, "> %.*s▏%s", (int)debugger->caret,
                                                       line, line + debugger->caret)
                                        : "> press : for the console",
               .hint = debugger->typing
                           ? NULL
                           : "Tab completes, Up recalls, Page Up scrolls and Esc leaves",
               .command = "view console",
               .flags = WIDGET_MONO | (debugger->typing ? TW_ACTIVE : TW_FAINT));
}
