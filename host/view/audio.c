#include "view/audio.h"

#include "os/file.h"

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

const char *audio_file_fault(const Sound *sound, bool is_music) {
    const Asset *asset = &sound->asset;
    /* A file that is shorter than a WAV's header holds no sound in any format. */
    char start[44];
    if (!asset->bytes && !file_exists(asset->path))
        return "there is no such file; put it there, or mend the path";
    if (asset->bytes ? asset->size < sizeof start
                     : !file_read_start(asset->path, start, sizeof start))
        return "it is empty, cut short or unreadable; put the whole file there";
    if (asset->bytes)
        memcpy(start, asset->bytes, sizeof start);
    static const struct {
        size_t at;
        const char *mark;
        bool streams;
    } formats[] = {{29, "vorbis", true},  {28, "OpusHead", true}, {8, "WAVE", true},
                   {0, "fLaC", true},     {0, "ID3", true},       {8, "AIF", false},
                   {0, "Creative", false}};
    bool known = (uint8_t)start[0] == 0xff && ((uint8_t)start[1] & 0xe6) == 0xe2; /* a bare MP3 */
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        known |= (formats[i].streams || !is_music) &&
                 memcmp(start + formats[i].at, formats[i].mark, strlen(formats[i].mark)) == 0;
    return known ? NULL : "it is no Ogg Vorbis, WAV, FLAC or MP3 file; convert it to one of those";
}
