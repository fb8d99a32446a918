/* Which keys have a use: the game's [keys], with those that the player has chosen laid over them.
 */
#include "ui/player.h"
#include "view/pad.h"

static const Binding *binding_of(const Bindings *bindings, const char *key) {
    EACH (binding, *bindings)
        if (same(binding->key, key))
            return binding;
    return NULL;
}

bool key_is_fixed(const Content *content, const char *key) {
    const Binding *usual = binding_of(&content->default_keys, key);
    const char *meant = key_is_pad(key) && pad_stand_in(key) ? pad_stand_in(key) : key;
    if (content->view.select && same(meant, "tab") && (!usual || !usual->origin.file))
        return true;
    if (usual)
        return same(key, "escape") || same(usual->command, "view open menu");
    return is_among(meant, " escape return left right up down ") || after_prefix(key, "pad-look-");
}

/* The title of one of the game's actions, or null if a command is none. */
static const char *action_title(Catalog *catalog, const char *command) {
    EACH (binding, catalog_content(catalog)->default_keys)
        if (same(binding->command, command) && binding->title)
            return binding->title;
    const char *name = after_prefix(command, "use ");
    const Ability *ability = name ? catalog_find(catalog, TW_SPACE_ABILITY, name) : NULL;
    return ability ? ability_title(&catalog->arena, ability) : NULL;
}

/* Those that count now, with no title if they only take a key away. */
static Bindings chosen_bindings(Catalog *catalog, const IniEntries *chosen) {
    const Content *content = catalog_content(catalog);
    Arena *arena = &catalog->arena;
    Bindings own = {0};
    EACH (entry, *chosen) {
        const Binding binding = {entry->key, entry->value, action_title(catalog, entry->value),
                                 .origin = {"settings", 0}};
        if ((binding.title || !*entry->value) && !key_is_fixed(content, entry->key))
            VEC_PUSH_IN(arena, own, binding);
    }
    /* A button that stands in for a key goes on doing what that key did. */
    EACH (usual, content->default_keys) {
        const Binding *changed = binding_of(&own, usual->key);
        Binding button = *usual;
        button.key = pad_button_for(usual->key);
        if (changed && !same(changed->command, usual->command) && button.key &&
            !binding_of(&own, button.key) && !binding_of(&content->default_keys, button.key))
            VEC_PUSH_IN(arena, own, button);
    }
    return own;
}

void player_keys_apply(Player *player) {
    Catalog *catalog = player_match(player)->state->catalog;
    Content *content = catalog_content(catalog);
    Arena *arena = &catalog->arena;
    Bindings own = chosen_bindings(catalog, &player_settings(player)->chosen[SETTINGS_KEYS]);
    Bindings keys = {0};
    /* A new key goes before its action's first default, so that the help keeps its order. */
    EACH (usual, content->default_keys) {
        EACH (each, own) {
            if (!each->title || !same(each->command, usual->command))
                continue;
            each->only_on_hexes = usual->only_on_hexes;
            VEC_PUSH_IN(arena, keys, *each);
            each->title = NULL;
        }
        if (!binding_of(&own, usual->key))
            VEC_PUSH_IN(arena, keys, *usual);
    }
    EACH (each, own)
        if (each->title)
            VEC_PUSH_IN(arena, keys, *each);
    content->keys = keys;
    content->are_keys_rebound = true;
    player->offers_stale = true;
    player->overlay.offers.count = 0; /* so that they get their new keys even while a bot thinks */
}

bool player_key_is_games(const Player *player, const char *key) {
    const Binding *binding = binding_of(&player_content(player)->keys, key);
    if (binding)
        return binding->origin.file;
    for (tw_panel_place place = 0; place <= TW_POPUP; place++)
        EACH (widget, player->view.panels.places[place])
            if (widget->command && widget->key && !widget->ability && same(widget->key, key))
                return true;
    return false;
}

bool player_key_is_bound(const Player *player, const char *key) {
    return player_binding(player, key) || player_key_is_games(player, key) ||
           widget_of_key(&player->overlay.offers, key) ||
           widget_of_key(&player->overlay.options, key);
}
