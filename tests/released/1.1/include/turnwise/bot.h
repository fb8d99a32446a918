/* Bots: plugins that choose a seat's moves, in any game, by trying them and taking them back.
 *
 * A bot thinks on its seat's view, with dice other than the game's. The game's samplers fill that
 * view with a new guess before each iteration, so the moves that follow the first may differ from
 * one to the next. A bot may call what is [read], and changes the world only with tw_play. */
#ifndef TURNWISE_BOT_H
#define TURNWISE_BOT_H

#include "core.h"
#include "schema.h"

/* A move: a use, or the answer to a choice. Never 0. Throughout one decision the same move has the
 * same number; the number means nothing else, and may be another in the next run. */
typedef uint64_t tw_ply;

typedef struct tw_plies {
    const tw_ply *items;
    size_t count;
} tw_plies;

/* For `think` to return when it needs no more iterations. */
enum { TW_DECIDED = 3 };

/* What a bot receives. */
typedef struct tw_thought {
    uint32_t size;
    tw_name seat; /* for which it decides */
    void *user;
    void *memory;       /* as the descriptor asks, or null; zeroed when a decision begins */
    uint64_t iteration; /* of this decision, from 0 */
} tw_thought;

typedef struct tw_bot_desc {
    uint32_t size;
    uint32_t flags;   /* TW_REPLACES */
    const char *name; /* chosen by --seats */
    /* One iteration, which should take a few milliseconds at most. It is called until the budget
     * is spent or it returns TW_DECIDED, and not at all if there is only one move. Each call starts
     * at the position to decide, with fresh dice; what it has played is taken back when it returns.
     * A decision may be dropped between any two calls. */
    tw_status (*think)(tw_ctx *tw, const tw_thought *thought);
    uint32_t memory;     /* in bytes */
    uint32_t iterations; /* the budget, unless --seats gives one; 0 for 1000 */
    void *user;
} tw_bot_desc;

typedef struct tw_bots_1 {
    void (*declare)(tw_ctx *tw, const tw_bot_desc *desc);
    tw_plies (*legal)(tw_ctx *tw);
    tw_status (*play)(tw_ctx *tw, tw_ply ply);
    void (*take_back)(tw_ctx *tw);
    tw_name (*to_move)(tw_ctx *tw);
    tw_value (*lead)(tw_ctx *tw, tw_name seat);
    uint32_t (*random)(tw_ctx *tw, uint32_t count);
    void *(*reserve)(tw_ctx *tw, size_t size);
    void (*prefer)(tw_ctx *tw, tw_ply ply);
} tw_bots_1;

/* [setup] Declares a bot from the members of a tw_bot_desc:
 * TW_BOT(tw, .name = "greedy", .think = think, .memory = sizeof(Best)) */
#define TW_BOT(tw, ...) (tw)->bots->declare(tw, TW_DESC(tw_bot_desc, __VA_ARGS__))

/* In `think`: the moves of whichever seat is to move, after what has been played so far. There are
 * none once the game is over, and may be none where the view hides a seat's objects. */
static inline tw_plies tw_legal(tw_ctx *tw) { return tw->bots->legal(tw); }

/* In `think`: plays one of tw_legal's moves and all that follows from it. Returns TW_REFUSED, with
 * nothing changed, if a rule refuses or fails. Pointers from tw_get are no longer valid.
 * In a sealed round the bot's own seat is the one to move, and the others' moves are then made at
 * random within this call. */
static inline tw_status tw_play(tw_ctx *tw, tw_ply ply) { return tw->bots->play(tw, ply); }

/* In `think`: takes back the last move played. Pointers from tw_get are no longer valid. */
static inline void tw_take_back(tw_ctx *tw) { tw->bots->take_back(tw); }

/* In `think`: the seat that must move or choose, or 0 once the game is over. */
static inline tw_name tw_to_move(tw_ctx *tw) { return tw->bots->to_move(tw); }

/* In `think`: a seat's score less the best of the others', or its score if it plays alone. */
static inline tw_value tw_lead(tw_ctx *tw, tw_name seat) { return tw->bots->lead(tw, seat); }

/* In `think`: a number below `count`, from the bot's own dice, which a seed makes repeatable. */
static inline uint32_t tw_random(tw_ctx *tw, uint32_t count) { return tw->bots->random(tw, count); }

/* In `think`: zeroed memory that the host takes back when the decision ends. Null once a decision
 * has had 256 MiB. */
static inline void *tw_reserve(tw_ctx *tw, size_t size) { return tw->bots->reserve(tw, size); }

/* In `think`: names the move to make if the budget ends now. The last call stands. */
static inline void tw_prefer(tw_ctx *tw, tw_ply ply) { tw->bots->prefer(tw, ply); }

#endif
