/* Hidden information: what a seat sees, and what it remembers. */
#ifndef TURNWISE_VISIBILITY_H
#define TURNWISE_VISIBILITY_H

#include "grid.h"
#include "schema.h"

/* How well a seat knows a cell. */
typedef int32_t tw_fog;
enum { TW_UNSEEN, TW_REMEMBERED, TW_IN_SIGHT };

/* What a visibility's callbacks receive. */
typedef struct tw_gaze {
    uint32_t size;
    tw_name seat;
    void *user;
    const tw_object *own; /* for `look`: the objects under the seat */
    uint32_t own_count;
    tw_part part; /* for `shows`: none when it is asked about the object itself */
    tw_object object;
} tw_gaze;

/* Once one is declared, a seat sees only TW_GAME, its own objects, what some `look` reveals, and
 * whatever stands in a cell in sight or is inside a seen object, unless some `shows` hides it.
 * Both callbacks are read-only and optional, and run on the true world. */
typedef struct tw_visibility_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    /* Calls tw_reveal_cell and tw_reveal_object. It runs as each command starts, and after each
     * action that changed terrain, an object of the seat, what one holds, or one it `follows`. */
    tw_status (*look)(tw_ctx *tw, const tw_gaze *gaze);
    /* Returns TW_REFUSED to hide an object, or a part of any seen object. It is asked again after
     * each look, and when the object changes. */
    tw_status (*shows)(tw_ctx *tw, const tw_gaze *gaze);
    const char *follows;   /* parts, separated by commas: "opaque, lamp" */
    const char *landmarks; /* a filter: the objects that a seat remembers with their cell */
    void *user;
    /* A part for which `shows` hides an object even on a cell in sight. If some kind has it, a move
     * that searches cells for what that kind is counts as a reveal. Since ABI 1.1. */
    const char *hides;
} tw_visibility_desc;

/* What a mask receives. */
typedef struct tw_masking {
    uint32_t size;
    tw_name seat;
    void *user;
    tw_object object;
    void *row; /* a copy of the object's part, which becomes the seat's */
} tw_masking;

/* For a mask's flags. Since ABI 1.1. */
enum {
    /* It only follows the fog, so it applies only in a game that has a visibility. */
    TW_ONLY_IN_FOG = 1 << 27,
    /* Its TW_REFUSED hides the whole object, with all that it holds, as a card is hidden. While the
     * mask's plugin is away, every object that has the part is hidden. */
    TW_HIDES_OBJECT = 1 << 28
};

/* For a part of which a seat may know only some. It applies in every seat's view. */
typedef struct tw_mask_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_ONLY_IN_FOG, TW_HIDES_OBJECT */
    const char *part;
    /* Read-only, on the true world, but it edits `row`. TW_REFUSED hides the whole part. It runs
     * again when the part changes, an object's seat or holder, or the terrain that the seat
     * remembers. */
    tw_status (*edit)(tw_ctx *tw, const tw_masking *masking);
    void *user;
} tw_mask_desc;

/* What a sampler receives. Since ABI 1.1. */
typedef struct tw_sampling {
    uint32_t size;
    tw_name seat; /* whose view this is */
    void *user;
} tw_sampling;

/* Guesses at what a seat cannot see, so that a bot can search a whole world. Since ABI 1.1. */
typedef struct tw_sampler_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    /* Runs on the seat's view before each iteration of a bot, and may call what is [write]. It adds
     * one random sample of the hidden objects and parts, using tw_roll. What it queues is dropped.
     * Objects that it spawns in the same order each time get the same handles, by which a bot knows
     * a move again. Samplers run in the order in which they were declared. */
    tw_status (*fill)(tw_ctx *tw, const tw_sampling *sampling);
    void *user;
} tw_sampler_desc;

/* Which seats a secret part is kept from: all but that of its object or of whoever carries the
 * object, or all. Since ABI 1.1. */
typedef int32_t tw_secrecy;
enum { TW_FROM_OTHERS = 1, TW_FROM_ALL };

typedef struct tw_visibility_1 {
    void (*declare)(tw_ctx *tw, const tw_visibility_desc *desc);
    void (*reveal_cell)(tw_ctx *tw, tw_cell cell, tw_fog fog);
    void (*reveal_object)(tw_ctx *tw, tw_object object);
    void (*remember)(tw_ctx *tw, tw_name seat, tw_cell cell);
    tw_name (*recall)(tw_ctx *tw, tw_name seat, tw_cell cell);
    void (*declare_mask)(tw_ctx *tw, const tw_mask_desc *desc);
    void (*make_secret)(tw_ctx *tw, const char *part, tw_secrecy from);
    tw_cells (*recall_all)(tw_ctx *tw, tw_name seat, int32_t level);
    void (*declare_sampler)(tw_ctx *tw, const tw_sampler_desc *desc);
} tw_visibility_1;

/* [setup] Declares what seats see, from the members of a tw_visibility_desc:
 * TW_VISIBILITY(tw, .name = "sight", .look = look, .follows = "opaque") */
#define TW_VISIBILITY(tw, ...)                                                                     \
    (tw)->visibility->declare(tw, TW_DESC(tw_visibility_desc, __VA_ARGS__))

/* [setup] Declares a mask over a part, from the members of a tw_mask_desc:
 * TW_MASK(tw, .part = "hand", .edit = turn_cards_over) */
#define TW_MASK(tw, ...) (tw)->visibility->declare_mask(tw, TW_DESC(tw_mask_desc, __VA_ARGS__))

/* [setup] Declares a sampler from the members of a tw_sampler_desc:
 * TW_SAMPLER(tw, .name = "mines", .fill = scatter_mines)
 * Since ABI 1.1. */
#define TW_SAMPLER(tw, ...)                                                                        \
    (tw)->visibility->declare_sampler(tw, TW_DESC(tw_sampler_desc, __VA_ARGS__))

/* [setup] Keeps a part out of seats' views, with or without a visibility. Unlike what `shows`
 * hides, it stays secret while this plugin is away. Of two calls the stricter holds.
 * Since ABI 1.1. */
static inline void tw_make_secret(tw_ctx *tw, const char *part, tw_secrecy from) {
    tw->visibility->make_secret(tw, part, from);
}

/* In `look`: puts a cell in sight, or with TW_REMEMBERED shows only its terrain. The most that any
 * call gives stands. A cell off the grid is ignored. */
static inline void tw_reveal_cell(tw_ctx *tw, tw_cell cell, tw_fog fog) {
    tw->visibility->reveal_cell(tw, cell, fog);
}

/* In `look`: shows an object, wherever it is and whatever `shows` says of it. */
static inline void tw_reveal_object(tw_ctx *tw, tw_object object) {
    tw->visibility->reveal_object(tw, object);
}

/* [write] Has a seat remember a cell's terrain and landmarks as they are now, as a map would. */
static inline void tw_remember(tw_ctx *tw, tw_name seat, tw_cell cell) {
    tw->visibility->remember(tw, seat, cell);
}

/* [read] A cell's terrain as a seat last saw it, as of the last action; 0 if it never has. With no
 * seat, with no visibility, and on a seat's view, this is tw_terrain. */
static inline tw_name tw_recall(tw_ctx *tw, tw_name seat, tw_cell cell) {
    return tw->visibility->recall(tw, seat, cell);
}

/* [read] The cells of a level for which tw_recall is not 0, row by row. In fog it costs what the
 * seat has seen, however large the level. Since ABI 1.1. */
static inline tw_cells tw_recall_all(tw_ctx *tw, tw_name seat, int32_t level) {
    return tw->visibility->recall_all(tw, seat, level);
}

#endif
