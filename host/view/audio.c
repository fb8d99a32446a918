#include "view/audio.h"

tw_name music_of_level(const Engine *shown) {
    const Catalog *catalog = shown->world.catalog;
    const LevelSetup *level = level_setup(catalog, engine_match(shown)->level);
    return level && level->has_music ? level->music : catalog_content(catalog)->view.music;
}

/* In per cent. `chosen` is the player's volume for its sort. */
static int volume_of(const View *view, const Sound *sound, int chosen) {
    const bool audible = sound && catalog_content(view->playback.shown.world.catalog)->view.sound;
    return audible ? (sound->volume * chosen + 99) / 100 : 0;
}

void audio_play_effects(View *view) {
    Screen *screen = view->canvas.screen;
    EACH (id, view->playback.animations.sounds) {
        const Sound *sound = catalog_get(view->playback.shown.world.catalog, SPACE_SOUND, *id);
        const int volume = volume_of(view, sound, view_setting(view, SETTING_EFFECTS_VOLUME));
        if (volume && screen->play)
            screen->play(screen, sound, volume);
    }
    view->playback.animations.sounds.count = 0;
}

void audio_play_music(const View *view) {
    Screen *screen = view->canvas.screen;
    const Sound *music =
        catalog_get(view->playback.shown.world.catalog, SPACE_MUSIC, view->panels.music);
    const int volume = volume_of(view, music, view_setting(view, SETTING_MUSIC_VOLUME));
    if (screen->play_music)
        screen->play_music(screen, volume ? music : NULL, volume);
}
