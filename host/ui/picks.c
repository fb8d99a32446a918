/* Making a move by picking figures, such as cards. A move's picks are the item that grants it and
 * its first targets, as far as those are objects off the grid. They can be picked in any order, and
 * the move is given, or aimed further, once all are. The moves are those that `click` is bound to.
 */
#include "ui/player.h"

enum { MOST_PICKS = 1 + TW_MAX_TARGETS };

typedef struct MovePicks {
    tw_object objects[MOST_PICKS];
    size_t count;
} MovePicks;

static MovePicks picks_of(const World *world, const Use *use) {
    MovePicks picks = {{use->item}, use->item != 0};
    for (size_t i = 0;
         i < use->ability->target_count && use->ability->targets[i].type == TW_OBJECT &&
         world_attribute(world, use->targets[i].object, ATTR_AT) == NOWHERE;
         i++)
        picks.objects[picks.count++] = use->targets[i].object;
    return picks;
}

/* The legal moves that have all that is picked among their picks. */
static Moves fitting_moves(Player *player) {
    const World *world = player_world(player);
    const Objects *picked = &player->overlay.picks.picked;
    const Words alternatives = split(&player->scratch, player_binding(player, "click"), "|");
    Moves moves = {0};
    EACH (alternative, alternatives) {
        CLEANUP(vec_free) Moves legal = {0};
        Words words;
        const Ability *ability =
            ability_of_line(world->catalog, &player->scratch, *alternative, &words);
        if (ability && !words.count)
            session_legal_uses(player->session, ability, &legal);
        EACH (move, legal) {
            MovePicks own = picks_of(world, &move->use);
            bool fits = own.count;
            EACH (object, *picked)
                fits &= objects_have(&(const Objects){own.objects, own.count, 0}, *object);
            if (fits)
                VEC_PUSH_IN(&player->scratch, moves, *move);
        }
    }
    return moves;
}

void picks_offer(Player *player) {
    const World *world = player_world(player);
    Picks *picks = &player->overlay.picks;
    Moves moves = fitting_moves(player);
    if (!moves.count && picks->picked.count) {
        picks->picked.count = 0;
        moves = fitting_moves(player);
    }
    EACH (move, moves) {
        const MovePicks own = picks_of(world, &move->use);
        for (size_t i = 0; i < own.count; i++)
            if (!objects_have(&picks->picked, own.objects[i]) &&
                !objects_have(&picks->open, own.objects[i]))
                VEC_PUSH(picks->open, own.objects[i]);
    }
    if (!moves.count || player->overlay.prompt)
        return;
    Arena *arena = &player->aim_arena;
    const Use *first = &moves.items[0].use;
    const size_t count = picks_of(world, first).count;
    const char *what = first->ability == moves.items[moves.count - 1].use.ability
                           ? ability_title(arena, first->ability)
                           : TW_WORDS("Your move");
    if (count > 1)
        what =
            arena_format(arena, TW_WORDS("%s (%zu of %zu)"), what, picks->picked.count + 1, count);
    player->overlay.prompt = how_to_pick(player, what);
}

/* Of the moves that need no more picks, the one that has them in the order picked, or else the
 * first. */
static const Use *complete_use(const World *world, const Moves *moves, const Objects *picked) {
    const Use *found = NULL;
    EACH (move, *moves) {
        const MovePicks own = picks_of(world, &move->use);
        if (own.count == picked->count &&
            !memcmp(own.objects, picked->items, own.count * sizeof(tw_object)))
            return &move->use;
        found = found || own.count != picked->count ? found : &move->use;
    }
    return found;
}

static void aim_with_picks(Player *player, const Use *use) {
    const MovePicks own = picks_of(player_world(player), use);
    Words words = {0};
    if (use->item)
        VEC_PUSH_IN(&player->scratch, words, "with");
    for (size_t i = 0; i < own.count; i++)
        VEC_PUSH_IN(&player->scratch, words,
                    object_text(&player->scratch, player_world(player), own.objects[i]));
    player->overlay.picks.picked.count = 0;
    aim_begin(&player->aim, player->session, use->ability, words, &player->scratch);
    player_give_aimed(player);
}

/* The first ability of `click` that is aimed at just one object and could take this one. */
static const Ability *ability_for_pick(Player *player, tw_object object) {
    const Engine *seen = match_seen(player_match(player));
    const Abilities abilities = click_abilities(player->session, &player->scratch);
    EACH (each, abilities) {
        const Ability *ability = *each;
        if (ability->target_count == 1 && ability->targets[0].type == TW_OBJECT &&
            ability->targets[0].filter &&
            filter_matches(&seen->world, ability->targets[0].filter, object,
                           seat_first_actor(seen)))
            return ability;
    }
    return NULL;
}

/* The rules say best why not, so the move is given, to be refused. A server is not sent an id,
 * since a client's are its own. */
static void refuse_pick(Player *player, tw_object object) {
    const World *world = player_world(player);
    const Moves moves = fitting_moves(player);
    const Use *use = moves.count ? &moves.items[0].use : NULL;
    const bool like_a_legal_one = use && !use->item && use->ability->target_count == 1 &&
                                  world_attribute(world, object, ATTR_INSIDE) ==
                                      world_attribute(world, use->targets[0].object, ATTR_INSIDE);
    const Ability *ability = like_a_legal_one      ? use->ability
                             : player->wait_reason ? NULL
                                                   : ability_for_pick(player, object);
    if (ability && (!player->session->client || world_attribute(world, object, ATTR_NAME)))
        player_give(player,
                    arena_format(&player->scratch, "use %s %s", ability->decl.name,
                                 object_text(&player->scratch, world, object)),
                    false);
    else
        view_toast(&player->view,
                   player->wait_reason ? player->wait_reason
                                       : TW_WORDS("nothing can be done with that"),
                   true, true);
}

void picks_toggle(Player *player, tw_object object) {
    Picks *picks = &player->overlay.picks;
    player_stop_aiming(player);
    view_drop_brief_toasts(&player->view);
    if (objects_have(&picks->picked, object)) {
        VEC_KEEP(each, picks->picked, *each != object);
    } else if (!objects_have(&picks->open, object)) {
        refuse_pick(player, object);
    } else {
        VEC_PUSH(picks->picked, object);
        const Moves moves = fitting_moves(player);
        const Use *use = complete_use(player_world(player), &moves, &picks->picked);
        if (use)
            aim_with_picks(player, use);
    }
}

void picks_take_key(Player *player, const char *key) {
    Picks *picks = &player->overlay.picks;
    Objects row = {0};
    size_t at = SIZE_MAX;
    EACH (figure, player->view.panels.figures) {
        if (objects_have(&row, figure->object) || !(objects_have(&picks->open, figure->object) ||
                                                    objects_have(&picks->picked, figure->object)))
            continue;
        at = figure->object == picks->pointed ? row.count : at;
        VEC_PUSH_IN(&player->scratch, row, figure->object);
    }
    const bool confirms = key_confirms(key);
    const bool back = same(key, "left") || same(key, "up");
    if (!row.count || !(confirms || back || same(key, "right") || same(key, "down")))
        return;
    if (at == SIZE_MAX)
        picks->pointed = row.items[back ? row.count - 1 : 0];
    else if (confirms)
        picks_toggle(player, picks->pointed);
    else
        picks->pointed = row.items[(at + (back ? row.count - 1 : 1)) % row.count];
}
