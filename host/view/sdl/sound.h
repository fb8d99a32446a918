/* Sound. The device is open only around sounds, since an open one keeps a thread busy. */
#ifndef HOST_VIEW_SDL_SOUND_H
#define HOST_VIEW_SDL_SOUND_H

#include "view/screen.h"

#include <SDL_mixer.h>

typedef struct Sample {
    uint64_t digest;
    Mix_Chunk *chunk; /* null if it cannot be read */
} Sample;

/* Zeroed is closed. */
typedef struct Speaker {
    bool open, absent;
    double last; /* when a sound was last started */
    VEC(Sample) samples;
    Notices told;
} Speaker;

/* With no device, it is silent. A file that cannot be played adds to `problems`, once. */
void speaker_play(Speaker *speaker, const Sound *sound, Notices *problems);
/* Closes the device if it has been silent for a while. Files are read again after that. */
void speaker_close_if_idle(Speaker *speaker);
void speaker_close(Speaker *speaker);

#endif
