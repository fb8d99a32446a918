/* Whose move it is, and all that a client needs to offer, aim and preview its seat's abilities. */
#include "commands/command.h"
#include "match/preview.h"
#include "match/seat_views.h"
#include "net/protocol.h"
#include "turn/refusal.h"
#include "view/board.h"

typedef VEC(Use) Uses;

/* Rewrites KIND#N as KIND@X,Y where that finds the same object, since ids last only as long as one
 * seat view, and a client may send the command to the next. */
static const char *without_id(const World *world, Arena *arena, const char *word) {
    Reading reading = {world->catalog->pool, world, .arena = arena};
    tw_object object = 0;
    tw_object found = 0;
    if (!strchr(word, '#') || !object_parse(&reading, word, &object))
        return word;
    tw_cell cell = world_where(world, object);
    const char *by_cell =
        arena_format(arena, cell.level || world->levels.count > 1 ? "%.*s@%d,%d,%d" : "%.*s@%d,%d",
                     (int)strcspn(word, "#"), word, cell.x, cell.y, cell.level);
    return object_parse(&reading, by_cell, &found) && found == object ? by_cell : word;
}

static void write_command(Text *out, const Engine *engine, const Move *move, Arena *arena) {
    Text text = {0};
    move_print(&text, engine, move);
    const Words words = split(arena, arena_take_text(arena, &text), " ");
    EACH (word, words)
        text_format(&text, "%s%s", text.count ? " " : "", without_id(&engine->world, arena, *word));
    json_string(out, NULL, arena_take_text(arena, &text));
}

static bool note_held(Engine *engine, const Use *use, void *data) {
    (void)engine;
    Uses *held = data;
    EACH (each, *held)
        if (each->ability == use->ability)
            return true;
    VEC_PUSH(*held, *use);
    return true;
}

/* Returns whether there are any. */
static bool write_uses(Text *out, const World *world, const Ability *ability, const Moves *moves) {
    bool any = false;
    json_array(out, "uses");
    EACH (move, *moves) {
        if (move->use.ability != ability)
            continue;
        json_array(out, NULL);
        json_integer(out, NULL, move - moves->items);
        encode_value(out, NULL, world, TW_OBJECT, move->use.actor);
        encode_value(out, NULL, world, TW_OBJECT, move->use.item);
        for (size_t i = 0; i < ability->target_count; i++) {
            tw_type type = ability->targets[i].type;
            encode_value(out, NULL, world, type, target_value(type, &move->use.targets[i]));
        }
        json_array_end(out);
        any = true;
    }
    json_array_end(out);
    return any;
}

static void write_reason(Text *out, Engine *engine, const Use *use, Arena *arena) {
    engine->failed = false;
    const char *reason = refusal_of_ability(engine, arena, *use);
    json_string(out, "reason", engine->failed ? "a rule failed" : reason);
    engine->failed = false;
}

/* The actors that have the ability and no use of it. */
static void write_unable(Text *out, Engine *engine, const Ability *ability, const Moves *moves,
                         Arena *arena) {
    CLEANUP(vec_free) Objects actors = {0};
    seat_actors(engine, &actors);
    json_array(out, "unable");
    EACH (actor, actors) {
        Use use = {.ability = ability, .actor = *actor};
        bool unable = ability_is_held(engine, &use);
        for (size_t i = 0; unable && i < moves->count; i++)
            unable = moves->items[i].use.ability != ability || moves->items[i].use.actor != *actor;
        if (!unable)
            continue;
        json_object(out, NULL);
        encode_value(out, "actor", &engine->world, TW_OBJECT, *actor);
        write_reason(out, engine, &use, arena);
        json_object_end(out);
    }
    json_array_end(out);
}

static void write_ability(Text *out, Engine *engine, const Use *use, const Moves *moves,
                          Arena *arena) {
    const Ability *ability = use->ability;
    json_object(out, NULL);
    json_string(out, "name", ability->decl.name);
    json_string(out, "title", ability_title(arena, ability));
    if (ability->about)
        json_string(out, "about", ability->about);
    json_bool(out, "listed", !ability->unlisted);
    json_array(out, "targets");
    for (size_t i = 0; i < ability->target_count; i++)
        json_string(out, NULL, type_name(ability->targets[i].type));
    json_array_end(out);
    if (!write_uses(out, &engine->world, ability, moves))
        write_reason(out, engine, use, arena);
    if (catalog_content(engine->world.catalog)->view.select)
        write_unable(out, engine, ability, moves, arena);
    json_object_end(out);
}

static void write_abilities(Text *out, Engine *engine, const Moves *moves, Arena *arena) {
    CLEANUP(vec_free) Objects actors = {0};
    CLEANUP(vec_free) Uses held = {0};
    seat_actors(engine, &actors);
    EACH (actor, actors)
        ability_each_held(engine, *actor, note_held, &held);
    json_array(out, "abilities");
    EACH (use, held)
        write_ability(out, engine, use, moves, arena);
    json_array_end(out);
}

static void find_moves(Match *match, SeatView *seat_view, Moves *moves) {
    Engine *engine = &seat_view->engine;
    if (seat_legal(engine, moves) != TW_OK)
        notices_add(&match->notices, true, "%s", text_string(&engine->reason));
    engine->failed = false;
    VEC_KEEP(move, *moves, preview_is_real(seat_view, move));
}

void encode_turn(Text *out, Match *match, Guest guest) {
    Engine *engine = &match_seat_view_of(match, guest.seat)->engine;
    const World *world = &engine->world;
    const ChoiceArgs *choice = seat_choice(engine);
    bool over = engine_turn(engine)->over && !choice;
    bool its_move = guest.plays && !over && seat_to_move(engine) == guest.seat;
    CLEANUP(vec_free) Moves moves = {0};
    CLEANUP(arena_free) Arena arena = {0};
    encode_value(out, "seat", world, TW_NAME, over ? 0 : seat_to_move(engine));
    json_bool(out, "over", over);
    encode_value(out, "winner", world, TW_NAME, engine_turn(engine)->winner);
    winners_write(out, engine);
    if (its_move && choice)
        json_string(out, "prompt", catalog_text(world->catalog, choice->prompt));
    if (its_move)
        find_moves(match, match_seat_view(match, &guest), &moves);
    json_array(out, "legal");
    EACH (move, moves)
        write_command(out, engine, move, &arena);
    json_array_end(out);
    if (its_move && !choice)
        write_abilities(out, engine, &moves, &arena);
}

void encode_preview(Text *out, Match *match, const Guest *guest, const char *command) {
    CLEANUP(arena_free) Arena arena = {0};
    Widgets marks = {0};
    Text said = {0};
    Move seen;
    Move real;
    if (command_read_move(match, guest, command, &seen) && seen.use.ability &&
        preview_admit(match, match_seat_view(match, guest), &seen, &real, NULL) == TW_OK)
        preview_use(match, guest, seen.use, &arena, &marks, &said);
    const World *world = &match_seen_by(match, guest)->world;
    message_begin(out, "foresight");
    json_string(out, "text", arena_take_text(&arena, &said));
    json_array(out, "marks");
    EACH (mark, marks) {
        json_object(out, NULL);
        encode_value(out, "at", world, TW_CELL, tw_from_cell(mark->cell));
        json_string(out, "text", mark->text ? mark->text : "");
        encode_value(out, "visual", world, TW_NAME, mark->visual);
        json_bool(out, "bad", mark->flags & TW_ALERT || mark->colour == LOSS_COLOUR);
        if (mark->flags & TW_FAINT && !mark->visual)
            json_bool(out, "path", true);
        json_object_end(out);
    }
    json_array_end(out);
    message_end(out);
}
