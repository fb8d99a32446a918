#include "net/client.h"

#include "base/json.h"
#include "os/clock.h"

#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 1 << 26, RETRY_MS = 250, GREETING_MS = 10000, GIVE_UP_MS = 300000 };

static void fail_asked(Client *client, const char *why) {
    text_cut(&client->asked, 0);
    report_add(&client->reply.error, NO_ORIGIN, "%s", why);
    client->answered = true;
}

static void give_up(Client *client, const char *why, const char *detail) {
    if (client->ending.count)
        return;
    report_add(&client->ending, (Origin){client->server, 0}, "%s%.300s", why, detail);
    connection_close(&client->connection);
    client->current = false;
    client->news++;
    if (client->asked.count)
        fail_asked(client, report_text(&client->ending));
}

static void start_connecting(Client *client) {
    connection_close(&client->connection);
    client->connection.fd = socket_connect(&client->address, &client->connection.error);
    text_format(&client->connection.out, ASK_FOR_PACKED "\n" ASK_FOR_PLAYERS "\nhello %d %s",
                PROTOCOL, client->token);
    if (*client->view_id)
        text_format(&client->connection.out, " %" PRId64 " %s", client->number, client->view_id);
    text_format(&client->connection.out, "\n%s", text_string(&client->asked));
    client->resent = true;
    client->preview_pending = false;
}

static void take_reply(Client *client, const cJSON *message, Arena *arena) {
    Reply *reply = &client->reply;
    /* A resent command is stale if its first sending was run and only the reply was lost. No other
     * seat could have had that effect just then. */
    bool was_run = client->resent && client->effect &&
                   same(json_get_text(arena, message, "stale"), client->effect);
    const cJSON *item = json_get(message, "value");
    char *value = item ? UNLESS_EXHAUSTED(cJSON_PrintUnformatted(item)) : NULL;
    reply->ok = was_run || cJSON_IsTrue(json_get(message, "ok"));
    text_add(&reply->text, json_get_text(arena, message, "text"));
    text_printable(&reply->json, value && is_json_line(value) ? value : "");
    if (!reply->ok)
        report_add(&reply->error, NO_ORIGIN, "%s", json_get_text(arena, message, "error"));
    cJSON_free(value);
    text_cut(&client->asked, 0);
    client->answered = true;
}

static void take_game(Client *client, const cJSON *message, const char *type, Arena *arena) {
    Replica *replica = &client->replica;
    int64_t number = json_as_integer(json_get(message, "number"));
    bool whole = same(type, "view");
    bool record = same(type, "record");
    if (!whole && !record && !same(type, "turn"))
        return;
    if (number < 0 || (!whole && (client->number < 0 || number != client->number + record))) {
        give_up(client, "the server sent its commands out of order", "");
        return;
    }
    client->number = number;
    text_cut(&client->previewed, 0);
    client->current = !whole && !record;
    client->news++;
    if (whole) {
        /* Until the seat view is complete, this stands for an id that the server does not have. */
        const char *id =
            cJSON_IsTrue(json_get(message, "more")) ? "0" : json_get_text(arena, message, "view");
        snprintf(client->view_id, sizeof client->view_id, "%.*s",
                 (int)strspn(id, "0123456789abcdef"), id);
        replica_take_view(replica, message);
    } else if (record) {
        replica_follow(replica, json_get(message, "changes"));
    }
    replica_take_turn(replica, client->current ? message : NULL);
    if (client->current) {
        client->mover = replica_name(replica, message, "seat");
        client->lost_at = 0;
    }
    if (replica->problem)
        give_up(client, "the server sent ", replica->problem);
}

static void take_line(Client *client, const char *line, size_t length) {
    CLEANUP(arena_free) Arena arena = {0};
    cJSON *message = UNLESS_EXHAUSTED(cJSON_ParseWithLength(line, length));
    const char *type = json_get_text(&arena, message, "type");
    if (!*type) {
        give_up(client, "what answers there is no Turnwise server; check the address", "");
    } else if (same(type, "bye")) {
        if (cJSON_IsTrue(json_get(message, "retry")) && client->welcome)
            client->connection.ended = true;
        else
            give_up(client, "", json_get_text(&arena, message, "error"));
    } else if (same(type, "welcome") && !client->welcome) {
        client->welcome = UNLESS_EXHAUSTED(cJSON_Duplicate(message, true));
    } else if (same(type, "reply") && client->asked.count) {
        take_reply(client, message, &arena);
    } else if (same(type, "foresight")) {
        cJSON_Delete(client->preview);
        client->preview = UNLESS_EXHAUSTED(cJSON_Duplicate(message, true));
        client->preview_pending = false;
        client->preview_count++;
    } else if (same(type, "players") && client->replica.match) {
        client_take_players(client, message);
    } else if (client->replica.match) {
        take_game(client, message, type, &arena);
    }
    cJSON_Delete(message);
}

/* What follows the welcome stays unread until there is a match for it. */
static bool take_lines(Client *client) {
    bool any = false;
    size_t length;
    for (const char *line; !(client->welcome && !client->replica.match) &&
                           (line = connection_take_line(&client->connection, &length));
         any = true)
        take_line(client, line, length);
    if (client->connection.in.count - client->connection.taken > LONGEST_MESSAGE)
        give_up(client, "the server sent a line of over 64 MiB", "");
    return any;
}

static void lose_connection(Client *client) {
    double now = clock_ms();
    const char *why =
        client->connection.error ? strerror(client->connection.error) : "it was closed";
    bool over = client->current && !client->mover;
    if (client->number < 0 || (client->lost_at > 0 && now - client->lost_at > GIVE_UP_MS))
        give_up(client, "there is no connection to a server: ", why);
    else if (over && !client->asked.count)
        give_up(client, "the match is over, and the server has gone", "");
    connection_close(&client->connection);
    client->news += client->current;
    client->current = false;
    client->lost_at = client->lost_at > 0 ? client->lost_at : now;
    client->retry_at = now + RETRY_MS;
}

void client_poll(Client *client, int wait_ms) {
    Connection *connection = &client->connection;
    if (client->ending.count)
        return;
    if (connection->fd < 0 && clock_ms() >= client->retry_at)
        start_connecting(client);
    bool any = take_lines(client);
    Awaited source = {connection->fd, .read = true, .write = connection_unsent(connection) > 0};
    if (!connection->error && wait_for_any(&source, 1, any ? 0 : LESSER(wait_ms, RETRY_MS))) {
        for (int i = 0; i < 16 && connection_receive(connection); i++)
            continue;
        connection_flush(connection);
        take_lines(client);
    }
    if ((connection->error || connection->ended) && !connection_has_line(connection))
        lose_connection(client);
}

static bool wait_until(Client *client, bool attached, Report *report) {
    double until = clock_ms() + GREETING_MS * (attached ? 6 : 1);
    while (!client->ending.count && !(attached ? client->current : client->welcome != NULL)) {
        client_poll(client, RETRY_MS);
        if (clock_ms() > until || *client->stop)
            give_up(client, "the server does not answer", "");
    }
    return !client->ending.count || report_add_all(report, &client->ending);
}

bool client_open(Client *client, const char *server, const char *token,
                 const volatile sig_atomic_t *stop, Report *report) {
    *client = (Client){server, token, stop, .connection.fd = -1, .number = -1};
    CLEANUP(arena_free) Arena arena = {0};
    const Addresses found = address_resolve(server, &arena, report);
    for (size_t i = 0; i < found.count && !client->welcome; i++) {
        report_clear(report);
        report_clear(&client->ending);
        client->address = found.items[i];
        client->retry_at = 0;
        wait_until(client, false, report);
    }
    client->plays = cJSON_IsTrue(json_get(client->welcome, "plays"));
    return !report->count;
}

bool client_attach(Client *client, Match *match, Report *report) {
    Replica *replica = &client->replica;
    replica->match = match;
    replica->seat = replica_name(replica, client->welcome, "seat");
    Catalog *catalog = match->state->catalog;
    const Geometry geometry = replica_geometry(client->welcome);
    catalog->geometry = geometry ? geometry : SQUARE_4;
    const size_t seats = (size_t)cJSON_GetArraySize(json_get(client->welcome, "seats"));
    if (seats >= catalog_content(catalog)->fewest_seats &&
        seats <= catalog_content(catalog)->most_seats)
        catalog->spaces[TW_SPACE_SEAT].in_order.count = seats;
    replica_take_view(replica, NULL);
    return wait_until(client, true, report);
}

void client_close(Client *client) {
    connection_close(&client->connection);
    cJSON_Delete(client->welcome);
    cJSON_Delete(client->preview);
    VEC_FREE(client->previewed);
    arena_free(&client->replica.arena);
    arena_free(&client->players_arena);
    report_free(&client->ending);
    VEC_FREE(client->asked);
    reply_free(&client->reply);
}

static const char *effect_of(const Client *client, const char *line) {
    if (after_word(line, "undo"))
        return client->plays ? "undo" : NULL;
    if (!command_is_logged(line) || !client_has_move(client))
        return NULL;
    return after_word(line, "redo") ? "redo" : "move";
}

void client_ask(Client *client, const char *line) {
    line += strspn(line, " \t");
    if (after_prefix(line, ASK_FOR_PREVIEW)) { /* the server would send no `reply` */
        fail_asked(client, "there is no command 'foresee'; give 'preview'");
        return;
    }
    client->effect = effect_of(client, line);
    if (command_is_logged(line))
        text_format(&client->asked, "@%" PRId64 ":%s ", client->number, client->view_id);
    text_format(&client->asked, "%.*s\n", (int)strcspn(line, "\r\n"), line);
    client->resent = false;
    if (client->ending.count || client->asked.count > LONGEST_COMMAND) {
        fail_asked(client, client->ending.count ? report_text(&client->ending)
                                                : "that line is too long for the network");
    } else if (client->connection.fd >= 0) {
        text_add(&client->connection.out, text_string(&client->asked));
        connection_flush(&client->connection);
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
