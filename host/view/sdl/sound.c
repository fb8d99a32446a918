#include "view/sdl/sound.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/terminal.h"

enum { IDLE_MS = 5000 };

/* With no device, ALSA has a great deal to say on standard error. */
static bool open_quietly(void) {
    Capture unwanted = {0};
    capture_begin(&unwanted);
    bool ok = Mix_OpenAudio(44100, MIX_DEFAULT_FORMAT, 2, 1024) == 0;
    capture_end(&unwanted);
    return ok;
}

static Mix_Chunk *chunk_of(Speaker *speaker, const Sound *sound, Notices *problems) {
    const Asset *asset = &sound->asset;
    EACH (sample, speaker->samples)
        if (sample->digest == asset->digest)
            return sample->chunk;
    bool exists = asset->bytes || file_exists(asset->path);
    Mix_Chunk *chunk =
        !exists ? NULL
                : Mix_LoadWAV_RW(asset->bytes ? SDL_RWFromConstMem(asset->bytes, (int)asset->size)
                                              : SDL_RWFromFile(asset->path, "rb"),
                                 1);
    VEC_PUSH(speaker->samples, (Sample){asset->digest, chunk});
    if (!chunk) {
        CLEANUP(report_free) Report why = {0};
        report_add(&why, sound->decl.origin, "the sound %s cannot be played: %s", asset->path,
                   exists ? Mix_GetError() : "there is no such file");
        notices_add_once(problems, &speaker->told, report_text(&why));
    }
    return chunk;
}

void speaker_play(Speaker *speaker, const Sound *sound, Notices *problems) {
    if (!speaker->open && !speaker->absent)
        speaker->absent = !(speaker->open = open_quietly());
    Mix_Chunk *chunk = speaker->open ? chunk_of(speaker, sound, problems) : NULL;
    speaker->last = clock_ms();
    int channel = chunk ? Mix_GroupAvailable(-1) : -1;
    if (channel >= 0) {
        Mix_Volume(channel, sound->volume * MIX_MAX_VOLUME / 100);
        Mix_PlayChannel(channel, chunk, 0);
    }
}

static void close_device(Speaker *speaker) {
    Mix_HaltChannel(-1);
    EACH (sample, speaker->samples)
        Mix_FreeChunk(sample->chunk);
    VEC_FREE(speaker->samples);
    Mix_CloseAudio();
    speaker->open = false;
}

void speaker_close_if_idle(Speaker *speaker) {
    if (speaker->open && clock_ms() > speaker->last + IDLE_MS && !Mix_Playing(-1))
        close_device(speaker);
}

void speaker_close(Speaker *speaker) {
    if (speaker->open)
        close_device(speaker);
    Mix_Quit();
    notices_clear(&speaker->told);
}
