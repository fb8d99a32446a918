/* The seats that give commands as lines: a script, a program on a pipe, and a person at a prompt.
 */
#include "match/lens.h"
#include "seats/line_input.h"

#include <unistd.h>

static void add_strings(Text *json, const char *key, const Words *strings) {
    if (strings->count)
        text_format(json, ",\"%s\":[", key);
    EACH (string, *strings) {
        text_json(json, *string);
        text_add(json, string + 1 < strings->items + strings->count ? "," : "]");
    }
}

static void answer_in_json(Session *session, const Reply *reply) {
    Match *match = session->match;
    Arena arena = {0};
    Text json = {0};
    if (reply->ok) {
        text_format(&json, "{\"ok\":true,\"value\":%s",
                    reply->json.count ? text_string(&reply->json) : "null");
    } else {
        text_add(&json, "{\"ok\":false,\"error\":");
        text_json(&json, report_text(&reply->error));
    }
    Words messages = split(&arena, text_string(&match->said), "\n");
    Words notices = {0};
    EACH (notice, match->library.notices)
        VEC_PUSH_IN(&arena, notices, notice->text);
    add_strings(&json, "messages", &messages);
    add_strings(&json, "notices", &notices);
    fprintf(session->out, "%s}\n", text_string(&json));
    notices_clear(&match->library.notices);
    VEC_FREE(json);
    arena_free(&arena);
}

static void answer_in_words(Session *session, const Reply *reply) {
    Text *said = &session->match->said;
    session_print_notices(session);
    if (said->count)
        print_line(session->out, "%.*s", (int)said->count - 1, said->items);
    if (reply->ok && reply->text.count)
        print_line(session->out, "%s", text_string(&reply->text));
}

/* Bots play until a local seat is to move. With no fog, their moves are told as messages. */
static void let_bots_move(Session *session) {
    enum { SLICE_MS = 50, MOST_MOVES = 10000 };
    Match *match = session->match;
    Arena arena = {0};
    int moves = 0;
    while (!session->carry->stop && moves < MOST_MOVES && bot_is_due(&session->thinker, match)) {
        const char *bot = session_bot_to_move(session, &arena);
        const char *earlier = arena_string(&arena, text_string(&match->said));
        bool moved = session_think(session, SLICE_MS) == BOT_MOVED;
        moves += moved;
        if (moved && !match_watcher(match)) {
            const char *caused = arena_string(&arena, text_string(&match->said) + strlen(earlier));
            text_cut(&match->said, strlen(earlier));
            text_format(&match->said, "%s: %s\n%s", bot, text_string(&session->thinker.command),
                        caused);
        }
        arena_free(&arena);
    }
    if (moves == MOST_MOVES)
        notices_add(&match->library.notices, false,
                    "bots have made %d moves in a row; they go on after the next command", moves);
}

/* What is said before the first command comes with its answer, in JSON. */
static void let_bots_begin(Session *session) {
    const Carry *carry = session->carry;
    bool unanswered = carry->in_command || carry->line_run > carry->line;
    if (unanswered || !bot_is_due(&session->thinker, session->match))
        return;
    let_bots_move(session);
    if (session->json)
        return;
    answer_in_words(session, &(const Reply){0});
    text_cut(&session->match->said, 0);
    fflush(session->out);
}

/* Runs a line, unless it comes with a `problem`. Failures are told at `file`, if there is one. */
static bool take_line(Session *session, const char *file, const char *line, const char *problem) {
    if (!problem && command_is_blank(line))
        return true;
    Reply reply = {0};
    /* The last host ran this line and died in answering, as one does whose heap a plugin broke. */
    session->carry->in_command |= !problem && session->carry->line_run == session->carry->line + 1;
    if (session->client)
        remote_await_move(session);
    else if (!session->carry->in_command)
        match_poll(session->match, true);
    if (problem)
        report_add(&reply.error, NO_ORIGIN, "%s", problem);
    else
        session_command(session, line, &reply);
    session->carry->line_run = session->carry->line + 1;
    let_bots_move(session);
    (session->json ? answer_in_json : answer_in_words)(session, &reply);
    text_cut(&session->match->said, 0);
    if (fflush(session->out) != 0)
        session->carry->stop = SIGPIPE;
    bool ok = reply.ok;
    if (!ok && file)
        print_line(stderr, "%s:%d: %s", file, session->carry->line + 1, report_text(&reply.error));
    else if (!ok && !session->json)
        print_line(stderr, "%s", report_text(&reply.error));
    session->carry->any_failed |= !ok;
    reply_free(&reply);
    return ok;
}

static void run_text(Session *session, const char *path, const char *text) {
    Carry *carry = session->carry;
    Text line = {0};
    for (int32_t number = 0; *text && !carry->stop && !carry->any_failed; number++) {
        size_t length = strcspn(text, "\n");
        if (number == carry->line) {
            text_cut(&line, 0);
            text_bytes(&line, text, length);
            take_line(session, path, text_string(&line), NULL);
            carry->line++;
        }
        text += length + 1;
    }
    VEC_FREE(line);
}

/* Waits for a line, swapping plugins meanwhile. False at the end of the input. */
static bool wait_for_line(Session *session, Text *line, const char **problem) {
    LineStatus status = LINE_WAIT;
    const Watch *watch = session->client ? NULL : &session->match->library.watch;
    while (!session->carry->stop &&
           (status = line_peek(session->carry, watch, line)) == LINE_WAIT) {
        if (session->client)
            client_poll(session->client, 0);
        else
            match_poll(session->match, false);
        if (!session->json)
            session_print_notices(session);
    }
    *problem = status == LINE_BAD ? text_string(line) : NULL;
    return status == LINE_READY || status == LINE_BAD;
}

int seat_script(Session *session, const char *path, const char *text) {
    Text line = {0};
    let_bots_begin(session);
    if (text)
        run_text(session, path, text);
    for (const char *problem; !text && wait_for_line(session, &line, &problem);
         line_finish(session->carry))
        take_line(session, session->json ? NULL : "stdin", text_string(&line), problem);
    VEC_FREE(line);
    session_print_notices(session);
    return session->carry->any_failed;
}

/* The lines and bars of the side panels, in a row. */
static void print_panels(Text *text, Engine *engine) {
    Arena arena = {0};
    Showing showing = {.arena = &arena};
    const char *gap = "";
    panels_run(engine, TW_BESIDE_BOARD,
               (tw_panel){.game = "", .actor = seat_first_actor(engine), .pointer = TW_NOWHERE},
               &showing);
    EACH (widget, showing.places[TW_BESIDE_BOARD]) {
        if (!widget->text || (widget->sort != TW_LINE && widget->sort != TW_BAR))
            continue;
        text_format(text, "%s%s", gap, widget->text);
        if (widget->detail)
            text_format(text, " %s", widget->detail);
        else if (widget->sort == TW_BAR)
            text_format(text, " %lld/%lld", (long long)widget->value, (long long)widget->max);
        gap = "   ";
    }
    report_free(&showing.failures);
    arena_free(&arena);
}

static void show_game(Session *session) {
    Engine *engine = match_seen(session->match);
    const Catalog *catalog = engine->world.catalog;
    const ChoiceArgs *choice = seat_choice(engine);
    Text text = {0};
    text_format(&text, "%s\n", catalog_text(catalog, engine_match(engine)->title));
    map_print(&text, &engine->world, level_in_play(engine));
    print_panels(&text, engine);
    text_add(&text, engine_turn(engine)->over || choice ? "\n" : "");
    if (choice) {
        text_format(&text, "%s: %s (choose ", catalog_text(catalog, choice->seat),
                    catalog_text(catalog, choice->prompt));
        field_print(&text, AS_TEXT, catalog->pool, NULL,
                    schema_field(&catalog->rules->choice_args, "options"), choice);
        text_add(&text, ")");
    } else {
        result_print(&text, engine);
    }
    print_line(session->out, "%s", text_string(&text));
    VEC_FREE(text);
}

static void greet(Session *session) {
    Text keys = {0};
    EACH (binding, session->match->state->catalog->content->keys)
        if (!after_prefix(binding->command, "view ") && !ends_with(binding->key, "click") &&
            binding->title)
            text_format(&keys, "\n  %-10s %s", binding->key, binding->command);
    print_line(session->out,
               "Type a command, then Return.\n'legal' lists your moves, 'help' all commands, and "
               "'quit' ends.%s%s",
               keys.count ? "\nShort forms:" : "", text_string(&keys));
    VEC_FREE(keys);
}

/* Something that differs whenever the game does. A client first waits for its move. */
static uint64_t state_of_play(Session *session) {
    if (!session->client)
        return engine_hash(match_engine(session->match));
    remote_await_move(session);
    answer_in_words(session, &(const Reply){0});
    text_cut(&session->match->said, 0);
    return session->client->news;
}

int seat_prompt(Session *session) {
    if (!session->carry->progress && !session->carry->in_command)
        greet(session);
    let_bots_begin(session);
    Arena arena = {0};
    Text line = {0};
    uint64_t shown = ~engine_hash(match_engine(session->match));
    for (const char *problem;; line_finish(session->carry)) {
        session_print_notices(session);
        uint64_t now = state_of_play(session);
        if (shown != now)
            show_game(session);
        shown = now;
        fputs(isatty(STDIN_FILENO) && !session->carry->in_command ? "> " : "", session->out);
        fflush(session->out);
        if (!wait_for_line(session, &line, &problem))
            break;
        const char *word = trimmed(&arena, text_string(&line), line.count);
        if (same(word, "quit") || same(word, "exit"))
            break;
        const char *bound = arena_string(&arena, session_binding(session, word));
        take_line(session, NULL, bound ? bound : word, problem);
        arena_free(&arena);
    }
    arena_free(&arena);
    VEC_FREE(line);
    return 0;
}
