/* What the seat to move may do, and doing it: the only way that a player changes the world. */
#ifndef HOST_TURN_SEAT_H
#define HOST_TURN_SEAT_H

#include "turn/ability.h"

/* The choice that holds the queue, or null. */
const ChoiceArgs *seat_choice(const Engine *engine);
tw_name seat_to_move(const Engine *engine);
/* Whose move it is that is given: in a sealed round, that of its actor's seat. */
tw_name seat_of_move(const Engine *engine, const Move *move);
/* Whether the seat may move now: it is the seat to move, or one that a sealed round waits for. */
bool seat_has_move(const Engine *engine, tw_name seat);
/* Whether a use that is given now is checked and kept for a sealed round, and not queued. */
bool seat_seals(const Engine *engine);
/* Appends the objects that the seat to move may act with. */
void seat_actors(const Engine *engine, Objects *actors);
tw_object seat_first_actor(const Engine *engine); /* or 0 */
/* Adds an actor's level to a word that is X,Y or begins KIND@X,Y. Any other stays as it is. */
const char *seat_on_level(const Engine *engine, tw_object actor, Arena *arena, const char *word);
/* Who is meant when a command names no actor: the first that has the ability, else the first. */
tw_object seat_default_actor(const Engine *engine, const Ability *ability, tw_object item);
/* Appends every legal move. Returns TW_FAILED if a plugin failed. */
tw_status seat_legal(Engine *engine, Moves *moves);
/* The same, but it fails if an ability that says it is TW_EXACT is not. */
tw_status seat_legal_checked(Engine *engine, Moves *moves);
/* The same for the uses of one ability, or with null of all, whether or not a choice waits. */
tw_status seat_legal_uses(Engine *engine, const Ability *only, Moves *moves);

/* Within a transaction: checks a move and puts it at the front of the queue. */
tw_status seat_submit(Engine *engine, const Move *move);
/* The same, and runs the queue. A use that refuses itself refuses the move. */
tw_status seat_play(Engine *engine, const Move *move);
/* The same for a move that seat_legal has given in this very position, which is spared the checks
 * that it has passed. It is for a search: the transaction must have no record. */
tw_status seat_play_listed(Engine *engine, const Move *move);
/* As the command that gives it. */
void move_print(Text *out, const Engine *engine, const Move *move);

/* Asks the turn order whether the actor can afford a use. */
tw_status seat_can_pay(Engine *engine, const Use *use);
/* After a use that its actor pays for: sees to it that the turn order learns what it cost. */
tw_status turn_charge(Engine *engine, const Use *use, tw_name chooser, int32_t cost);
/* Queues the turn order, for when nothing else waits. */
tw_status seat_queue_turn(Engine *engine, tw_object actor, int32_t cost);
tw_status seat_run_turn_order(Engine *engine, const Action *action);
void turn_give(Engine *engine, tw_name seat, tw_object actor);

size_t seat_place(const Catalog *catalog, tw_name seat); /* their count, if it is no seat */
/* Whether a seat is one of this match's, and not one that `[game] seat_count` leaves out. */
bool seat_is_in_match(const Catalog *catalog, tw_name seat);
/* For an ABI function that writes: the same, and if not the command has failed. */
bool seat_reach(Engine *engine, tw_name seat, const char *function);
/* Adds a seat to a list of them, which is in the order of the seats. */
tw_list seat_list_add(const Engine *engine, tw_list seats, tw_name seat);
bool seat_has_won(const Engine *engine, tw_name seat);
/* The winners' names, in the order of the seats. */
Words seat_winners(const Engine *engine, Arena *arena);

#endif
