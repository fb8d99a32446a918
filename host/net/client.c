#include "net/client.h"

#include "base/exhaustion.h"
#include "base/json_syntax.h"
#include "os/clock.h"

#include <inttypes.h>
#include <poll.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 1 << 26, RETRY_MS = 250, GREETING_MS = 10000, PATIENCE_MS = 300000 };

static void fail_asked(Client *client, const char *why) {
    text_cut(&client->asked, 0);
    report_add(&client->reply.error, NO_ORIGIN, "%s", why);
    client->answered = true;
}

static void give_up(Client *client, const char *why, const char *detail) {
    if (client->ending.count)
        return;
    report_add(&client->ending, (Origin){client->place, 0}, "%s%.300s", why, detail);
    link_close(&client->link);
    client->current = false;
    client->news++;
    if (client->asked.count)
        fail_asked(client, report_text(&client->ending));
}

static void dial(Client *client) {
    link_close(&client->link);
    link_connect(&client->link, &client->address);
    text_format(&client->link.out, "hello %d %s", PROTOCOL, client->token);
    if (*client->view)
        text_format(&client->link.out, " %" PRId64 " %s", client->number, client->view);
    text_format(&client->link.out, "\n%s", text_string(&client->asked));
    client->resent = true;
    client->foreseeing = false;
}

static void take_reply(Client *client, const cJSON *message, Arena *arena) {
    Reply *reply = &client->reply;
    /* Only this seat could have given that command, so it was run and its reply was lost. */
    bool was_run = client->resent && client->effect &&
                   same(json_text(arena, message, "stale"), client->effect);
    char *value = json_at(message, "value")
                      ? UNLESS_EXHAUSTED(cJSON_PrintUnformatted(json_at(message, "value")))
                      : NULL;
    reply->ok = was_run || cJSON_IsTrue(json_at(message, "ok"));
    text_add(&reply->text, json_text(arena, message, "text"));
    text_printable(&reply->json, value && is_json_line(value) ? value : "");
    if (!reply->ok)
        report_add(&reply->error, NO_ORIGIN, "%s", json_text(arena, message, "error"));
    cJSON_free(value);
    text_cut(&client->asked, 0);
    client->answered = true;
}

static void take_view(Client *client, const cJSON *message, Arena *arena) {
    const char *view = json_text(arena, message, "view");
    snprintf(client->view, sizeof client->view, "%.*s", (int)strspn(view, "0123456789abcdef"),
             view);
    mirror_reset(&client->mirror, json_at(message, "changes"));
}

static void take_game(Client *client, const cJSON *message, const char *type, Arena *arena) {
    Mirror *mirror = &client->mirror;
    int64_t number = wire_integer(json_at(message, "number"));
    bool view = same(type, "view");
    bool record = same(type, "record");
    if (!view && !record && !same(type, "turn"))
        return;
    if (number < 0 || (!view && (client->number < 0 || number != client->number + record))) {
        give_up(client, "the server sent its commands out of order", "");
        return;
    }
    client->number = number;
    text_cut(&client->foreseen, 0);
    client->current = !view && !record;
    client->news++;
    if (view)
        take_view(client, message, arena);
    else if (record)
        mirror_follow(mirror, json_at(message, "changes"));
    mirror_take_turn(mirror, client->current ? message : NULL);
    if (client->current) {
        client->mover = (tw_name)mirror_as(mirror, TW_NAME, json_at(message, "seat"));
        client->lost_at = 0;
    }
    if (mirror->problem)
        give_up(client, "the server sent ", mirror->problem);
}

static void take_line(Client *client, const char *line, size_t length) {
    Arena arena = {0};
    cJSON *message = UNLESS_EXHAUSTED(cJSON_ParseWithLength(line, length));
    const char *type = json_text(&arena, message, "type");
    if (!*type) {
        give_up(client, "what answers there is no Turnwise server; check the address", "");
    } else if (same(type, "bye")) {
        if (cJSON_IsTrue(json_at(message, "retry")) && client->welcome)
            client->link.ended = true;
        else
            give_up(client, "", json_text(&arena, message, "error"));
    } else if (same(type, "welcome") && !client->welcome) {
        client->welcome = UNLESS_EXHAUSTED(cJSON_Duplicate(message, true));
    } else if (same(type, "reply") && client->asked.count) {
        take_reply(client, message, &arena);
    } else if (same(type, "foresight")) {
        cJSON_Delete(client->remote_preview);
        client->remote_preview = UNLESS_EXHAUSTED(cJSON_Duplicate(message, true));
        client->foreseeing = false;
        client->remote_previews++;
    } else if (client->mirror.match) {
        take_game(client, message, type, &arena);
    }
    cJSON_Delete(message);
    arena_free(&arena);
}

/* What follows the welcome stays unread until there is a match for it. */
static bool take_lines(Client *client) {
    bool any = false;
    size_t length;
    for (const char *line; !(client->welcome && !client->mirror.match) &&
                           (line = link_take_line(&client->link, &length));
         any = true)
        take_line(client, line, length);
    if (link_unread(&client->link) > LONGEST_MESSAGE)
        give_up(client, "the server sent a line of over 64 MiB", "");
    return any;
}

static void lose_link(Client *client) {
    double now = clock_ms();
    const char *why = client->link.error ? strerror(client->link.error) : "it was closed";
    bool over = client->current && !client->mover;
    if (client->number < 0 || (client->lost_at > 0 && now - client->lost_at > PATIENCE_MS))
        give_up(client, "there is no connection to a server: ", why);
    else if (over && !client->asked.count)
        give_up(client, "the match is over, and the server has gone", "");
    link_close(&client->link);
    client->news += client->current;
    client->current = false;
    client->lost_at = client->lost_at > 0 ? client->lost_at : now;
    client->retry_at = now + RETRY_MS;
}

void client_poll(Client *client, int wait_ms) {
    Link *link = &client->link;
    if (client->ending.count)
        return;
    if (link->fd < 0 && clock_ms() >= client->retry_at)
        dial(client);
    bool any = take_lines(client);
    struct pollfd source = {link->fd, link_unsent(link) ? POLLIN | POLLOUT : POLLIN, 0};
    if (!link->error && poll(&source, 1, any ? 0 : LESSER(wait_ms, RETRY_MS)) > 0) {
        for (int i = 0; i < 16 && link_receive(link); i++)
            continue;
        link_flush(link);
        take_lines(client);
    }
    if ((link->error || link->ended) && !link_has_line(link))
        lose_link(client);
}

static bool wait_until(Client *client, bool attached, Report *report) {
    double until = clock_ms() + GREETING_MS * (attached ? 6 : 1);
    while (!client->ending.count && !(attached ? client->current : client->welcome != NULL)) {
        client_poll(client, RETRY_MS);
        if (clock_ms() > until || *client->stop)
            give_up(client, "the server does not answer", "");
    }
    return !client->ending.count ||
           report_add(report, NO_ORIGIN, "%s", report_text(&client->ending));
}

bool client_open(Client *client, const char *place, const char *token,
                 const volatile sig_atomic_t *stop, Report *report) {
    *client = (Client){place, token, stop, .link = NO_LINK, .number = -1};
    Arena arena = {0};
    Addresses found = {0};
    bool known = address_resolve(place, &arena, &found, report);
    for (size_t i = 0; known && i < found.count && !client->welcome; i++) {
        report_clear(report);
        report_clear(&client->ending);
        client->address = found.items[i];
        client->retry_at = 0;
        wait_until(client, false, report);
    }
    arena_free(&arena);
    client->plays = cJSON_IsTrue(json_at(client->welcome, "plays"));
    return !report->count;
}

bool client_attach(Client *client, Match *match, Report *report) {
    Mirror *mirror = &client->mirror;
    mirror->match = match;
    mirror->seat = (tw_name)mirror_as(mirror, TW_NAME, json_at(client->welcome, "seat"));
    match->state->catalog->geometry =
        wire_integer(json_at(client->welcome, "neighbours")) == SQUARE_8 ? SQUARE_8 : SQUARE_4;
    mirror_reset(mirror, NULL);
    return wait_until(client, true, report);
}

void client_close(Client *client) {
    link_close(&client->link);
    cJSON_Delete(client->welcome);
    cJSON_Delete(client->remote_preview);
    VEC_FREE(client->foreseen);
    arena_free(&client->mirror.arena);
    report_free(&client->ending);
    VEC_FREE(client->asked);
    reply_free(&client->reply);
}

void client_ask(Client *client, const char *line) {
    line += strspn(line, " \t");
    client->effect = !command_is_logged(line)        ? NULL
                     : !strncasecmp(line, "undo", 4) ? client->plays ? "undo" : NULL
                     : !client_has_move(client)      ? NULL
                     : !strncasecmp(line, "redo", 4) ? "redo"
                                                     : "move";
    if (command_is_logged(line))
        text_format(&client->asked, "@%" PRId64 ":%s ", client->number, client->view);
    text_format(&client->asked, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    client->resent = false;
    if (client->ending.count || client->asked.count > LONGEST_COMMAND) {
        fail_asked(client, client->ending.count ? report_text(&client->ending)
                                                : "that line is too long for the network");
    } else if (client->link.fd >= 0) {
        text_add(&client->link.out, text_string(&client->asked));
        link_flush(&client->link);
    }
}

bool client_take_reply(Client *client, Reply *reply) {
    if (!client->answered)
        return false;
    *reply = client->reply;
    client->reply = (Reply){0};
    client->answered = false;
    return true;
}

const cJSON *client_foresee(Client *client, const char *command) {
    if (client->foreseeing || !client->current || strlen(command) > LONGEST_COMMAND / 2)
        return NULL;
    if (same(text_string(&client->foreseen), command))
        return client->remote_preview;
    text_cut(&client->foreseen, 0);
    text_add(&client->foreseen, command);
    text_format(&client->link.out, "foresee %s\n", command);
    link_flush(&client->link);
    client->foreseeing = true;
    return NULL;
}
