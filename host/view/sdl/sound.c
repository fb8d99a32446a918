#include "view/sdl/sound.h"

#include "os/clock.h"
#include "os/terminal.h"

enum { IDLE_MS = 5000 };

/* With no device, ALSA has a great deal to say on standard error. */
static bool open_device(Speaker *speaker) {
    speaker->last = clock_ms();
    if (speaker->open || speaker->absent)
        return speaker->open;
    Capture unwanted = {0};
    capture_begin(&unwanted);
    speaker->open = Mix_OpenAudio(44100, MIX_DEFAULT_FORMAT, 2, 1024) == 0;
    speaker->absent = !speaker->open;
    capture_end(&unwanted);
    return speaker->open;
}

static int mixer_volume(int per_cent) { return per_cent * MIX_MAX_VOLUME / 100; }

/* `bytes` are the asset's own or a copy. Null, with SDL's error set, if there is no such file. */
static SDL_RWops *open_file(const Sound *sound, const void *bytes) {
    return bytes ? SDL_RWFromConstMem(bytes, (int)sound->asset.size)
                 : SDL_RWFromFile(sound->asset.path, "rb");
}

static void tell_failure(Speaker *speaker, const Sound *sound, const char *sort,
                         Notices *problems) {
    CLEANUP(report_free) Report why = {0};
    report_add(&why, sound->decl.origin, "the %s %s cannot be played: %s", sort, sound->asset.path,
               SDL_GetError());
    notices_add_once(problems, &speaker->told, report_text(&why));
}

static Mix_Chunk *chunk_of(Speaker *speaker, const Sound *sound, Notices *problems) {
    EACH (sample, speaker->samples)
        if (sample->digest == sound->asset.digest)
            return sample->chunk;
    SDL_RWops *file = open_file(sound, sound->asset.bytes);
    Mix_Chunk *chunk = file ? Mix_LoadWAV_RW(file, 1) : NULL;
    VEC_PUSH(speaker->samples, (Sample){sound->asset.digest, chunk});
    if (!chunk)
        tell_failure(speaker, sound, "sound", problems);
    return chunk;
}

void speaker_play(Speaker *speaker, const Sound *sound, int volume, Notices *problems) {
    Mix_Chunk *chunk = open_device(speaker) ? chunk_of(speaker, sound, problems) : NULL;
    int channel = chunk ? Mix_GroupAvailable(-1) : -1;
    if (channel >= 0) {
        Mix_Volume(channel, mixer_volume(volume));
        Mix_PlayChannel(channel, chunk, 0);
    }
}

static void end_stream(Track *track) {
    if (track->stream) {
        Mix_HaltMusic(); /* or else freeing it would wait for a fade */
        Mix_FreeMusic(track->stream);
    }
    free(track->bytes);
    track->stream = track->bytes = NULL;
}

static void start_music(Speaker *speaker, const Sound *music, int volume, Notices *problems) {
    Track *track = &speaker->track;
    if (!open_device(speaker))
        return;
    if (music->asset.bytes)
        track->bytes =
            memcpy(mem_zeroed(1, music->asset.size + 1), music->asset.bytes, music->asset.size);
    SDL_RWops *file = open_file(music, track->bytes);
    track->stream = file ? Mix_LoadMUS_RW(file, 1) : NULL;
    Mix_VolumeMusic(mixer_volume(volume));
    if (!track->stream || Mix_FadeInMusic(track->stream, music->loops ? -1 : 1, music->fade) != 0)
        tell_failure(speaker, music, "music", problems);
}

/* The mixer streams one file at a time, so the next starts in a later call, once the last has
 * faded out. */
void speaker_play_music(Speaker *speaker, const Sound *music, int volume, Notices *problems) {
    Track *track = &speaker->track;
    const uint64_t wanted = music ? music->asset.digest : 0;
    if (track->stream && wanted != track->digest && track->digest) {
        track->digest = 0;
        Mix_FadeOutMusic(track->fade);
    }
    if (!track->stream || !Mix_PlayingMusic())
        end_stream(track);
    if (!track->stream && wanted != track->digest) {
        track->digest = wanted;
        if (music)
            start_music(speaker, music, volume, problems);
    }
    if (!music || wanted != track->digest)
        return;
    track->fade = music->fade;
    if (track->stream)
        Mix_VolumeMusic(mixer_volume(volume));
}

static void close_device(Speaker *speaker) {
    end_stream(&speaker->track);
    Mix_HaltChannel(-1);
    EACH (sample, speaker->samples)
        Mix_FreeChunk(sample->chunk);
    VEC_FREE(speaker->samples);
    Mix_CloseAudio();
    speaker->open = false;
}

void speaker_close_if_idle(Speaker *speaker) {
    if (speaker->track.stream)
        speaker->last = clock_ms();
    if (speaker->open && clock_ms() > speaker->last + IDLE_MS && !Mix_Playing(-1))
        close_device(speaker);
}

void speaker_close(Speaker *speaker) {
    if (speaker->open)
        close_device(speaker);
    Mix_Quit();
    notices_clear(&speaker->told);
}
