/* What the window offers the player: a button for each ability or option, and where to aim. */
#include "seats/player.h"

const Ability *click_ability(const Player *player) {
    const Catalog *catalog = player->session->match->state->catalog;
    const Ability *ability = catalog_get(catalog, TW_SPACE_ABILITY, catalog->content->click);
    return ability && ability->target_count ? ability : NULL;
}

/* The key that [keys] binds to just this command, or else a free digit. An ability keeps its digit
 * while others come and go, for as long as there are enough. */
static const char *key_for(Player *player, const char *command, tw_name ability) {
    EACH (binding, player->seen->content->keys)
        if (same(binding->command, command))
            return arena_string(&player->arena, binding->key);
    int best = 0;
    int best_claim = 0;
    for (int digit = 1; digit <= 9; digit++) {
        const char *key = arena_format(&player->arena, "%d", digit);
        bool taken = session_binding(player->session, key);
        EACH (button, player->overlay.buttons)
            taken |= same(button->key, key);
        int claim = taken                                          ? 0
                    : !ability || player->digits[digit] == ability ? 3
                    : player->digits[digit]                        ? 1
                                                                   : 2;
        best = claim > best_claim ? digit : best;
        best_claim = GREATER(claim, best_claim);
    }
    if (ability)
        player->digits[best] = ability;
    return best ? arena_format(&player->arena, "%d", best) : " ";
}

static void add_button(Player *player, const char *verb, const char *name, Move action,
                       bool enabled) {
    const Button button = {key_for(player, arena_format(&player->arena, "%s %s", verb, name),
                                   action.use.ability ? action.use.ability->decl.id : 0),
                           name, enabled,
                           action.use.ability && action.use.ability == player->aim.ability};
    VEC_PUSH_IN(&player->arena, player->overlay.buttons, button);
    VEC_PUSH_IN(&player->arena, player->actions, action);
}

/* Such as `move`, which the arrows give with its target. */
static bool has_keys_of_its_own(Player *player, const Ability *ability) {
    const char *start = arena_format(&player->arena, "use %s ", ability->decl.name);
    EACH (binding, player->seen->content->keys)
        if (after_prefix(binding->command, start) && direction_named(binding->key))
            return true;
    return false;
}

/* One button serves all the seat's objects that have the ability, and each item that grants it. */
static bool add_ability_button(Engine *engine, const Use *use, void *data) {
    Player *player = data;
    if (has_keys_of_its_own(player, use->ability))
        return true;
    size_t index = 0;
    while (index < player->actions.count &&
           player->actions.items[index].use.ability != use->ability)
        index++;
    if (index == player->actions.count)
        add_button(player, "use", use->ability->decl.name, (Move){.use = *use}, false);
    Button *button = &player->overlay.buttons.items[index];
    if (!button->enabled && !engine_turn(engine)->over)
        button->enabled =
            player->wary || (seat_can_pay(engine, use) == TW_OK && ability_has_legal(engine, use));
    return true;
}

static void add_marks(Player *player, const Aim *aim) {
    for (size_t i = 0; i < aim->moves.count; i++)
        if (!i || !tw_same_cell(aim_cell(aim, i), aim_cell(aim, i - 1)))
            VEC_PUSH_IN(&player->arena, player->overlay.marks, aim_cell(aim, i));
}

static void show_aim(Player *player, Engine *engine) {
    const Aim *aim = &player->aim;
    Overlay *overlay = &player->overlay;
    const Ability *clicked = click_ability(player);
    if (aim->ability) {
        add_marks(player, aim);
        overlay->aiming = true;
        overlay->cursor = aim_cell(aim, aim->cursor);
        overlay->chosen = aim->last;
        overlay->prompt = arena_format(
            &player->arena, "%s%s: click, or %s; Esc cancels", aim->ability->decl.name,
            aim->needs_actor ? ", by whom" : "",
            aim_wants_direction(aim) ? "press an arrow" : "aim with the arrows and press Return");
    } else if (!player->wary && clicked && clicked->target_count == 1 &&
               clicked->targets[0].type != TW_DIRECTION) {
        Aim hint = {0};
        Text ignored = {0};
        aim_begin(&hint, engine, clicked, &ignored);
        add_marks(player, &hint);
        aim_end(&hint);
        VEC_FREE(ignored);
    }
}

void make_overlay(Player *player) {
    Engine *engine = match_engine(player->session->match);
    const ChoiceArgs *choice = seat_choice(engine);
    const Catalog *catalog = player->seen = engine->world.catalog;
    arena_free(&player->arena);
    player->actions = (Moves){0};
    player->overlay = (Overlay){.cursor = TW_NOWHERE, .chosen = TW_NOWHERE};
    player->stale = false;
    player->playback.dirty = true;
    if (player->session->match->running) {
        player->overlay.prompt = "step mode: a command is in progress";
    } else if (choice) {
        for (uint32_t i = 0; i < choice->options.count; i++) {
            tw_name option = (tw_name)list_items(catalog->pool, choice->options)[i];
            add_button(player, "choose", catalog_text(catalog, option), (Move){.option = option},
                       true);
        }
        player->overlay.prompt =
            arena_format(&player->arena, "%s: %s", catalog_text(catalog, choice->seat),
                         catalog_text(catalog, choice->prompt));
    } else {
        engine->failed = false;
        Objects actors = {0};
        seat_actors(engine, &actors);
        EACH (actor, actors)
            ability_each_held(engine, *actor, add_ability_button, player);
        VEC_FREE(actors);
        show_aim(player, engine);
        Text result = {0};
        result_print(&result, engine);
        const char *ending = catalog->content->ending[engine_turn(engine)->winner != 0];
        player->overlay.banner =
            result.count ? arena_string(&player->arena, ending ? ending : result.items) : NULL;
        VEC_FREE(result);
    }
}
