/* Turn orders, seats, scores and the end of the game; and samplers, which guess for bots. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "members.h"
#include "text.h"
#include "values.h"

typedef struct TurnOrder {
    Script *script;
    int next, allows, charge;
} TurnOrder;

static int call_with_turn(lua_State *L) {
    const tw_turn *turn = call_of(L)->given;
    push_object(L, turn->actor);
    lua_pushinteger(L, turn->cost);
    return call_callback(L);
}

static tw_status run(tw_ctx *tw, const tw_turn *turn, CallSort sort, int function) {
    const TurnOrder *order = turn->user;
    return call_run(&(Call){.tw = tw, .script = order->script, .sort = sort, .given = turn},
                    function, call_with_turn);
}

static tw_status on_next(tw_ctx *tw, const tw_turn *turn) {
    return run(tw, turn, CALL_RULE, ((const TurnOrder *)turn->user)->next);
}

static tw_status on_allows(tw_ctx *tw, const tw_turn *turn) {
    return run(tw, turn, CALL_CHECK, ((const TurnOrder *)turn->user)->allows);
}

static tw_status on_charge(tw_ctx *tw, const tw_turn *turn) {
    return run(tw, turn, CALL_RULE, ((const TurnOrder *)turn->user)->charge);
}

static int declare_turn_order(lua_State *L) {
    const char *name = check_declaration(L, "TurnOrder");
    TurnOrder *order = tw_keep(host_of(L), sizeof *order);
    order->script = script_of(L);
    order->next = callback_member(L, 2, "next");
    order->allows = callback_member(L, 2, "allows");
    order->charge = callback_member(L, 2, "charge");
    TW_TURN_ORDER(host_of(L), .name = name, .flags = flag_member(L, 2, "replaces", TW_REPLACES),
                  .user = order, .next = order->next ? on_next : NULL,
                  .allows = order->allows ? on_allows : NULL,
                  .charge = order->charge ? on_charge : NULL);
    if (value_member(L, 2, "sealed", TW_BOOL))
        tw_allow_sealed_moves(host_of(L));
    return 0;
}

static int seats(lua_State *L) {
    lua_newtable(L);
    for (uint32_t i = 0; tw_seat(host_of(L), i); i++) {
        charge(L, 1);
        push_name(L, tw_seat(host_of(L), i));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int give_turn(lua_State *L) {
    const tw_name seat = check_name(L, 1, "the seat");
    tw_give_turn(host_of(L), seat, to_object(L, 2, "the actor"));
    return 0;
}

static int queue_turn_order(lua_State *L) {
    tw_queue_turn_order(host_of(L));
    return 0;
}

static int set_score(lua_State *L) {
    const tw_name seat = check_name(L, 1, "the seat");
    tw_set_score(host_of(L), seat, to_integer(L, 2, "a score", INT64_MIN, INT64_MAX));
    return 0;
}

static int end_game(lua_State *L) {
    tw_end_game(host_of(L), to_name(L, 1, "the winner"));
    return 0;
}

static int give_sealed_turn(lua_State *L) {
    tw_give_sealed_turn(host_of(L), check_name(L, 1, "the seat"));
    return 0;
}

static int share_win(lua_State *L) {
    tw_share_win(host_of(L), check_name(L, 1, "the seat"));
    return 0;
}

static int has_won(lua_State *L) {
    lua_pushboolean(L, tw_has_won(host_of(L), check_name(L, 1, "the seat")));
    return 1;
}

static int call_sampler(lua_State *L) {
    push_name(L, ((const tw_sampling *)call_of(L)->given)->seat);
    return call_callback(L);
}

static tw_status on_fill(tw_ctx *tw, const tw_sampling *sampling) {
    const Callback *fill = sampling->user;
    return call_run(&(Call){.tw = tw, .script = fill->script, .given = sampling}, fill->function,
                    call_sampler);
}

static int declare_sampler(lua_State *L) {
    const char *name = check_declaration(L, "Sampler");
    Callback *fill = keep_only_callback(L, "fill");
    TW_SAMPLER(host_of(L), .name = name, .flags = flag_member(L, 2, "replaces", TW_REPLACES),
               .fill = on_fill, .user = fill);
    return 0;
}

static const Binding rows[] = {
    {"tw.turn_order", "fun(name: string, description: TurnOrder)",
     "Declares a turn order, which `[game] turns` can choose.", declare_turn_order, WHEN_LOADING},
    {"tw.seats", "fun(): string[]", "The seats. The one to move is `tw.game.turn.seat`.", seats,
     WHEN_READING},
    {"tw.give_turn", "fun(seat: string, actor: Object?)",
     "Says which seat moves next, and with which object if not with any of its own.", give_turn,
     WHEN_WRITING},
    {"tw.give_sealed_turn", "fun(seat: string)",
     "Adds a seat to a round in which several move at once, unseen. The turn order must be "
     "`sealed`.",
     give_sealed_turn, WHEN_WRITING},
    {"tw.queue_turn_order", "fun()", "Has the turn order run again when the queue is next empty.",
     queue_turn_order, WHEN_WRITING},
    {"tw.set_score", "fun(seat: string, score: integer)", "Sets a seat's score.", set_score,
     WHEN_WRITING},
    {"tw.end_game", "fun(winner: string?)", "Ends the game. What is queued still runs.", end_game,
     WHEN_WRITING},
    {"tw.share_win", "fun(seat: string)",
     "Ends the game, and makes a seat a winner beside any others.", share_win, WHEN_WRITING},
    {"tw.has_won", "fun(seat: string): boolean",
     "Whether the game is over, and the seat has won it.", has_won, WHEN_READING},
    {"tw.sampler", "fun(name: string, description: Sampler)",
     "Declares a guess at what a seat cannot see, so that a bot can search a whole world.",
     declare_sampler, WHEN_LOADING},
    {"TurnOrder", NULL, "What says who moves next."},
    {"TurnOrder.next", "fun(actor: Object?, cost: integer)",
     "Runs when the queue has emptied: at the start, and after a seat's use that costs something."},
    {"TurnOrder.allows", "(fun(actor: Object, cost: integer): any, string?)?",
     "Refuses a seat's use that the actor cannot pay for. It may only read."},
    {"TurnOrder.charge", "(fun(actor: Object, cost: integer))?",
     "Runs after a use that no seat gave, such as a monster's."},
    {"TurnOrder.sealed", "boolean?", "The game has sealed moves."},
    {"TurnOrder.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {"Sampler", NULL, "What fills a seat's view before each iteration of a bot."},
    {"Sampler.fill", "fun(seat: string)",
     "Adds one random sample of the hidden objects and parts."},
    {"Sampler.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {NULL}};

const Topic turn_topic = {"Turns", rows, NULL};
