/* The server's loop. Each round takes at most one line from each caller. */
#include "net/server.h"

#include "match/seat_view.h"
#include "os/clock.h"

#include <poll.h>

enum {
    MOST_STRANGERS = 64, /* callers who have yet to say hello */
    HELLO_MS = 10000,
    MOST_WAITING = 64, /* lines */
    MOST_UNSENT = 1 << 20,
    IDLE_MS = 250,
    THOUGHT_MS = 10
};

static const char *seat_name(const Server *server, tw_name seat) {
    return names_text(&server->session->match->pool->names, seat);
}

void caller_drop(Server *server, Caller *caller, const char *why, bool retry) {
    Link *link = &caller->link;
    Arena arena = {0};
    if (link->fd < 0)
        return;
    if (why) {
        text_add(&link->out, "{\"type\":\"bye\"");
        text_json_member(&link->out, "error", why);
        text_format(&link->out, ",\"retry\":%s}\n", retry ? "true" : "false");
    }
    link_flush(link);
    link_close(link);
    /* Strangers are not logged, or anyone could fill the log. */
    if (caller->guest.seat)
        print_line(stderr, "%s: %s%s %s%s", address_text(&arena, &caller->from),
                   caller->guest.plays ? "" : "a watcher of ",
                   seat_name(server, caller->guest.seat), why ? "was dropped: " : "left",
                   why ? why : "");
    caller->guest = (Guest){0};
    arena_free(&arena);
}

void caller_send(Server *server, Caller *caller, const char *lines) {
    if (link_unsent(&caller->link) > MOST_UNSENT + 2 * caller->largest)
        caller_drop(server, caller, "it does not read what it is sent", true);
    if (caller->link.fd < 0)
        return;
    caller->largest = GREATER(caller->largest, strlen(lines));
    text_add(&caller->link.out, lines);
}

Feed *server_feed(Server *server, tw_name seat) {
    EACH (feed, server->feeds)
        if (feed->seat == seat)
            return feed;
    return NULL;
}

bool server_has_bot(const Server *server, tw_name seat) {
    const Session *session = server->session;
    return seating_sort(session->thinker.seating, session->match->state->catalog, seat) ==
           CONTROLLER_BOT;
}

static void free_feeds(Server *server) {
    EACH (feed, server->feeds)
        feed_free(feed);
    VEC_FREE(server->feeds);
}

static void renew_feeds(Server *server) {
    Match *match = server->session->match;
    Report report = {0};
    char view[VIEW_ID_LENGTH + 1] = "";
    if (!random_hex(view, VIEW_ID_LENGTH, &report))
        notices_add(&match->notices, true, "%s", report_text(&report));
    report_free(&report);
    free_feeds(server);
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT) {
        VEC_PUSH(server->feeds, (Feed){.seat = seat->id});
        feed_reset(&server->feeds.items[server->feeds.count - 1], match, view,
                   numbering_count(&server->numbering, seat->id, server->number));
    }
    EACH (caller, server->callers)
        if (caller->guest.seat && !server_feed(server, caller->guest.seat))
            caller_drop(server, caller, "the game has this seat no longer", false);
}

/* A seat's own command always counts, or it could be run twice under one number. */
static bool keep_from(Server *server, const Feed *feed) {
    Match *match = server->session->match;
    if (feed->seat == server->asker || feed_has_news(feed, match))
        return false;
    Report report = {0};
    bool kept = numbering_skip(&server->numbering, (Unseen){server->number, feed->seat}, &report);
    if (report.count)
        notices_add(&match->notices, true, "%s", report_text(&report));
    report_free(&report);
    return kept;
}

void server_publish(Server *server) {
    Match *match = server->session->match;
    text_cut(&match->said, 0);
    if (!server->reset && server->number == match_number(match))
        return;
    bool anew = server->reset || server->number + 1 != match_number(match);
    server->reset = false;
    server->number = match_number(match);
    if (anew)
        renew_feeds(server);
    EACH (feed, server->feeds) {
        if (!anew && keep_from(server, feed))
            continue;
        Text view = {0};
        const char *news = anew ? NULL : feed_follow(feed, match);
        EACH (caller, server->callers) {
            if (caller->guest.seat != feed->seat)
                continue;
            if (anew && !view.count)
                feed_catch_up(feed, match, -1, "", &view);
            caller_send(server, caller, anew ? text_string(&view) : news);
            caller_send(server, caller, feed_turn(feed, match, caller->guest.plays));
        }
        VEC_FREE(view);
    }
}

static void admit(Server *server) {
    Caller arrival = {.since = clock_ms()};
    for (int i = 0;
         i < MOST_STRANGERS / 4 && link_accept(&arrival.link, server->listener, &arrival.from); i++)
        VEC_PUSH(server->callers, arrival);
    size_t strangers = 0;
    for (size_t i = server->callers.count; i-- > 0;) {
        Caller *caller = &server->callers.items[i];
        if (caller->guest.seat || caller->link.fd < 0)
            continue;
        if (++strangers > MOST_STRANGERS || arrival.since - caller->since > HELLO_MS)
            caller_drop(server, caller, "it did not say hello in time", true);
    }
}

static void receive(Server *server, Caller *caller) {
    const Link *link = &caller->link;
    if (link->fd < 0 || link->ended || !link_receive(&caller->link))
        return;
    size_t lines = 0;
    size_t length = 0;
    for (size_t i = link->taken; i < link->in.count && length <= LONGEST_COMMAND; i++) {
        lines += link->in.items[i] == '\n';
        length = link->in.items[i] == '\n' ? 0 : length + 1;
    }
    if (length > LONGEST_COMMAND)
        caller_drop(server, caller, "a line was over 4096 bytes", false);
    else if (lines > MOST_WAITING)
        caller_drop(server, caller, "over 64 lines were waiting; wait for the replies", false);
}

static void wait_for_work(Server *server, bool eager) {
    const Watch *watch = &game_of(server->session->match)->reloader.watch;
    VEC(struct pollfd) sources = {0};
    VEC_PUSH(sources, (struct pollfd){server->listener, POLLIN, 0});
    VEC_PUSH(sources, (struct pollfd){watch->fd, POLLIN, 0});
    EACH (caller, server->callers) {
        Link *link = &caller->link;
        int events = (link->ended ? 0 : POLLIN) | (link_unsent(link) ? POLLOUT : 0);
        VEC_PUSH(sources, (struct pollfd){link->fd, (short)events, 0});
        eager |= link_has_line(link);
    }
    int due = watch_timeout(watch);
    poll(sources.items, sources.count, eager ? 0 : due < 0 ? IDLE_MS : LESSER(due, IDLE_MS));
    VEC_FREE(sources);
}

static void flush_and_sweep(Server *server) {
    size_t kept = 0;
    EACH (caller, server->callers) {
        Link *link = &caller->link;
        link_flush(link);
        if (link->error || (link->ended && !link_has_line(link) && !link_unsent(link)))
            caller_drop(server, caller, NULL, false);
        if (link->fd >= 0)
            server->callers.items[kept++] = *caller;
    }
    server->callers.count = kept;
}

static bool is_finished(const Server *server) {
    EACH (caller, server->callers)
        if (caller->guest.plays)
            return false;
    EACH (feed, server->feeds)
        if (!feed->told_end && !server_has_bot(server, feed->seat))
            return false;
    return engine_turn(match_engine(server->session->match))->over;
}

static void on_reset(void *server) { ((Server *)server)->reset = true; }

/* A client sends again what had no reply, and that must not kill this host too. */
static void note_fatal_command(Server *server) {
    RestartState *restart_state = server->session->restart_state;
    if (restart_state->in_command &&
        match_number(server->session->match) == restart_state->saved_before)
        server->fatal = mem_string(restart_state->command);
    restart_state->in_command = false;
}

void server_run(Server *server) {
    Session *session = server->session;
    Match *match = session->match;
    const Decl *first = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    match->spectator = (Spectator){.reset = on_reset, .data = server};
    match_watch_as(match, first->id);
    note_fatal_command(server);
    server_publish(server);
    while (!session->restart_state->stop && !is_finished(server)) {
        session_print_notices(session);
        wait_for_work(server, bot_is_due(&session->thinker, match));
        game_poll(game_of(match), false);
        server_publish(server);
        admit(server);
        EACH (caller, server->callers) {
            receive(server, caller);
            caller_attend(server, caller);
        }
        flush_and_sweep(server);
        session_think(session, THOUGHT_MS);
        server_publish(server);
    }
    EACH (caller, server->callers)
        caller_drop(server, caller,
                    session->restart_state->stop ? "the server is stopping" : "the match is over",
                    session->restart_state->stop);
    match->spectator = (Spectator){0};
    free_feeds(server);
    free(server->fatal);
    VEC_FREE(server->callers);
}
