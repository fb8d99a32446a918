/* Playing sounds and music. The device is open only around them, since an open one keeps a thread
 * busy. With no device, all is silent. A file that cannot be played adds to `problems`, once. */
#ifndef HOST_VIEW_SDL_SOUND_H
#define HOST_VIEW_SDL_SOUND_H

#include "view/screen.h"

#include <SDL_mixer.h>

typedef struct Sample {
    uint64_t digest;
    Mix_Chunk *chunk; /* null if it cannot be read */
} Sample;

/* The music that was last started. Zeroed is none. */
typedef struct Track {
    uint64_t digest;
    int fade;
    Mix_Music *stream; /* null if it cannot be read, or has ended */
    void *bytes;       /* a copy of an embedded file, since a reload frees the catalog's */
} Track;

/* Zeroed is closed. */
typedef struct Speaker {
    bool open, absent;
    double last; /* when it was last in use */
    VEC(Sample) samples;
    Track track;
    Notices told;
} Speaker;

/* These two are Screen's `play` and `play_music`. */
void speaker_play(Speaker *speaker, const Sound *sound, int volume, Notices *problems);
void speaker_play_music(Speaker *speaker, const Sound *music, int volume, Notices *problems);
/* Closes the device if it has been silent for a while. Files are read again after that. */
void speaker_close_if_idle(Speaker *speaker);
void speaker_close(Speaker *speaker);

#endif
