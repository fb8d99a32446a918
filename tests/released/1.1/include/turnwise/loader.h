/* Loaders: plugins that turn scripts, which are text files of one suffix, into plugins. A loader
 * includes this header in place of plugin.h. Since ABI 1.1.
 *
 * A loader is named after its suffix, and says what it is in its manifest:
 *   TW_PLUGIN("toy", "1.0.0", "loads = .toy\n ini_between = (ini ini)\n sandboxed = yes");
 *
 *   loads         the suffix. The host loads the loader by itself wherever such a file is in use
 *   ini_between   optional: two words that open and close a comment. In a script, the lines
 *                 between a line of the first and a line of the second are INI, which the host
 *                 reads as it does TW_CONTENT. A [mod] section there is the script's manifest
 *   sandboxed     optional: `yes` promises that a script can reach nothing but the game. Scripts
 *                 of any other loader count as native code
 *
 * Each script is a plugin of its own, with its own place in the load order, which may be before
 * the loader's tw_setup. What the loader declares for it is the script's, as are its errors. */
#ifndef TURNWISE_LOADER_H
#define TURNWISE_LOADER_H

#include "plugin.h"

/* One file of a script. This struct never grows. */
typedef struct tw_source {
    const char *name; /* its path within its mod, with the suffix: "zap.toy", "lib/dice.toy" */
    const char *text; /* UTF-8, with no byte order mark, and every line ended by "\n" */
} tw_source;

/* What a loader receives. Only `at_line` may be kept once tw_load_script has returned. */
typedef struct tw_script {
    uint32_t size;
    uint32_t source_count;
    const char *name; /* of the plugin that it is */
    /* The script itself, and then its modules, sorted by name: the other files with this suffix
     * in its mod's folder. A loader reads no file itself. */
    const tw_source *sources;
    /* Names a line, from 1, of `sources[source]`. While loading, failures and declarations are at
     * that line from now on. In a callback that has failed, the failure is moved there. In one that
     * has not, it is the line to report if the callback hangs. */
    void (*at_line)(tw_ctx *tw, uint32_t source, int32_t line);
} tw_script;

/* A loader defines these two, besides tw_setup. */
#ifdef __cplusplus
extern "C" {
#endif

/* [setup] Does for a script what tw_setup does for a native plugin, and runs as often. Returns the
 * script's state, or null. An earlier state of the same script may still be in use, so keep nothing
 * in statics: give the state to callbacks as their `user`. */
__attribute__((visibility("default"))) void *tw_load_script(tw_ctx *tw, const tw_script *script);

/* Frees a state that was not null, once the declarations that were made with it are gone, or have
 * failed to load. The script's tw_keep memory is still there. */
__attribute__((visibility("default"))) void tw_free_script(void *state);

#ifdef __cplusplus
}
#endif

/* The rest is for running scripts, which may loop, and which name things only as they run. */

/* [any] Whether the command has failed, so that nothing more that it does will count. In set-up
 * there is no command, and it is false. */
static inline bool tw_failed(tw_ctx *tw) { return tw->core->failed(tw); }

/* [any] If the command has failed, adds text, such as a traceback, to the end of the reason. */
static inline void tw_add_to_failure(tw_ctx *tw, const char *text) {
    tw->core->add_to_failure(tw, text);
}

/* [any] Counts long work as so many actions of the command's budget, and fails the command once
 * that is spent. Outside a command, as in a panel, it counts nothing. */
static inline tw_status tw_spend(tw_ctx *tw, uint32_t actions) {
    return tw->core->spend(tw, actions);
}

/* [read] As tw_make_filter, for text that is known only in play; a mistake in it fails the command.
 * Unless a set-up has made the same filter, it lasts until anyone parses another, and TW_RUN and
 * tw_match_block do not take it. */
static inline tw_filter tw_parse_filter(tw_ctx *tw, const char *text) {
    return tw->world->parse_filter(tw, text);
}

/* [any] How many elements a part's field has: 1 unless it is an array, and 0 if there is no such
 * field. */
static inline uint32_t tw_length_of(tw_ctx *tw, const char *part, const char *field) {
    return tw->content->length_of(tw, part, field);
}

#endif
