/* The context that every callback receives, and the core table: errors, names and look-ups.
 *
 * Each function says when it may be called:
 *   [setup]  in tw_setup or a section's callbacks
 *   [write]  in a callback that may change the world: a use, action, processor, listener, turn
 *            order or map format
 *   [read]   there, and in a check, a question's listener, a behaviour, a panel, a command, a
 *            visibility, a mask or a bot
 *   [any]    in all of these
 * A call at the wrong time, or with an id that nobody declared, fails the command with a message
 * that names the plugin and the function, and returns something harmless.
 *
 * The host copies every string and descriptor that it is given, but not what `user` or an offered
 * table points to, which must be static or from tw_keep. A plugin frees nothing of the host's. A
 * pointer that it hands out is valid until the callback returns, unless the function says
 * otherwise. */
#ifndef TURNWISE_CORE_H
#define TURNWISE_CORE_H

#include "types.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A host loads plugins of its own major version, and of its own minor version or an earlier one. */
#define TW_ABI_MAJOR 1
#define TW_ABI_MINOR 1

/* The context and its tables grow only at the end; a changed table gets a new version. */
struct tw_ctx {
    const struct tw_core_1 *core;
    const struct tw_world_1 *world;
    const struct tw_grid_1 *grid;
    const struct tw_queue_1 *queue;
    const struct tw_abilities_1 *abilities;
    const struct tw_processors_1 *processors;
    const struct tw_events_1 *events;
    const struct tw_turns_1 *turns;
    const struct tw_view_1 *view;
    const struct tw_content_1 *content;
    const struct tw_panels_1 *panels;
    const struct tw_bots_1 *bots;
    const struct tw_commands_1 *commands;
    const struct tw_visibility_1 *visibility;
    const struct tw_maps_1 *maps;
};

/* The sorts of declared things. A name is unique within its space. */
typedef int32_t tw_space;
enum {
    TW_SPACE_PART, /* also interfaces and triggers */
    TW_SPACE_FIELD,
    TW_SPACE_KIND,
    TW_SPACE_TERRAIN,
    TW_SPACE_ACTION,
    TW_SPACE_ABILITY,
    TW_SPACE_PROCESSOR,
    TW_SPACE_PHASE,
    TW_SPACE_EVENT,
    TW_SPACE_MESSAGE,
    TW_SPACE_BEHAVIOUR,
    TW_SPACE_TABLE,
    TW_SPACE_SEAT,
    TW_SPACE_VISUAL
};

/* For a descriptor's flags: take the place of an earlier plugin's thing of the same name.
 * No two flags that a plugin gives share a bit, so the host can tell one that is out of place. */
enum { TW_REPLACES = 1 };

typedef struct tw_core_1 {
    tw_status (*report)(tw_ctx *tw, tw_status status, const char *reason);
    tw_name (*intern)(tw_ctx *tw, const char *text);
    const char *(*text)(tw_ctx *tw, tw_name name);
    tw_name (*need)(tw_ctx *tw, tw_space space, const char *name);
    bool (*declared)(tw_ctx *tw, tw_space space, const char *name);
    void *(*scratch)(tw_ctx *tw, size_t size);
    void (*offer)(tw_ctx *tw, const char *name, const void *table, uint32_t flags);
    const void *(*table)(tw_ctx *tw, tw_slot slot);
    bool (*failed)(tw_ctx *tw);
    void (*add_to_failure)(tw_ctx *tw, const char *text);
    tw_status (*spend)(tw_ctx *tw, uint32_t actions);
    tw_status (*refuse_technically)(tw_ctx *tw, const char *reason);
    tw_name (*if_declared)(tw_ctx *tw, tw_space space, tw_name name);
    void (*set_source_place)(tw_ctx *tw, const char *place);
} tw_core_1;

__attribute__((format(printf, 3, 0))) static inline tw_status
tw_report_(tw_ctx *tw, tw_status status, const char *format, va_list args) {
    char reason[512];
    if (!strchr(format, '%'))
        return tw->core->report(tw, status, format);
    if (vsnprintf(reason, sizeof reason, format, args) >= (int)sizeof reason)
        memcpy(reason + sizeof reason - 4, "...", 4);
    return tw->core->report(tw, status, reason);
}

/* These mark a text or a printf format that a player reads, for `turnwise extract`. They give the
 * English, which the host translates as it is shown. A refusal and a message need no mark.
 * Since ABI 1.1. */
#define TW_WORDS(text) text
#define TW_PLURAL(count, one, other) ((count) == 1 ? (one) : (other))

/* Puts Unicode's invisible isolates around a player's own text, which then is never translated:
 * tw_format(tw, TW_AS_TYPED("%s"), name). Since ABI 1.1. */
#define TW_AS_TYPED(text) "\xe2\x81\xa8" text "\xe2\x81\xa9"

/* [read] Gives the reason that the player will read, and returns TW_REFUSED: return that. A
 * formatted reason is cut short at about 500 bytes. */
__attribute__((format(printf, 2, 3))) static inline tw_status tw_refuse(tw_ctx *tw,
                                                                        const char *format, ...) {
    va_list args;
    va_start(args, format);
    tw_status status = tw_report_(tw, TW_REFUSED, format, args);
    va_end(args);
    return status;
}

/* [read] As tw_refuse, for a reason that only an author would follow, such as a rule's source.
 * `turnwise run` prints it. A player reads the ability's `refusal`, or that the actor cannot do
 * that. Since ABI 1.1. */
static inline tw_status tw_refuse_technically(tw_ctx *tw, const char *reason) {
    return tw->core->refuse_technically(tw, reason);
}

/* [any] Fails the command, or the load, whatever the callback returns. Returns TW_FAILED. */
__attribute__((format(printf, 2, 3))) static inline tw_status tw_fail(tw_ctx *tw,
                                                                      const char *format, ...) {
    va_list args;
    va_start(args, format);
    tw_status status = tw_report_(tw, TW_FAILED, format, args);
    va_end(args);
    return status;
}

/* [any] The name with this spelling. */
static inline tw_name tw_intern(tw_ctx *tw, const char *text) { return tw->core->intern(tw, text); }

/* [any] A name's spelling, valid as long as the name: see tw_name. */
static inline const char *tw_text(tw_ctx *tw, tw_name name) { return tw->core->text(tw, name); }

/* [setup] The name of something that any plugin or INI file declares, before or after this call.
 * If none does, the load fails and suggests the nearest spelling. For a string literal, TW_ID does
 * the same at the place of use. */
static inline tw_name tw_need(tw_ctx *tw, tw_space space, const char *name) {
    return tw->core->need(tw, space, name);
}

/* [any] Whether it has been declared. In tw_setup, that is by this plugin or one loaded before it,
 * which its manifest's `needs` and `optional` are. */
static inline bool tw_declared(tw_ctx *tw, tw_space space, const char *name) {
    return tw->core->declared(tw, space, name);
}

/* [any] Zeroed memory that the host takes back when the callback returns. Never null. */
static inline void *tw_scratch(tw_ctx *tw, size_t size) { return tw->core->scratch(tw, size); }

/* [any] A text as printf would write it, in tw_scratch memory. Never null. Since ABI 1.1. */
__attribute__((format(printf, 2, 3))) static inline const char *tw_format(tw_ctx *tw,
                                                                          const char *format, ...) {
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    if (length < 0)
        return "";
    char *text = (char *)tw_scratch(tw, (size_t)length + 1);
    va_start(args, format);
    vsnprintf(text, (size_t)length + 1, format, args);
    va_end(args);
    return text;
}

/* [setup] Offers a static table of functions to other plugins, under a name with a version, such
 * as "paths/1". Its functions run with the rights of their caller. Flags: TW_REPLACES. */
static inline void tw_offer(tw_ctx *tw, const char *name, const void *table, uint32_t flags) {
    tw->core->offer(tw, name, table, flags);
}

/* [setup] The slot in which the host keeps an offered table. */
static inline tw_slot tw_need_table(tw_ctx *tw, const char *name) {
    return (tw_slot){tw_need(tw, TW_SPACE_TABLE, name)};
}

/* [read] or [setup] The table in a slot. Ask in each callback: its provider may be swapped. */
static inline const void *tw_table(tw_ctx *tw, tw_slot slot) { return tw->core->table(tw, slot); }

#endif
