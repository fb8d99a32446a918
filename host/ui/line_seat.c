#include "ui/line_seat.h"

#include "match/seat_views.h"

static void answer_in_json(Session *session, const Reply *reply) {
    Match *match = session->match;
    CLEANUP(arena_free) Arena arena = {0};
    Text json = {0};
    json_object(&json, NULL);
    reply_write(&json, reply);
    Words messages = split(&arena, text_string(&match->said), "\n");
    Words notices = {0};
    EACH (notice, match->notices)
        VEC_PUSH_IN(&arena, notices, notice->text);
    if (messages.count)
        json_strings(&json, "messages", &messages);
    if (notices.count)
        json_strings(&json, "notices", &notices);
    json_object_end(&json);
    fprintf(session->out, "%s\n", arena_take_text(&arena, &json));
    notices_clear(&match->notices);
}

static void answer_in_words(Session *session, const Reply *reply) {
    Text *said = &session->match->said;
    session_print_notices(session);
    if (said->count)
        print_line(session->out, "%.*s", (int)said->count - 1, said->items);
    if (reply->ok && reply->text.count)
        print_line(session->out, "%s", text_string(&reply->text));
}

void line_seat_tell_news(Session *session) {
    answer_in_words(session, &(const Reply){0});
    text_cut(&session->match->said, 0);
}

/* Bots play until a local seat is to move. With no fog, their moves are told as messages. */
static void let_bots_move(Session *session) {
    enum { SLICE_MS = 50, MOST_MOVES = 10000 };
    Match *match = session->match;
    Arena arena = {0};
    int moves = 0;
    game_go_on(session->game);
    while (!*session->stop && moves < MOST_MOVES && bot_is_due(&session->thinker, match)) {
        const char *bot = bots_mover_label(&session->thinker, session->match, &arena);
        const char *earlier = arena_string(&arena, text_string(&match->said));
        bool moved = bots_take_turn(&session->thinker, session->game, session->tracker, SLICE_MS) ==
                     BOT_MOVED;
        moves += moved;
        if (moved && !match_watcher(match)) {
            const char *caused = arena_string(&arena, text_string(&match->said) + strlen(earlier));
            text_cut(&match->said, strlen(earlier));
            text_format(&match->said, "%s: %s\n%s", session_words(session, &arena, bot),
                        text_string(&session->thinker.command), caused);
        }
        arena_free(&arena);
        game_go_on(session->game);
    }
    if (moves == MOST_MOVES)
        notices_add(&match->notices, false,
                    "bots have made %d moves in a row; they go on after the next command", moves);
}

void line_seat_begin(Session *session) {
    bool unanswered =
        session->tracker->in_command || session->lines->line_run > session->lines->line;
    if (unanswered ||
        (!bot_is_due(&session->thinker, session->match) && !game_is_leaving_level(session->game)))
        return;
    let_bots_move(session);
    if (session->json)
        return;
    line_seat_tell_news(session);
    fflush(session->out);
}

/* One whose first clause has no translation is for an author, and quotes words that are to be typed
 * as they are. */
static void translate_error(const Session *session, Report *error, Arena *arena) {
    const char *english = unmarked(arena, arena_string(arena, report_text(error)));
    const char *translation = session_words(session, arena, report_text(error));
    const bool is_known = strncmp(english, translation, strcspn(english, ":;,")) != 0;
    const char *shown = arena_string(arena, is_known ? translation : english);
    text_cut(&error->text, 0);
    text_add(&error->text, shown);
}

bool line_seat_take(Session *session, const char *file, const char *line, const char *problem) {
    if (!problem && command_is_blank(line))
        return true;
    CLEANUP(reply_free) Reply reply = {0};
    CLEANUP(arena_free) Arena arena = {0};
    /* The last host may have run this line and died in answering, if a plugin broke its heap. */
    session->tracker->in_command |=
        !problem && session->lines->line_run == session->lines->line + 1;
    if (session->client)
        session_await_move(session);
    else if (!session->tracker->in_command)
        game_poll(session->game, true);
    if (!session->tracker->in_command)
        game_go_on(session->game);
    if (problem)
        report_add(&reply.error, NO_ORIGIN, "%s", problem);
    else
        session_command(session, command_from_typed(session->match, &arena, line), &reply);
    /* Before anything that can end the host, even an allocation, or the next would run it again. */
    session->lines->line_run = session->lines->line + 1;
    translate_error(session, &reply.error, &arena);
    let_bots_move(session);
    (session->json ? answer_in_json : answer_in_words)(session, &reply);
    text_cut(&session->match->said, 0);
    if (fflush(session->out) != 0)
        *session->stop = SIGPIPE;
    bool ok = reply.ok;
    if (!ok && file)
        print_line(stderr, "%s:%d: %s", file, session->lines->line + 1, report_text(&reply.error));
    else if (!ok && !session->json)
        print_line(stderr, "%s", report_text(&reply.error));
    session->lines->any_failed |= !ok;
    return ok;
}

static void run_text(Session *session, const char *path, const char *text) {
    CLEANUP(vec_free) Text line = {0};
    for (int32_t number = 0; *text && !*session->stop && !session->lines->any_failed; number++) {
        size_t length = strcspn(text, "\n");
        if (number == session->lines->line) {
            text_cut(&line, 0);
            text_bytes(&line, text, length);
            line_seat_take(session, path, text_string(&line), NULL);
            session->lines->line++;
        }
        text += length + 1;
    }
}

bool line_seat_wait(Session *session, Text *line, const char **problem) {
    LineStatus status = LINE_WAIT;
    const Watch *watch = session->client ? NULL : &session->game->reloader.watch;
    while (!*session->stop && (status = line_peek(session->lines, watch, line)) == LINE_WAIT) {
        if (session->client)
            client_poll(session->client, 0);
        else
            game_poll(session->game, false);
        if (!session->json)
            session_print_notices(session);
    }
    *problem = status == LINE_BAD ? text_string(line) : NULL;
    return status == LINE_READY || status == LINE_BAD;
}

int seat_script(Session *session, const char *path, const char *text) {
    CLEANUP(vec_free) Text line = {0};
    line_seat_begin(session);
    if (text)
        run_text(session, path, text);
    for (const char *problem; !text && line_seat_wait(session, &line, &problem);
         line_finish(session->lines))
        line_seat_take(session, session->json ? NULL : "stdin", text_string(&line), problem);
    session_print_notices(session);
    return session->lines->any_failed;
}
