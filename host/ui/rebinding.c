/* `view bind` and its listing: giving one of the game's actions the next key that is pressed. */
#include "ui/player.h"
#include "view/pad.h"

/* Whether a seat's objects may come to have an ability, as far as the kinds tell. */
static bool is_for_players(const Player *player, const Ability *ability) {
    const Catalog *catalog = player_catalog(player);
    EACH (offer, player->overlay.offers)
        if (offer->ability == ability->decl.id)
            return true;
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND) {
        const AbilityLists *lists = (void *)kind_row(kind, catalog_rules(catalog)->abilities);
        if (lists && (list_find(catalog->pool, lists->grants, ability->decl.id) >= 0 ||
                      (kind->attributes[ATTR_SEAT] &&
                       list_find(catalog->pool, lists->own, ability->decl.id) >= 0)))
            return ability_has_button(player, ability);
    }
    return false;
}

/* The first key that gives a command, of the keyboard or of a controller; or null. */
static const char *key_giving(const Player *player, const char *command, bool of_pad) {
    const char *bound = key_bound_to(player, command, of_pad);
    if (bound)
        return bound;
    EACH (binding, player_content(player)->keys) {
        const char *button = of_pad ? pad_button_for(binding->key) : NULL;
        if (button && same(binding->command, command) && !player_binding(player, button))
            return button;
    }
    EACH (offer, player->overlay.offers)
        if (!of_pad && same(offer->command, command) && offer->key && is_digit(*offer->key))
            return offer->key;
    return NULL;
}

static const Binding *find_action(const Bindings *actions, const char *command) {
    EACH (action, *actions)
        if (command && same(action->command, command))
            return action;
    return NULL;
}

/* Only their commands and titles count. The abilities come between the game's own keys and those
 * that every game has. */
static Bindings actions_of(const Player *player, Arena *arena) {
    Bindings actions = {0};
    for (int common = 0; common < 2; common++) {
        EACH (binding, player_content(player)->default_keys)
            if (binding->title && !key_is_mouse(binding->key) &&
                (!binding->origin.file && !binding->only_on_hexes) == common &&
                binding_is_of_use(player, binding) && !find_action(&actions, binding->command))
                VEC_PUSH_IN(arena, actions, *binding);
        EACH_DECL (const Ability, ability, player_catalog(player), TW_SPACE_ABILITY) {
            const char *command = arena_format(arena, "use %s", ability->decl.name);
            if (!common && !find_action(&actions, command) && is_for_players(player, ability))
                VEC_PUSH_IN(arena, actions,
                            (Binding){.command = command, .title = ability_title(arena, ability)});
        }
    }
    return actions;
}

Widgets rebinding_list(const Player *player, Arena *arena) {
    const Bindings actions = actions_of(player, arena);
    Widgets widgets = {0};
    EACH (action, actions) {
        const bool waits = player->rebinding && same(player->rebinding, action->command);
        ADD_WIDGET(arena, widgets, .sort = TW_BUTTON, .text = action->title,
                   .key = key_giving(player, action->command, false),
                   .detail = key_giving(player, action->command, true),
                   .command =
                       arena_format(arena, "view bind %zu", (size_t)(action - actions.items) + 1),
                   .flags = TW_STAYS | (waits ? TW_ACTIVE : 0U));
    }
    return widgets;
}

static void store(Player *player, const IniEntries *changes) {
    settings_store(player_settings(player), SETTINGS_KEYS, changes, &player_match(player)->notices);
    player_keys_apply(player);
}

bool rebinding_begin(Player *player, const char *rest, Report *report) {
    const Bindings actions = actions_of(player, &player->scratch);
    int64_t number;
    if (same(rest, "defaults")) {
        store(player, &(IniEntries){&(IniEntry){0}, 1, 1});
        report_add(report, NO_ORIGIN, TW_WORDS("The keys are the game's own again"));
        return true;
    }
    if (!parse_integer(rest, &number) || number < 1 || (uint64_t)number > actions.count)
        return false;
    free(player->rebinding);
    player->rebinding = mem_string(actions.items[number - 1].command);
    return true;
}

/* An action that loses the key gets the old one in return. */
static void rebind(Player *player, const char *command, const char *key) {
    Arena *arena = &player->scratch;
    const Bindings actions = actions_of(player, arena);
    const char *held = player_binding(player, key);
    if (!held && key_is_pad(key) && pad_stand_in(key))
        held = player_binding(player, pad_stand_in(key));
    const tw_widget *offer = widget_of_key(&player->overlay.offers, key);
    held = held ? held : offer ? offer->command : NULL;
    const Binding *other = held && !same(held, command) ? find_action(&actions, held) : NULL;
    const char *old = key_giving(player, command, key_is_pad(key));
    const bool swaps = other && old && !key_is_fixed(player_content(player), old);
    IniEntries changes = {0};
    EACH (binding, player_content(player)->keys)
        if (same(binding->command, command) && !key_is_mouse(binding->key) &&
            key_is_pad(binding->key) == key_is_pad(key) &&
            !key_is_fixed(player_content(player), binding->key))
            VEC_PUSH_IN(arena, changes, (IniEntry){.key = binding->key, .value = ""});
    if (swaps)
        VEC_PUSH_IN(arena, changes, (IniEntry){.key = old, .value = other->command});
    VEC_PUSH_IN(arena, changes, (IniEntry){.key = key, .value = command});
    store(player, &changes);
    if (!other)
        return;
    const char *now = key_giving(player, other->command, key_is_pad(key));
    view_toast(&player->view,
               now ? arena_format(arena, TW_WORDS("That key was for “%s”, which is now on %s"),
                                  other->title, key_label(arena, now))
                   : arena_format(arena, TW_WORDS("That key was for “%s”, which now has none"),
                                  other->title),
               !now, false);
}

bool rebinding_take(Player *player, const Input *input) {
    if (!player->rebinding || input->repeated)
        return player->rebinding;
    const char *command = arena_string(&player->scratch, player->rebinding);
    /* The key in that place on a US keyboard, so that it works whichever layout is on. */
    const char *key = *input->stand_in && !input->keypad ? input->stand_in : input->key;
    free(player->rebinding);
    player->rebinding = NULL;
    if (input->sort != INPUT_KEY || same(key, "escape") || same(key, "pad-b"))
        return true;
    if (key_is_fixed(player_content(player), key) || !key_spelling(&player->scratch, key))
        view_toast(&player->view, TW_WORDS("That key cannot be given another use"), true, true);
    else
        rebind(player, command, key);
    return true;
}
