/* The player's side of a served match: commands go to the server, and offers come from it. */
#include "ui/player.h"

enum { WAIT_MS = 250 };

void remote_command(Session *session, const char *line, Reply *reply) {
    if (session->tracker->in_command) {
        report_add(&reply->error, NO_ORIGIN, "%s; look whether the server had the command",
                   session->tracker->fault);
        return;
    }
    session->tracker->in_command = true;
    client_ask(session->client, line);
    while (!client_take_reply(session->client, reply) && !*session->stop)
        client_poll(session->client, WAIT_MS);
}

void remote_await_move(Session *session) {
    Client *client = session->client;
    client_poll(client, 0);
    while (!*session->stop && !client->ending.count &&
           (!client->current || (client->plays && client->mover && !client_has_move(client))))
        client_poll(client, WAIT_MS);
}

const char *remote_status(const Client *client, Arena *arena) {
    const Catalog *catalog = client->replica.match->state->catalog;
    const char *seat = catalog_text(catalog, client->replica.seat);
    const char *mover = catalog_text(catalog, client->mover);
    if (client->ending.count)
        return arena_string(arena, report_text(&client->ending));
    if (client->lost_at > 0)
        return "The connection is lost; trying again";
    if (!client->plays)
        return arena_format(arena, "Watching %s%s%s", seat, *mover ? "; to move: " : "", mover);
    return !*mover || client->mover == client->replica.seat
               ? NULL
               : arena_format(arena, "You are %s; waiting for %s", seat, mover);
}

void remote_take_news(Player *player) {
    Client *client = player->session->client;
    Reply reply;
    uint64_t preview_count = client->preview_count;
    client_poll(client, 0);
    player->aim_stale |= client->preview_count != preview_count;
    text_cut(&player_match(player)->said, 0);
    if (player->news != client->news) {
        aim_end(&player->aim);
        player->offers_stale = true;
    }
    player->news = client->news;
    if (client_take_reply(client, &reply)) {
        player_hear(player, player->asked, &reply);
        free(player->asked);
        player->asked = NULL;
    }
}
