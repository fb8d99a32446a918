/* What the player is offered: a button for each ability or option, and the keys. */
#include "turn/cue.h"
#include "ui/player.h"

const char *digit_key(Arena *arena, size_t index) {
    return index < 10 ? arena_format(arena, "%zu", (index + 1) % 10) : NULL;
}

/* The key that [keys] binds to just this command, or else a free digit. An ability keeps its digit
 * while others come and go, for as long as there are enough. */
static const char *key_for(Player *player, const char *command, tw_name ability) {
    Arena *arena = &player->offers_arena;
    EACH (binding, catalog_content(player_catalog(player))->keys)
        if (same(binding->command, command) && !key_is_mouse(binding->key))
            return arena_string(arena, binding->key);
    size_t best = COUNT_OF(player->digits);
    int best_claim = 0;
    for (size_t digit = 0; digit < COUNT_OF(player->digits); digit++) {
        const char *key = digit_key(arena, digit);
        bool taken = session_binding(player->session, key);
        EACH (offer, player->overlay.offers)
            taken |= offer->key && same(offer->key, key);
        int claim = taken                              ? 0
                    : player->digits[digit] == ability ? 3
                    : player->digits[digit]            ? 1
                                                       : 2;
        best = claim > best_claim ? digit : best;
        best_claim = GREATER(claim, best_claim);
    }
    if (best_claim)
        player->digits[best] = ability;
    return digit_key(arena, best);
}

/* Such as `move`, which the arrows give with its target. */
static bool has_keys_of_its_own(Player *player, const Ability *ability) {
    const char *start = arena_format(&player->offers_arena, "use %s ", ability->decl.name);
    EACH (binding, catalog_content(player_catalog(player))->keys)
        if (after_prefix(binding->command, start) && direction_named(binding->key))
            return true;
    return false;
}

static tw_widget *offer_for(Player *player, const Use *use) {
    Arena *arena = &player->offers_arena;
    Widgets *offers = &player->overlay.offers;
    const Ability *ability = use->ability;
    EACH (offer, *offers)
        if (offer->ability == ability->decl.id)
            return offer;
    const Visual *icon = visual_of_ability(player_catalog(player), ability->decl.id);
    const char *command = arena_format(arena, "use %s", ability->decl.name);
    const tw_widget offer = {.sort = TW_BUTTON,
                             .text = ability_title(arena, ability),
                             .hint = arena_string(arena, ability->about),
                             .command = command,
                             .key = key_for(player, command, ability->decl.id),
                             .flags = TW_FAINT,
                             .visual = icon ? icon->decl.id : 0,
                             .ability = ability->decl.id};
    VEC_PUSH_IN(arena, *offers, offer);
    return &offers->items[offers->count - 1];
}

/* One button serves all the seat's objects that have the ability, and each item that grants it. */
static bool add_offer(Engine *engine, const Use *use, void *data) {
    Player *player = data;
    if (use->ability->unlisted || has_keys_of_its_own(player, use->ability))
        return true;
    tw_widget *offer = offer_for(player, use);
    if (!(offer->flags & TW_FAINT))
        return true;
    engine->failed = false;
    if (player->wary || (!engine_turn(engine)->over && seat_can_pay(engine, use) == TW_OK &&
                         ability_has_legal(engine, use))) {
        offer->flags = 0;
        offer->detail = NULL;
    } else {
        Text reason = {0};
        preview_explain(engine, *use, &reason);
        offer->detail = arena_string(&player->offers_arena, text_string(&reason));
        VEC_FREE(reason);
    }
    return true;
}

static void add_servers_offers(Player *player, const Client *client) {
    Arena *arena = &player->offers_arena;
    player->thinking = remote_status(client, arena);
    EACH (offered, client->replica.offered) {
        if (offered->ability->unlisted || has_keys_of_its_own(player, offered->ability))
            continue;
        tw_widget *offer = offer_for(player, &(const Use){.ability = offered->ability});
        offer->flags = offered->moves.count && !player->thinking ? 0 : TW_FAINT;
        offer->detail = offered->moves.count ? NULL : arena_string(arena, offered->reason);
    }
}

static void add_options(Player *player, const ChoiceArgs *choice) {
    const Catalog *catalog = player_catalog(player);
    Arena *arena = &player->offers_arena;
    VEC_PUSH_IN(arena, player->overlay.options,
                (tw_widget){.text = catalog_text(catalog, choice->prompt), .colour = ACCENT});
    for (uint32_t i = 0; i < choice->options.count; i++) {
        const char *option =
            catalog_text(catalog, (tw_name)list_items(catalog->pool, choice->options)[i]);
        VEC_PUSH_IN(arena, player->overlay.options,
                    (tw_widget){.sort = TW_BUTTON,
                                .text = option,
                                .key = digit_key(arena, i),
                                .command = arena_format(arena, "choose %s", option)});
    }
}

static void add_keys(Player *player) {
    Arena *arena = &player->offers_arena;
    const Client *client = player->session->client;
    bool watching = client && !client->plays;
    EACH (binding, catalog_content(player_catalog(player))->keys)
        if (binding->title && !(watching && command_is_logged(binding->command)) &&
            !command_is_barred(player_match(player), binding->command))
            VEC_PUSH_IN(arena, player->overlay.keys,
                        (tw_widget){.text = arena_string(arena, binding->title),
                                    .key = arena_string(arena, binding->key),
                                    .command = arena_string(arena, binding->command)});
}

static bool add_unchecked_offer(Engine *engine, const Use *use, void *player) {
    (void)engine;
    if (!use->ability->unlisted && !has_keys_of_its_own(player, use->ability))
        offer_for(player, use);
    return true;
}

/* For a player who has yet to move, so that the board does not shift when the turn comes. */
static void add_waiting_seats_offers(Player *player) {
    Engine *engine = match_seen(player_match(player));
    const World *world = &engine->world;
    for (tw_name seat = 1; seat < world->groups[ATTR_SEAT].count; seat++)
        if (seat != seat_to_move(engine))
            EACH_SLOT (slot, &world->groups[ATTR_SEAT].items[seat])
                ability_each_held(engine, handle_at(world, slot), add_unchecked_offer, player);
}

/* The player's buttons stay where they are, but faint. */
static bool wait_for_bot(Player *player) {
    Arena *arena = &player->offers_arena;
    Overlay *overlay = &player->overlay;
    if (!overlay->offers.count) {
        arena_free(arena);
        overlay->offers = overlay->options = overlay->keys = (Widgets){0};
        add_keys(player);
    }
    const char *bot = bots_mover_label(&player->session->thinker, player->session->match, arena);
    player->thinking = bot ? arena_format(arena, "%s is thinking", bot) : NULL;
    if (!bot)
        return false;
    if (!overlay->offers.count)
        add_waiting_seats_offers(player);
    overlay->options = (Widgets){0};
    overlay->under_way = session_under_way(player->session);
    EACH (offer, overlay->offers) {
        offer->flags = TW_FAINT;
        offer->detail = player->thinking;
    }
    return true;
}

void offers_make(Player *player) {
    Match *match = player_match(player);
    Engine *engine = match_seen(match);
    Overlay *overlay = &player->overlay;
    if (match->running) {
        player->thinking = NULL;
        overlay->options = (Widgets){0};
        return;
    }
    if (wait_for_bot(player))
        return;
    arena_free(&player->offers_arena);
    overlay->offers = overlay->options = overlay->keys = (Widgets){0};
    overlay->under_way = session_under_way(player->session);
    add_keys(player);
    if (seat_choice(engine))
        add_options(player, seat_choice(engine));
    Objects actors = {0};
    if (player->session->client)
        add_servers_offers(player, player->session->client);
    else
        seat_actors(engine, &actors);
    EACH (actor, actors)
        ability_each_held(engine, *actor, add_offer, player);
    VEC_FREE(actors);
    engine->failed = false;
    EACH (offer, overlay->offers)
        offer->key = overlay->options.count ? NULL : offer->key;
}
