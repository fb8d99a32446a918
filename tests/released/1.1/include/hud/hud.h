/* The table "templates/1": texts that hold values, such as "{hero.life.hp} left", as a readout's
 * do. Needs the plugin `hud`. */
#ifndef PLUGIN_HUD_H
#define PLUGIN_HUD_H

#include <turnwise/plugin.h>

#define TEMPLATES_TABLE "templates/1"

typedef struct hud_template hud_template;

typedef struct templates_table {
    /* [setup] Null for an empty text. Fails the load if it does not parse. It lasts as tw_keep's
     * memory does. */
    const hud_template *(*read)(tw_ctx *tw, const char *text);
    /* [setup] The same for an `if` or an `unless`: one value in braces, or true or false. */
    const hud_template *(*read_condition)(tw_ctx *tw, const tw_entry *entry);
    /* [read] Null if something that it names is missing. It lasts until the callback returns. */
    const char *(*fill)(tw_ctx *tw, const hud_template *pattern, tw_object actor, tw_object it);
    /* Whether a filled condition is met: it is not null, empty, 0, false or none. */
    bool (*holds)(const char *value);
} templates_table;

#endif
