/* A good call of every function of the ABI, and ways to spoil each of its arguments. */
#ifndef TESTS_SUPPORT_ABI_CALLS_H
#define TESTS_SUPPORT_ABI_CALLS_H

#include <turnwise/plugin.h>

/* The sorts of callback, as bits. */
typedef enum Stage {
    AT_SETUP = 1 << 0,
    AT_SECTION = 1 << 1,
    AT_USE = 1 << 2,
    AT_WRAPPER = 1 << 3,
    AT_ACTION = 1 << 4,
    AT_REFRESH = 1 << 5,
    AT_PROCESSOR = 1 << 6,
    AT_LISTENER = 1 << 7,
    AT_TURN_ORDER = 1 << 8,
    AT_MAP_FORMAT = 1 << 9,
    AT_BULK = 1 << 10,
    AT_CHECK = 1 << 11,
    AT_CANDIDATES = 1 << 12,
    AT_TRY = 1 << 13,
    AT_QUESTION = 1 << 14,
    AT_ALLOWS = 1 << 15,
    AT_COMMAND = 1 << 16,
    AT_LOOK = 1 << 17,
    AT_SHOWS = 1 << 18,
    AT_MASK = 1 << 19,
    AT_BEHAVIOUR = 1 << 20,
    AT_PANEL = 1 << 21,
    AT_BOT = 1 << 22,
    AT_MIGRATION = 1 << 23
} Stage;

/* As the headers write them in brackets. */
enum {
    ANY_STAGE = 2 * AT_MIGRATION - 1,
    SETUP_STAGES = AT_SETUP | AT_SECTION,
    READ_STAGES = ANY_STAGE & ~(SETUP_STAGES | AT_MIGRATION),
    WRITE_STAGES = READ_STAGES & (AT_BULK - 1)
};

typedef struct Purse {
    int32_t coins;
    tw_name owner;
    tw_list debts;
    tw_direction way;
    uint32_t colour;
    tw_object friend;
} Purse;

/* What the calls are about. The game that makes them must declare it all. */
typedef struct Props {
    tw_object hero, stale;
    tw_part purse;
    tw_field coins;
    tw_filter filter;
    tw_dice dice;
    tw_action action;
    tw_trigger trigger;
    tw_processor processor;
    tw_phase phase;
    tw_event event;
    tw_message message;
    tw_behaviour cue;
    tw_slot slot;
} Props;

typedef enum Outcome { MUST_PASS, MUST_FAIL, MAY_FAIL } Outcome;

/* One call. The ways to spoil it are numbered from 1, through all of its arguments. */
typedef struct Attempt {
    Stage stage;
    int spoil; /* 0 for none */
    int ways;  /* counted so far */
    char how[80];
    Outcome outcome;
} Attempt;

typedef struct AbiCall {
    const char *name; /* as an error gives it */
    uint32_t stages;
    size_t table, member; /* offsets in the context and in that table */
    void (*make)(tw_ctx *tw, const Props *props, Attempt *attempt);
} AbiCall;

extern const AbiCall abi_calls[];
extern const size_t abi_call_count;

#endif
