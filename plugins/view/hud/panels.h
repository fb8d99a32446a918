/* What this plugin's files share. */
#ifndef HUD_PANELS_H
#define HUD_PANELS_H

#include <turnwise/plugin.h>

typedef struct {
    tw_name about, won, lost, emblem;
    bool levels;
} HudSettings;

/* It lasts until the callback returns. */
const char *hud_capitalised(tw_ctx *tw, const char *text);

/* The place of a word among those that spaces separate, or -1. */
int index_among(const char *word, const char *choices);

/* The key or the button that gives a command: null if none does, and "" if only a key does while a
 * controller is in use. */
const char *key_of(tw_ctx *tw, const char *command);
void menus_declare(tw_ctx *tw);
void settings_declare(tw_ctx *tw);
void readouts_declare(tw_ctx *tw);

#endif
