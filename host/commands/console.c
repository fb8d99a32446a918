/* Reading a command's words, and making its reply. */
#include "commands/console.h"

bool console_fail(const Console *console, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_vadd(&console->reply->error, NO_ORIGIN, format, args);
    va_end(args);
    return false;
}

bool console_conclude(const Console *console, tw_status status) {
    console->reply->broke = status == TW_FAILED;
    return status == TW_OK;
}

bool console_usage(const Console *console) {
    const Command *command = console->command;
    return console_fail(console, "cannot read '%.200s'; write: %s%s%s", console->line,
                        command->name, *command->usage ? " " : "", command->usage);
}

/* Quotes may open anywhere in a word, as in text="two words". Returns null if one is not closed. */
static const char *read_word(Text *word, const char *at) {
    bool quoted = false;
    for (; *at && (quoted || !is_space(*at)); at++) {
        bool escape = quoted && *at == '\\' && at[1] && strchr("\"\\n", at[1]);
        at += escape;
        if (*at == '"' && !escape)
            quoted = !quoted;
        else
            text_bytes(word, escape && *at == 'n' ? "\n" : at, 1);
    }
    return quoted ? NULL : at;
}

bool console_split(Console *console, const char *given) {
    char *line = trimmed(console->arena, given, strlen(given));
    console->line = line;
    if (!is_utf8(line))
        return console_fail(console, "this line is not UTF-8; send it as UTF-8");
    for (const char *at = line; *at;) {
        Text word = {0};
        const char *end = read_word(&word, at);
        VEC_PUSH_IN(console->arena, console->words,
                    (Word){arena_string(console->arena, text_string(&word)), at});
        VEC_FREE(word);
        if (!end)
            return console_fail(console, "a quote is never closed; add the closing \"");
        at = end + strspn(end, " \t");
        const char *last = console->words.items[console->words.count - 1].text;
        bool colour = (strchr("=,", end[-1]) || is_among(last, " has lacks ")) && *at && at[1] &&
                      !is_space(at[1]);
        if (*at == '#' && !is_digit(at[1]) && !colour) {
            line[end - line] = '\0';
            break;
        }
    }
    return true;
}

const char *console_word(Console *console) {
    return console->next < console->words.count ? console->words.items[console->next++].text : NULL;
}

const char *console_rest(Console *console) {
    const char *rest =
        console->next < console->words.count ? console->words.items[console->next].start : "";
    console->next = console->words.count;
    return rest;
}

bool console_take(Console *console, const char *word) {
    bool next = console->next < console->words.count &&
                strcasecmp(console->words.items[console->next].text, word) == 0;
    console->next += next;
    return next;
}

bool console_end(const Console *console) {
    return console->next == console->words.count || console_usage(console);
}

Reading console_reading(const Console *console) {
    return (Reading){console->match->pool, &console->engine->world, console->arena, NULL};
}

const char *console_on_level(const Console *console, const char *word) {
    return seat_on_level(console->engine, seat_first_actor(console->engine), console->arena, word);
}

bool console_object(Console *console, const char *text, tw_object *object) {
    Reading reading = console_reading(console);
    *object = 0;
    if (!text)
        return console_usage(console);
    return object_parse(&reading, console_on_level(console, text), object) ||
           console_fail(console, "%s", reading.error);
}

void reply_string(Reply *reply, const char *text) {
    text_add(&reply->text, text);
    text_json(&reply->json, text);
}

void reply_list(Reply *reply) { text_add(&reply->json, "[]"); }

void reply_item(void *data, const char *text, const char *json) {
    Reply *reply = data;
    bool first = reply->json.count == strlen("[]");
    text_format(&reply->text, "%s%s", first ? "" : "\n", text);
    text_cut(&reply->json, reply->json.count - 1);
    text_add(&reply->json, first ? "" : ",");
    if (json)
        text_add(&reply->json, json);
    else
        text_json(&reply->json, text);
    text_add(&reply->json, "]");
}

void reply_free(Reply *reply) {
    VEC_FREE(reply->text);
    VEC_FREE(reply->json);
    report_free(&reply->error);
}
