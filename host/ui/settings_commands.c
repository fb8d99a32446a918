/* `view set`, its listings, and putting the player's settings in force. As in
 * view_commands.c, returning false with an empty report has the command's usage told. */
#include "ui/player.h"

static const char *language_now(const OpenGame *game) {
    return *game->languages.code ? game->languages.code : SOURCE_LANGUAGE;
}

/* The first of these that has a catalog. One may come or go with a mod. */
static void follow_language(Player *player) {
    OpenGame *game = player->session->game;
    const char *now = game->languages.code;
    const char *const wishes[] = {settings_get(player_settings(player), SETTINGS_VIEW, "language"),
                                  game->options.language, player_content(player)->view.language,
                                  game_system_language(game, &player->scratch)};
    CLEANUP(report_free) Report report = {0};
    for (size_t i = 0; i < COUNT_OF(wishes); i++)
        if (wishes[i] && (same(wishes[i], now) || game_set_language(game, wishes[i], &report)))
            break;
    if (report.count)
        notices_add(&game->match.notices, true, "%s", report_text(&report));
}

void settings_follow(Player *player) {
    Screen *screen = player->view.canvas.screen;
    if (player_content(player)->are_keys_rebound)
        return;
    player_keys_apply(player);
    follow_language(player);
    /* Only on a change, since the desktop or the browser may have left fullscreen since. */
    const bool fullscreen = view_setting(&player->view, SETTING_FULLSCREEN);
    if (screen->set_fullscreen && fullscreen != screen->fullscreen_asked)
        screen->set_fullscreen(screen, screen->fullscreen_asked = fullscreen);
}

static int32_t value_now(const Player *player, SettingId id) {
    return id == SETTING_FULLSCREEN ? player->view.canvas.screen->fullscreen
                                    : view_setting(&player->view, id);
}

static bool applies(const Player *player, SettingId id) {
    const Canvas *canvas = &player->view.canvas;
    return id == SETTING_FULLSCREEN  ? canvas->screen->set_fullscreen != NULL
           : id == SETTING_TEXT_SIZE ? !canvas_is_text(canvas)
           : id == SETTING_SPEED     ? true
                                     : canvas->screen->play && player_content(player)->view.sound;
}

bool setting_change(Player *player, SettingId id, const char *word, Report *report) {
    Screen *screen = player->view.canvas.screen;
    int32_t value = setting_step(id, value_now(player, id), same(word, "previous"));
    if (!is_among(word, " next previous default ") &&
        !setting_parse(id, word, &value, NO_ORIGIN, report))
        return false;
    if (!applies(player, id))
        return report_add(report, NO_ORIGIN, TW_WORDS("that setting has no effect here"));
    setting_store(player, SETTINGS_VIEW, setting_types[id].name,
                  same(word, "default")         ? NULL
                  : setting_types[id].most == 1 ? value ? "yes" : "no"
                                                : arena_format(&player->scratch, "%d", value));
    const Decl *sample = catalog_nth(player_catalog(player), SPACE_SOUND, 0);
    if (id == SETTING_EFFECTS_VOLUME && sample)
        VEC_PUSH(player->view.playback.animations.sounds, sample->id);
    if (id == SETTING_FULLSCREEN)
        screen->set_fullscreen(screen, screen->fullscreen_asked = view_setting(&player->view, id));
    return true;
}

bool setting_set(Player *player, const char *rest, Report *report) {
    const Words words = split(&player->scratch, rest, " \t");
    if (words.count != 2)
        return false;
    const char *name = lower_case((char *)words.items[0]);
    char *value = (char *)words.items[1];
    if (setting_named(name) < SETTING_COUNT)
        return setting_change(player, setting_named(name), lower_case(value), report);
    if (!setting_check(name, value, NO_ORIGIN, report))
        return false;
    if (!same(value, "default") && !game_set_language(player->session->game, value, report))
        return false;
    setting_store(player, SETTINGS_VIEW, name, same(value, "default") ? NULL : value);
    follow_language(player);
    return true;
}

static Widgets list_languages(const Player *player, Arena *arena) {
    const OpenGame *game = player->session->game;
    const char *now = language_now(game);
    const Words codes = game_language_codes(game, arena);
    const char *shown =
        words_have(&codes, now) ? now : arena_slice(arena, now, strcspn(now, "_-@"));
    Widgets widgets = {0};
    EACH (code, codes)
        ADD_WIDGET(arena, widgets, .sort = TW_BUTTON,
                   .text = as_typed(arena, language_own_name(arena, *code)),
                   .command = arena_format(arena, "view set language %s", *code),
                   .flags = TW_STAYS | (same(*code, shown) ? TW_ACTIVE : 0U));
    return widgets;
}

static Widgets list_values(const Player *player, Arena *arena) {
    Widgets widgets = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const SettingType *type = &setting_types[id];
        const int32_t value = value_now(player, id);
        if (applies(player, id))
            ADD_WIDGET(arena, widgets, .sort = type->steps[1] ? TW_BUTTON : TW_BAR,
                       .text = type->title,
                       .detail = type->most == 1          ? value ? TW_WORDS("On") : TW_WORDS("Off")
                                          : value == INSTANT_SPEED ? TW_WORDS("No animation")
                                                          : arena_format(arena, "%d%%", value),
                       .command = arena_format(arena, "view set %s%s", type->name,
                                               type->steps[1] ? " next" : ""),
                       .value = value, .max = type->most, .flags = TW_STAYS);
    }
    return widgets;
}

Widgets player_list_settings(void *player, tw_listing listing, Arena *arena) {
    return listing == TW_PLAYER_SETTINGS ? list_values(player, arena)
           : listing == TW_LANGUAGES     ? list_languages(player, arena)
           : listing == TW_MODS          ? mod_switch_list(player, arena)
                                         : rebinding_list(player, arena);
}
