#include "seats/session.h"

void session_command(Session *session, const char *line, Reply *reply) {
    Carry *carry = session->carry;
    Match *match = session->match;
    int64_t saved = match->save ? match->save->commands : 0;
    if (session->client) {
        remote_command(session, line, reply);
    } else if (carry->in_command && saved > carry->saved_before) {
        reply->ok = true; /* it was saved, and only its answer was lost */
    } else {
        const char *fault = carry->in_command ? carry->fault : NULL;
        snprintf(carry->command, sizeof carry->command, "%s", line);
        if (!match->running)
            snprintf(carry->opener, sizeof carry->opener, "%s", line);
        carry->saved_before = saved;
        carry->in_command = true;
        session_command_beside_bots(session, line, fault, reply);
    }
    carry->in_command = false;
    carry->stepping = match->stepping;
    carry->progress++;
}

void print_line(FILE *to, const char *format, ...) {
    Text raw = {0};
    Text safe = {0};
    va_list args;
    va_start(args, format);
    text_vformat(&raw, format, args);
    va_end(args);
    text_printable(&safe, text_string(&raw));
    fprintf(to, "%s\n", text_string(&safe));
    VEC_FREE(raw);
    VEC_FREE(safe);
}

void session_print_notices(Session *session) {
    EACH (notice, session->match->library.notices)
        print_line(stderr, "%s", notice->text);
    notices_clear(&session->match->library.notices);
}

const char *session_binding(const Session *session, const char *key) {
    EACH (binding, session->match->state->catalog->content->keys)
        if (same(binding->key, key))
            return binding->command;
    return NULL;
}

bool session_under_way(const Session *session) {
    const Match *match = session->match;
    const Engine *engine = match_engine(match);
    const TurnState *turn = engine_turn(engine);
    bool finished = turn->over && (engine_match(engine)->level >= engine_match(engine)->levels ||
                                   (!turn->winner && match->state->setup.level == 1));
    return !finished && (session->client || (match->save && match->save->commands) ||
                         match->state->setup.level > 1);
}
