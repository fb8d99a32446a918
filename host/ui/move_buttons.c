/* The buttons for the abilities and options that the player has now, and their keys. */
#include "ui/player.h"

static bool gives(Arena *arena, const Binding *binding, const char *command) {
    const Words alternatives = key_commands(arena, binding->key, binding->command);
    return words_have(&alternatives, command);
}

/* The key that [keys] binds to just this command, or else a free digit. An ability keeps its digit
 * while others come and go, for as long as there are enough digits. */
static const char *key_for(Player *player, const char *command, tw_name ability) {
    Arena *arena = &player->offers_arena;
    if (player_uses_touch(player))
        return NULL;
    EACH (binding, player_content(player)->keys)
        if (!key_is_mouse(binding->key) && gives(arena, binding, command) &&
            key_in_use(player, binding))
            return key_in_use(player, binding);
    size_t best = COUNT_OF(player->digits);
    int best_claim = 0;
    for (size_t digit = 0; digit < COUNT_OF(player->digits); digit++) {
        const char *key = digit_key(arena, digit);
        bool taken = player_binding(player, key);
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

/* One that the game's arrow keys give with its target, as they do `move`, has none. */
bool ability_has_button(const Player *player, const Ability *ability) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *start = arena_format(&arena, "use %s ", ability->decl.name);
    EACH (binding, player_content(player)->default_keys)
        if (after_prefix(binding->command, start) && compass_named(binding->key))
            return false;
    return !ability->unlisted;
}

/* Whether a player who has only touch would have no way to it, as to a `wait` on the space bar. */
static bool needs_keyboard(Player *player, const Ability *ability) {
    const char *command = arena_format(&player->offers_arena, "use %s", ability->decl.name);
    return player_uses_touch(player) && !ability->target_count &&
           (key_bound_to(player, command, false) || key_bound_to(player, command, true));
}

/* With no unit selected, the bar has the buttons of just one, which is the first that can act. So
 * it is no longer than it is with a selection, and what ends it stays in its place. */
static bool is_only_for_other_units(const Player *player, const Ability *ability) {
    const Selection *selection = &player->selection;
    if (selection->unit || !selection->units.count ||
        name_list_has(&player_content(player)->view.any_actor, ability->decl.id))
        return false;
    const tw_object next = selection_next(selection, false);
    if (session_has_ability(player->session, next ? next : selection->units.items[0], ability))
        return false;
    EACH (unit, selection->units)
        if (session_has_ability(player->session, *unit, ability))
            return true;
    return false;
}

/* The ability's button, which is added if it is new; null if the ability is to have none. */
static tw_widget *offer_for(Player *player, const Ability *ability) {
    Arena *arena = &player->offers_arena;
    Widgets *offers = &player->overlay.offers;
    if (!ability_has_button(player, ability) && !needs_keyboard(player, ability))
        return NULL;
    EACH (offer, *offers)
        if (offer->ability == ability->decl.id)
            return offer;
    if (is_only_for_other_units(player, ability))
        return NULL;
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

const char *refusal_to_show(Player *player, const char *refusal) {
    if (!match_seen(player_match(player))->failed)
        return refusal;
    notices_add_once(&player->view.canvas.screen->problems, &player->view.told, refusal);
    return player_content(player)->debug ? refusal : FAULT_WORDS;
}

/* One button serves all the seat's objects that have the ability, and each item that grants it. */
static bool add_offer(Engine *engine, const Use *use, void *data) {
    Player *player = data;
    tw_widget *offer = offer_for(player, use->ability);
    if (!offer || !(offer->flags & TW_FAINT))
        return true;
    engine->failed = false;
    if (player->skips_checks || (!engine_turn(engine)->over && seat_can_pay(engine, use) == TW_OK &&
                                 ability_has_legal(engine, use))) {
        offer->flags = 0;
        offer->detail = NULL;
    } else {
        offer->detail =
            refusal_to_show(player, refusal_of_ability(engine, &player->offers_arena, *use));
    }
    return true;
}

/* Why a client cannot move just now, or null. */
static const char *remote_status(const Client *client, Arena *arena) {
    const Catalog *catalog = client->replica.match->state->catalog;
    const char *seat = catalog_text(catalog, client->replica.seat);
    const char *mover = catalog_text(catalog, client->mover);
    if (client->ending.count)
        return TW_WORDS("The connection has ended");
    if (client->lost_at > 0)
        return TW_WORDS("The connection is lost; trying again");
    if (!client->plays)
        return *mover ? arena_format(arena, TW_WORDS("Watching %s; to move: %s"), seat, mover)
                      : arena_format(arena, TW_WORDS("Watching %s"), seat);
    return !*mover || client->mover == client->replica.seat
               ? NULL
               : arena_format(arena, TW_WORDS("You are %s; waiting for %s"), seat, mover);
}

static void add_servers_offers(Player *player, const Client *client) {
    Arena *arena = &player->offers_arena;
    player->wait_reason = remote_status(client, arena);
    const tw_object unit = player->selection.unit;
    EACH (offered, client->replica.offered) {
        const bool names_actors = offered->moves.count || offered->unable.count;
        if (unit && names_actors && !session_has_ability(player->session, unit, offered->ability))
            continue;
        tw_widget *offer = offer_for(player, offered->ability);
        if (!offer)
            continue;
        const bool usable = unit ? offered_to(offered, unit) : offered->moves.count > 0;
        offer->flags = usable && !player->wait_reason ? 0 : TW_FAINT;
        offer->detail =
            usable ? NULL : session_refusal(player->session, unit, offered->ability, arena);
    }
}

static void add_options(Player *player, const ChoiceArgs *choice) {
    const Catalog *catalog = player_catalog(player);
    Arena *arena = &player->offers_arena;
    ADD_WIDGET(arena, player->overlay.options, .text = catalog_text(catalog, choice->prompt),
               .colour = player_content(player)->theme.accent);
    for (uint32_t i = 0; i < choice->options.count; i++) {
        const char *option =
            catalog_text(catalog, (tw_name)list_items(catalog->pool, choice->options)[i]);
        ADD_WIDGET(arena, player->overlay.options, .sort = TW_BUTTON, .text = option,
                   .key = digit_key(arena, i), .command = arena_format(arena, "choose %s", option));
    }
}

/* Drops the buttons, and lists the keys anew. */
static void reset_offers(Player *player) {
    arena_free(&player->offers_arena);
    player->overlay.offers = player->overlay.options = player->overlay.keys = (Widgets){0};
    key_list_make(player);
}

static bool add_unchecked_offer(Engine *engine, const Use *use, void *player) {
    (void)engine;
    offer_for(player, use->ability);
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

/* If only bots are to move, fades the player's buttons where they are, and returns true. */
static bool wait_for_bot(Player *player) {
    Arena *arena = &player->offers_arena;
    Overlay *overlay = &player->overlay;
    if (!overlay->offers.count)
        reset_offers(player);
    const Thinker *thinker = &player->session->thinker;
    Match *match = player_match(player);
    const tw_name own = bots_local_seat_to_move(thinker, match);
    const bool has_move = own && own == seat_to_move(match_seen(match));
    const char *bot = has_move ? NULL : bots_mover_label(thinker, match, arena);
    player->wait_reason = bot ? arena_format(arena, TW_WORDS("%s is thinking"), bot) : NULL;
    if (!bot)
        return false;
    if (!overlay->offers.count)
        add_waiting_seats_offers(player);
    overlay->options = (Widgets){0};
    EACH (offer, overlay->offers) {
        offer->flags = TW_FAINT;
        offer->detail = player->wait_reason;
    }
    return true;
}

/* What belongs to no one unit, such as ending the turn, goes after the unit's own. */
static void put_any_actor_last(Player *player) {
    const NameList *any_actor = &player_content(player)->view.any_actor;
    Widgets sorted = {0};
    for (int last = 0; last < 2; last++)
        EACH (offer, player->overlay.offers)
            if (name_list_has(any_actor, offer->ability) == last)
                VEC_PUSH_IN(&player->offers_arena, sorted, *offer);
    player->overlay.offers = sorted;
}

void move_buttons_make(Player *player) {
    Match *match = player_match(player);
    Engine *engine = match_seen(match);
    Overlay *overlay = &player->overlay;
    if (match->running) {
        player->wait_reason = NULL;
        overlay->options = (Widgets){0};
        return;
    }
    overlay->under_way = session_under_way(player->session);
    const Client *client = player->session->client;
    const bool waits_for_bot = wait_for_bot(player);
    const bool has_move = client ? !remote_status(client, &player->scratch) : !waits_for_bot;
    selection_update(&player->selection, player->session, has_move && !player->skips_checks);
    /* Letting go leaves the camera and the panels where they are. */
    if (player->selection.unit || !objects_have(&player->selection.units, overlay->unit))
        overlay->unit = player->selection.unit;
    if (waits_for_bot)
        return;
    reset_offers(player);
    /* Each unit's buttons are numbered from 1. */
    if (player->selection.units.count > 1)
        memset(player->digits, 0, sizeof player->digits);
    if (seat_choice(engine))
        add_options(player, seat_choice(engine));
    CLEANUP(vec_free) Objects actors = {0};
    if (client)
        add_servers_offers(player, client);
    else if (player->selection.unit)
        VEC_PUSH(actors, player->selection.unit);
    else
        seat_actors(engine, &actors);
    EACH (actor, actors)
        ability_each_held(engine, *actor, add_offer, player);
    engine->failed = false;
    put_any_actor_last(player);
    EACH (offer, overlay->offers)
        offer->key = overlay->options.count ? NULL : offer->key;
}
