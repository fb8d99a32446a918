/* Splitting a line into words, finding its command, and checking that it may be given. */
#include "commands/call.h"
#include "match/seat_views.h"
#include "turn/refusal.h"

bool call_fail(const CommandCall *call, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_vadd(&call->reply->error, NO_ORIGIN, format, args);
    va_end(args);
    return false;
}

bool call_fail_by_rule(const CommandCall *call) {
    refusal_report(call->engine, &call->reply->error);
    return false;
}

bool call_conclude(const CommandCall *call, tw_status status) {
    call->reply->broke = status == TW_FAILED;
    return status == TW_OK;
}

bool call_usage(const CommandCall *call) {
    const Command *command = call->command;
    return call_fail(call, "cannot read '%.200s'; write: %s%s%s", call->line, command->name,
                     *command->usage ? " " : "", command->usage);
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

bool call_split(CommandCall *call, const char *given) {
    char *line = trimmed(call->arena, given, strlen(given));
    call->line = line;
    if (!is_utf8(line))
        return call_fail(call, "this line is not UTF-8; send it as UTF-8");
    for (const char *at = line; *at;) {
        Text word = {0};
        const char *end = read_word(&word, at);
        VEC_PUSH_IN(call->arena, call->words, (Word){arena_take_text(call->arena, &word), at});
        if (!end)
            return call_fail(call, "a quote is never closed; add the closing \"");
        at = end + strspn(end, " \t");
        const char *last = call->words.items[call->words.count - 1].text;
        /* A # starts a comment, unless it starts an object's number or, in a value, a colour. */
        bool colour = (strchr("=,", end[-1]) || is_among(last, " has lacks ")) && *at && at[1] &&
                      !is_space(at[1]);
        if (*at == '#' && !is_digit(at[1]) && !colour) {
            line[end - line] = '\0';
            break;
        }
    }
    return true;
}

const char *call_word(CommandCall *call) {
    return call->next < call->words.count ? call->words.items[call->next++].text : NULL;
}

const char *call_rest(CommandCall *call) {
    const char *rest = call->next < call->words.count ? call->words.items[call->next].start : "";
    call->next = call->words.count;
    return rest;
}

const char *call_rest_as_command(CommandCall *call) {
    const char *rest = call_rest(call);
    return command_is_notation(call->catalog, call->arena, rest)
               ? arena_format(call->arena, "play %s", rest)
               : rest;
}

bool call_take(CommandCall *call, const char *word) {
    bool next =
        call->next < call->words.count && strcasecmp(call->words.items[call->next].text, word) == 0;
    call->next += next;
    return next;
}

bool call_end(const CommandCall *call) {
    return call->next == call->words.count || call_usage(call);
}

bool call_is_open(const CommandCall *call, const Command *command) {
    const unsigned barred = DEBUG_ONLY | TRUE_WORLD | LOCAL |
                            (catalog_content(call->catalog)->campaign.part ? 0 : STARTS_LEVEL);
    return !call->guest || !(command->flags & barred);
}

static bool choose_engine(CommandCall *call) {
    Match *match = call->match;
    const Command *command = call->command;
    bool debug = catalog_content(match->state->catalog)->debug && !call->guest;
    if (!call_is_open(call, command))
        return call_fail(call, "'%s' is barred over the network", command->name);
    if (command->flags & NEEDS_LOADER && !match->loader.data)
        return call_fail(call, "'%s' needs the game's files, which this match does not have",
                         command->name);
    call->engine = debug && !call->after_seen && !(command->flags & ON_SEAT_VIEW)
                       ? match_engine(match)
                       : match_seen_by(match, call->guest);
    call->reading = (Reading){match->pool, &call->engine->world, .arena = call->arena};
    if (!debug &&
        (command->flags & DEBUG_ONLY || (command->flags & TRUE_WORLD && call_on_seat_view(call))))
        return call_fail(call, "'%s' is barred by [game] debug = off", command->name);
    if (!debug && command->flags & STARTS_LEVEL && !engine_turn(call->engine)->over &&
        !catalog_content(call->catalog)->campaign.part)
        return call_fail(call, "'%s' is barred by [game] debug = off until the game is over",
                         command->name);
    return true;
}

bool call_begin(CommandCall *call, const CommandCall *outer, const char *line, Reply *reply) {
    *call = (CommandCall){outer->match,  outer->guest,      outer->arena,
                          outer->fault,  outer->after_seen, outer->match->state->catalog,
                          .reply = reply};
    if (!call_split(call, line))
        return false;
    const char *name = call_word(call);
    Nearest nearest = {.wrong = name ? name : ""};
    call->command = command_find(call->catalog, call->arena, &nearest);
    if (!call->command) {
        const char *cure =
            strchr(nearest.wrong, '.') != strrchr(nearest.wrong, '.')
                ? arena_format(call->arena, "for a value, write 'get %.60s'", nearest.wrong)
                : "'help' lists them";
        return call_fail(call, "there is no command '%.60s'; %s", nearest.wrong,
                         nearest_hint(&nearest, call->arena, cure));
    }
    if (!choose_engine(call))
        return false;
    if (call->match->running && !(call->command->flags & MID_COMMAND))
        return call_fail(
            call, "a command is in progress; finish it with 'step' or 'step off', or 'undo' it");
    return true;
}
