/* The numbers in [view] that a player can set for themselves. A game's value is their default. */
#ifndef HOST_CONTENT_SETTING_TYPES_H
#define HOST_CONTENT_SETTING_TYPES_H

#include "base/report.h"

enum { LEAST_SPEED = 10, INSTANT_SPEED = 1000 }; /* per cent */

typedef enum SettingId {
    SETTING_MUSIC_VOLUME,
    SETTING_EFFECTS_VOLUME,
    SETTING_FULLSCREEN,
    SETTING_TEXT_SIZE,
    SETTING_SPEED,
    SETTING_COUNT
} SettingId;

#define SETTING_NAMES " music_volume effects_volume fullscreen text_size speed language"

enum { MOST_SETTING_STEPS = 5 };

typedef struct SettingType {
    const char *name, *title;
    int32_t least, most,
        usual; /* one whose `most` is 1 is a yes or a no; the others are per cent */
    /* What `next` goes through, rising to `most`. With none, it is shown as a slider. */
    int32_t steps[MOST_SETTING_STEPS];
} SettingType;

extern const SettingType setting_types[SETTING_COUNT];

SettingId setting_named(const char *name); /* SETTING_COUNT if there is none */
bool setting_parse(SettingId id, const char *text, int32_t *value, Origin origin, Report *report);
/* Whether `view set` takes these two words. Any language passes, since only a game can tell. */
bool setting_check(const char *name, const char *word, Origin origin, Report *report);
/* The step after a value, or before it. They go round. */
int32_t setting_step(SettingId id, int32_t value, bool back);

#endif
