/* The keys that are of use to the player, on the device that they are using, for the help. */
#include "ui/player.h"
#include "view/pad.h"

const char *key_bound_to(const Player *player, const char *command, bool of_pad) {
    EACH (binding, player_content(player)->keys)
        if (same(binding->command, command) && !key_is_mouse(binding->key) &&
            key_is_pad(binding->key) == of_pad)
            return binding->key;
    return NULL;
}

const char *key_in_use(Player *player, const Binding *binding) {
    const char *key = binding->key;
    if (player_uses_touch(player))
        return key_is_pad(key) || key_is_mouse(key) || compass_named(key) ? NULL : "";
    if (player_uses_pad(player) == key_is_pad(key))
        return arena_string(&player->offers_arena, key);
    if (key_is_pad(key) || key_is_mouse(key) || key_bound_to(player, binding->command, true))
        return NULL;
    const char *button = pad_button_for(key);
    return button && !player_binding(player, button) ? arena_string(&player->offers_arena, key)
                                                     : "";
}

bool binding_is_of_use(const Player *player, const Binding *binding) {
    const Client *client = player->session->client;
    const Screen *screen = player->view.canvas.screen;
    return binding_holds(binding, &match_engine(player_match(player))->world) &&
           !(client && !client->plays && command_is_logged(binding->command)) &&
           !command_is_barred(player_match(player), binding->command) &&
           (screen->screenshot || !after_prefix(binding->command, "view screenshot")) &&
           (screen->set_fullscreen || !after_prefix(binding->command, "view set fullscreen"));
}

static void list_selection_keys(Player *player) {
    Widgets *keys = &player->overlay.keys;
    EACH (line, *keys) {
        if (same(line->key, "tab") && same(line->command, "view skip"))
            line->text = TW_WORDS("Next unit, or skip");
        if (same(line->key, "click"))
            line->text = TW_WORDS("Select, or act there");
        if (same(line->key, "escape") && same(line->command, "view open menu"))
            line->text = TW_WORDS("Let go, or menu");
    }
    ADD_WIDGET(&player->offers_arena, *keys, .text = TW_WORDS("Point at a cell"),
               .key = player_uses_pad(player) ? TW_WORDS("D-pad") : "arrows", .command = "");
    if (!player_binding(player, "return"))
        ADD_WIDGET(&player->offers_arena, *keys,
                   .text = player_uses_pad(player) ? TW_WORDS("Select, or act there")
                                                   : TW_WORDS("As a click"),
                   .key = "return", .command = "");
}

static void list_gestures(Player *player) {
    static const char *const gestures[][2] = {{TW_WORDS("long press"), TW_WORDS("Look around")},
                                              {TW_WORDS("slide"), TW_WORDS("Move the view")},
                                              {TW_WORDS("pinch"), TW_WORDS("Zoom")}};
    for (size_t i = 0; i < COUNT_OF(gestures); i++)
        ADD_WIDGET(&player->offers_arena, player->overlay.keys, .key = gestures[i][0],
                   .text = gestures[i][1], .command = "");
}

void key_list_make(Player *player) {
    Arena *arena = &player->offers_arena;
    EACH (binding, player_content(player)->keys)
        if (binding->title && key_in_use(player, binding) && binding_is_of_use(player, binding))
            ADD_WIDGET(arena, player->overlay.keys, .text = arena_string(arena, binding->title),
                       .key = key_in_use(player, binding),
                       .command = arena_string(arena, binding->command));
    if (player_uses_touch(player))
        list_gestures(player);
    else if (player->selection.units.count)
        list_selection_keys(player);
    if (player_uses_pad(player))
        ADD_WIDGET(arena, player->overlay.keys, .text = TW_WORDS("Look around"),
                   .key = TW_WORDS("right stick"), .command = "");
}
