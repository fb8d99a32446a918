/* Whose move it is, and all that a client needs to offer and aim its seat's abilities. */
#include "match/preview.h"
#include "match/seat_views.h"
#include "net/protocol.h"

typedef VEC(Use) Uses;

/* KIND@X,Y means the same in the next view, as an id may not. */
static void add_steady_word(Text *command, const World *world, Arena *arena, const char *word) {
    Reading reading = {world->catalog->pool, world, arena, NULL};
    tw_object object = 0;
    tw_object found = 0;
    if (strchr(word, '#') && object_parse(&reading, word, &object)) {
        tw_cell cell = world_where(world, object);
        const char *steady = arena_format(
            arena, cell.level || world->levels.count > 1 ? "%.*s@%d,%d,%d" : "%.*s@%d,%d",
            (int)strcspn(word, "#"), word, cell.x, cell.y, cell.level);
        word = object_parse(&reading, steady, &found) && found == object ? steady : word;
    }
    text_format(command, "%s%s", command->count ? " " : "", word);
}

static void write_legal(Text *out, const Engine *view, const Moves *moves) {
    Text text = {0};
    text_add(out, ",\"legal\":[");
    EACH (move, *moves) {
        Arena arena = {0};
        move_print(&text, view, move);
        const Words words = split(&arena, text_string(&text), " ");
        text_cut(&text, 0);
        EACH (word, words)
            add_steady_word(&text, &view->world, &arena, *word);
        text_add(out, move == moves->items ? "" : ",");
        text_json(out, text_string(&text));
        text_cut(&text, 0);
        arena_free(&arena);
    }
    text_add(out, "]");
    VEC_FREE(text);
}

static bool note_held(Engine *view, const Use *use, void *data) {
    (void)view;
    Uses *held = data;
    EACH (each, *held)
        if (each->ability == use->ability)
            return true;
    VEC_PUSH(*held, *use);
    return true;
}

/* Returns whether there are any. */
static bool write_uses(Text *out, const Catalog *catalog, const Ability *ability,
                       const Moves *moves) {
    bool any = false;
    text_add(out, ",\"uses\":[");
    EACH (move, *moves) {
        if (move->use.ability != ability)
            continue;
        text_format(out, "%s[%td,", any ? "," : "", move - moves->items);
        encode_value(out, catalog, TW_OBJECT, move->use.actor);
        text_add(out, ",");
        encode_value(out, catalog, TW_OBJECT, move->use.item);
        for (size_t i = 0; i < ability->target_count; i++) {
            tw_type type = ability->targets[i].type;
            text_add(out, ",");
            encode_value(out, catalog, type, target_value(type, &move->use.targets[i]));
        }
        text_add(out, "]");
        any = true;
    }
    text_add(out, "]");
    return any;
}

static void write_ability(Text *out, Engine *view, const Use *use, const Moves *moves) {
    const Ability *ability = use->ability;
    Arena arena = {0};
    Text reason = {0};
    text_add(out, "{");
    text_json_member(out, "name", ability->decl.name);
    text_json_member(out, "title", ability_title(&arena, ability));
    if (ability->about)
        text_json_member(out, "about", ability->about);
    text_format(out, ",\"listed\":%s,\"targets\":[", ability->unlisted ? "false" : "true");
    for (size_t i = 0; i < ability->target_count; i++)
        text_format(out, "%s\"%s\"", i ? "," : "", type_name(ability->targets[i].type));
    text_add(out, "]");
    if (!write_uses(out, view->world.catalog, ability, moves)) {
        view->failed = false;
        preview_explain(view, *use, &reason);
        text_json_member(out, "reason", view->failed ? "a rule failed" : text_string(&reason));
    }
    text_add(out, "}");
    view->failed = false;
    VEC_FREE(reason);
    arena_free(&arena);
}

static void write_abilities(Text *out, Engine *view, const Moves *moves) {
    Objects actors = {0};
    Uses held = {0};
    seat_actors(view, &actors);
    EACH (actor, actors)
        ability_each_held(view, *actor, note_held, &held);
    text_add(out, ",\"abilities\":[");
    EACH (use, held) {
        text_add(out, use == held.items ? "" : ",");
        write_ability(out, view, use, moves);
    }
    text_add(out, "]");
    VEC_FREE(actors);
    VEC_FREE(held);
}

static void find_moves(Match *match, SeatView *seat_view, Moves *moves) {
    Engine *view = &seat_view->view;
    if (seat_legal(view, moves) != TW_OK)
        notices_add(&match->notices, true, "%s", text_string(&view->reason));
    view->failed = false;
    size_t kept = 0;
    for (size_t i = 0; i < moves->count; i++)
        if (preview_is_real(seat_view, &moves->items[i]))
            moves->items[kept++] = moves->items[i];
    moves->count = kept;
}

void encode_turn(Text *out, Match *match, Guest guest) {
    Engine *view = match_view(match, guest.seat, NULL);
    const Catalog *catalog = view->world.catalog;
    const ChoiceArgs *choice = seat_choice(view);
    bool over = engine_turn(view)->over && !choice;
    bool its_move = guest.plays && !over && seat_to_move(view) == guest.seat;
    Moves moves = {0};
    text_add(out, ",\"seat\":");
    encode_name(out, catalog, over ? 0 : seat_to_move(view));
    text_format(out, ",\"over\":%s,\"winner\":", over ? "true" : "false");
    encode_name(out, catalog, engine_turn(view)->winner);
    if (its_move && choice)
        text_json_member(out, "prompt", catalog_text(catalog, choice->prompt));
    if (its_move)
        find_moves(match, match_seat_view(match, &guest), &moves);
    write_legal(out, view, &moves);
    if (its_move && !choice)
        write_abilities(out, view, &moves);
    VEC_FREE(moves);
}
