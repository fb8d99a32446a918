/* What is to be heard, and how loud. The back end only plays it. */
#ifndef HOST_VIEW_AUDIO_H
#define HOST_VIEW_AUDIO_H

#include "view/view.h"

/* The music of the level that is shown, or else the game's; 0 for none. Panels may replace it. */
tw_name music_of_level(const Engine *shown);
/* Starts the sounds that behaviours have asked for. */
void audio_play_effects(View *view);
/* Keeps the back end playing the music of the last frame. */
void audio_play_music(const View *view);

#endif
