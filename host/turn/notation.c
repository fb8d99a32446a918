#include "turn/notation.h"

#include "turn/ability_call.h"

bool notation_is_declared(const Catalog *catalog) {
    EACH_DECL (const Ability, ability, catalog, TW_SPACE_ABILITY)
        if (ability->notation)
            return true;
    return false;
}

/* Whether `play TEXT` would give this very text to be compared. */
static bool can_be_typed(const char *text) {
    const size_t length = strlen(text);
    if (!length || length > LONGEST_NOTATION || !is_utf8(text) || strchr(" #", *text) ||
        text[length - 1] == ' ' || strchr(text, '"') || strstr(text, " #") || strstr(text, "  "))
        return false;
    while (*text)
        if (is_control(utf8_take(&text)))
            return false;
    return true;
}

/* False if the game does not write this move. */
static bool print_by_game(Text *out, Engine *engine, const Use *use) {
    const Ability *ability = use->ability;
    if (!ability || !ability->notation)
        return false;
    UseCall call;
    call_enter(engine, &call, use, &ability->decl, IN_NOTATION, ability->target_count,
               ability->user);
    const char *text = ability->notation(&engine->abi, &call.given);
    const bool written = text && can_be_typed(text);
    if (written)
        text_add(out, text);
    else if (text)
        engine_fail(engine,
                    "it wrote a move that cannot be typed; write words with one space between, in "
                    "1 to %d bytes of UTF-8, with no '\"' and none that starts with '#'",
                    LONGEST_NOTATION);
    frame_leave(engine, &call.frame, TW_OK);
    return written;
}

void notation_print(Text *out, Engine *engine, const Move *move) {
    if (print_by_game(out, engine, &move->use))
        return;
    CLEANUP(vec_free) Text command = {0};
    move_print(&command, engine, move);
    text_add(out, strchr(text_string(&command), ' ') + 1);
}

void notation_print_or_command(Text *out, Engine *engine, const Move *move) {
    if (!print_by_game(out, engine, &move->use))
        move_print(out, engine, move);
}
