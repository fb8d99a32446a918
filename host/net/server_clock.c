/* What the server does about time: when the clock starts, who moves for a seat that has run out,
 * and when that seat loses. */
#include "net/server.h"

static bool all_have_joined(const Server *server) {
    EACH (updates, server->seats)
        if (!server_has_bot(server, updates->seat) && !server_has_player(server, updates->seat))
            return false;
    return true;
}

void server_follow_move(Server *server, tw_name mover) {
    server->clock.started |= server->clock.turn_ms && !server_has_bot(server, mover);
    turn_clock_follow_move(&server->clock, server->match, mover);
}

static void lose_on_time(Server *server, NameList *late) {
    Report report = {0};
    if (command_time_out(server->match, late, &report))
        server->tracker->progress++;
    else
        EACH (seat, *late)
            turn_clock_renew(&server->clock, *seat);
    server_note_failure(server, &report);
    server_publish(server);
}

void server_enforce_clock(Server *server) {
    CLEANUP(report_free) Report report = {0};
    CLEANUP(vec_free) NameList late = {0};
    server->clock.started |= server->clock.turn_ms && all_have_joined(server);
    EACH (updates, server->seats)
        if (server_is_late(server, updates->seat))
            VEC_PUSH(late, updates->seat);
    server->thinker->late = late.count && server->thinker->stand_in ? late.items[0] : 0;
    if (late.count && !server->thinker->stand_in)
        lose_on_time(server, &late);
    const bool kept = turn_clock_keep(&server->clock, server->match, &report);
    if (!kept && !server->told_of_clock_file)
        server_note_failure(server, &report);
    server->told_of_clock_file |= !kept;
}

/* A stand-in's move counts among its seat's own, so that a command which the player has sent
 * meanwhile is stale. A player who is there gets new time for the rest of the turn. */
void server_let_bots_think(Server *server, double ms) {
    const tw_name seat = bot_seat_to_move(server->thinker, server->match);
    const bool stands_in = seat && seat == server->thinker->late;
    if (bots_take_turn(server->thinker, server->game, server->tracker, ms) == BOT_MOVED) {
        server_follow_move(server, seat);
        if (stands_in && server_has_player(server, seat) &&
            seat_has_move(match_engine(server->match), seat))
            turn_clock_renew(&server->clock, seat);
        server->asker = stands_in ? seat : 0;
    }
    server_publish(server);
    server->asker = 0;
    server_go_on(server);
}
