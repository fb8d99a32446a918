#include "net/tokens.h"

#include "os/file.h"
#include "os/random.h"

static const char hex_digits[] = "0123456789abcdef";

bool random_hex(char *text, size_t length, Report *report) {
    uint8_t bytes[TOKEN_LENGTH];
    if (!random_bytes(bytes, length, report))
        return false;
    for (size_t i = 0; i < length; i++)
        text[i] = hex_digits[bytes[i] % 16];
    text[length] = '\0';
    return true;
}

static bool read_token(Tokens *tokens, Names *names, const Words *words) {
    if (words->count != 3 || !(same(words->items[1], "play") || same(words->items[1], "watch")) ||
        strlen(words->items[2]) != TOKEN_LENGTH ||
        strspn(words->items[2], hex_digits) != TOKEN_LENGTH || tokens_find(tokens, words->items[2]))
        return false;
    Token token = {.guest = {names_intern(names, words->items[0]), same(words->items[1], "play")}};
    memcpy(token.text, words->items[2], TOKEN_LENGTH);
    VEC_PUSH(*tokens, token);
    return true;
}

static bool read_tokens(Tokens *tokens, Names *names, const char *path, Report *report) {
    Text text = {0};
    CLEANUP(arena_free) Arena arena = {0};
    bool ok = file_read_text(path, &text, report);
    char *rest = arena_take_text(&arena, &text);
    for (int32_t number = 1; ok && rest; number++) {
        const Words words = split(&arena, strsep(&rest, "\n"), " \t");
        ok = !words.count || after_prefix(words.items[0], "--") ||
             read_token(tokens, names, &words) ||
             report_add(report, (Origin){path, number},
                        "this is not SEAT play|watch and %d hex digits of its own; delete the "
                        "line to have a new token made",
                        TOKEN_LENGTH);
    }
    return ok;
}

const char *tokens_flag(Arena *arena, const char *path, const char *name) {
    Text text = {0};
    file_read_text(path, &text, NULL); /* tokens_open will tell of a failure */
    const Words lines = split(arena, arena_take_text(arena, &text), "\n");
    const char *start = arena_format(arena, "--%s ", name);
    EACH (line, lines) {
        const char *value = after_prefix(*line, start);
        if (value)
            return trimmed(arena, value, strlen(value));
    }
    return NULL;
}

/* Only the owner can read the file, and it is written whole or not at all. */
static bool write_tokens(const Tokens *tokens, const Catalog *catalog, const char *path,
                         const Words *flags, Report *report) {
    CLEANUP(vec_free) Text text = {0};
    EACH (token, *tokens)
        text_format(&text, "%s %s %s\n", catalog_text(catalog, token->guest.seat),
                    token->guest.plays ? "play" : "watch", token->text);
    EACH (flag, *flags) {
        for (const char *at = *flag; *at; at++)
            text_bytes(&text, at, *at != '\n' && *at != '\r');
        text_add(&text, "\n");
    }
    int cause = file_put(path, text.items, text.count, PUT_PRIVATE);
    return !cause ||
           report_add(report, (Origin){path, 0}, "cannot be written: %s", strerror(cause));
}

static bool ensure_token(Tokens *tokens, Guest guest, Report *report) {
    EACH (token, *tokens)
        if (token->guest.seat == guest.seat && token->guest.plays == guest.plays)
            return true;
    VEC_PUSH(*tokens, (Token){.guest = guest});
    return random_hex(tokens->items[tokens->count - 1].text, TOKEN_LENGTH, report);
}

bool tokens_open(Tokens *tokens, const Catalog *catalog, const char *path, bool keep,
                 const Words *flags, Report *report) {
    bool ok =
        !keep || !file_exists(path) || read_tokens(tokens, &catalog->pool->names, path, report);
    size_t kept = tokens->count;
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        ok = ok && ensure_token(tokens, (Guest){seat->id, true}, report) &&
             ensure_token(tokens, (Guest){seat->id, false}, report);
    return ok && ((tokens->count == kept && !flags->count) ||
                  write_tokens(tokens, catalog, path, flags, report));
}

const Token *tokens_find(const Tokens *tokens, const char *text) {
    const Token *found = NULL;
    if (strlen(text) != TOKEN_LENGTH)
        return NULL;
    EACH (token, *tokens) {
        volatile unsigned difference = 0;
        for (size_t i = 0; i < TOKEN_LENGTH; i++)
            difference |= (unsigned)(token->text[i] ^ text[i]);
        found = difference ? found : token;
    }
    return found;
}
