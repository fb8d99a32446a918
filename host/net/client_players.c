/* The client's list of the players, whose clocks it counts down between the server's messages. */
#include "net/client.h"
#include "os/clock.h"

enum { LONGEST_NAME = 40, HURRY_MS = 10000, LONGEST_MS = 1000000000 };

static const char *name_in(Arena *arena, const cJSON *item, const char *key) {
    const char *name = json_get_text(arena, item, key);
    return is_identifier(name) ? arena_format(arena, "%.*s", LONGEST_NAME, name) : NULL;
}

static PlayerStatus read_status(Arena *arena, const cJSON *item) {
    const cJSON *left = json_get(item, "ms_left");
    return (PlayerStatus){.seat = name_in(arena, item, "seat"),
                          .bot = name_in(arena, item, "bot"),
                          .stand_in = name_in(arena, item, "stand_in"),
                          .connected = cJSON_IsTrue(json_get(item, "connected")),
                          .to_move = cJSON_IsTrue(json_get(item, "to_move")),
                          .running = cJSON_IsTrue(json_get(item, "running")),
                          .ms_left =
                              left ? LESSER(GREATER(json_as_integer(left), 0), LONGEST_MS) : -1};
}

void client_take_players(Client *client, const cJSON *message) {
    Arena arena = {0};
    PlayerStatuses players = {0};
    EACH_JSON (item, json_get(message, "players")) {
        const PlayerStatus status = read_status(&arena, item);
        if (!status.seat)
            continue;
        if (status.stand_in && players.count < client->players.count &&
            !client->players.items[players.count].stand_in) {
            notices_add(&client->replica.match->notices, false,
                        TW_WORDS("%s ran out of time, so a bot moves"), status.seat);
            notices_tell_players(&client->replica.match->notices, NULL);
        }
        VEC_PUSH_IN(&arena, players, status);
    }
    arena_free(&client->players_arena);
    client->players_arena = arena;
    client->players = players;
    client->players_at = clock_ms();
}

Widgets client_list_players(const Client *client, Arena *arena) {
    const char *own = catalog_text(client->replica.match->state->catalog, client->replica.seat);
    const bool lost = client->lost_at > 0;
    const int64_t elapsed = (int64_t)((lost ? client->lost_at : clock_ms()) - client->players_at);
    Widgets lines = {0};
    EACH (each, client->players) {
        PlayerStatus status = *each;
        const bool is_own = client->plays && same(status.seat, own);
        if (status.running && status.ms_left > 0)
            status.ms_left = GREATER(status.ms_left - GREATER(elapsed, 0), 0);
        status.bot = status.bot ? TW_WORDS("bot") : NULL;
        status.connected &= !(is_own && lost);
        const bool hurried = status.running && status.ms_left >= 0 && status.ms_left <= HURRY_MS;
        ADD_WIDGET(arena, lines,
                   .text = arena_format(arena, is_own ? TW_WORDS("%s (you)") : "%s", status.seat),
                   .detail = player_status_text(&status, arena),
                   .value = player_seconds_left(&status),
                   .flags = (hurried ? TW_ALERT : 0U) | (status.to_move ? TW_ACTIVE : 0U) |
                            (status.connected || status.bot ? 0U : TW_FAINT));
    }
    return lines;
}
