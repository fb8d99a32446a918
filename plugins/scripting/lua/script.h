/* A loaded script, which has a Lua state of its own, and the calls that are made into it.
 *
 * The collector runs only between a script's calls. So a script cannot watch it work, and a pointer
 * to a Lua string is good until the call ends, whether or not the string stays on the stack. */
#ifndef LUA_SCRIPT_H
#define LUA_SCRIPT_H

#include <turnwise/loader.h>

#include <lauxlib.h>
#include <lua.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* What a field holds. */
typedef struct FieldType {
    tw_type type;
    tw_type item_type; /* of a list */
} FieldType;

/* A field that the host has been asked about. */
typedef struct KnownField {
    tw_space space;
    tw_name owner, name;
    FieldType holds;
    tw_field path;   /* of a part's field */
    uint32_t length; /* above 1 for an array */
} KnownField;

typedef struct Script {
    lua_State *L;
    const tw_script *loading; /* null once it has loaded */
    tw_script kept;           /* only its `at_line`, and its sources' names */
    struct Call *call;        /* the innermost of its own */
    uint64_t calls;           /* how many have begun */
    bool traced;              /* its stack is already in the running failure's traceback */
    bool out_of_memory;       /* the system refused some, in the running call */
    void *unfreed;            /* the first of the blocks that Lua has let go of since */

    size_t heap;             /* the bytes that its state holds: now, */
    size_t heap_at_entry;    /* as its outermost call began, */
    size_t heap_collected;   /* and after the last collection */
    size_t string_header;    /* the bytes that a string takes besides its own */
    size_t longest_loaded;   /* of the strings that it made while loading */
    int links, links_loaded; /* see budget_count_links: in its outermost call, and while loading */

    const void *metatables[8]; /* by UserdataSort */
    tw_dice dice;
    const struct Layout *settings;
    const struct Action *actions;
    KnownField fields[256]; /* by a hash of space, owner and name */
} Script;

/* What a call has used, together with all the calls that it has set off, in any script. */
typedef struct Usage {
    int64_t steps;
    int64_t unbilled; /* steps that are not in `steps` yet */
    size_t bytes;
    size_t longest; /* of the strings that it may have */
} Usage;

typedef enum CallSort {
    CALL_RULE,
    CALL_CHECK, /* nil refuses, as false does */
    CALL_COST,  /* within a search for a path, which must not see the world change */
    CALL_BEHAVIOUR,
    CALL_PANEL
} CallSort;

typedef struct Call {
    tw_ctx *tw;
    Script *script;
    CallSort sort;
    const void *given; /* what the host passed to the callback */
    void *user;

    /* The rest is call_run's. */
    struct Call *outer; /* of the same script */
    Usage *usage;
    uint64_t number;
    tw_status status;
    bool ending;       /* it is being unwound, and no pcall may stop that */
    bool host_refused; /* so the host has a reason, for a callback that gives none */
} Call;

static inline Script *script_of(lua_State *L) { return *(Script **)lua_getextraspace(L); }
static inline Call *call_of(lua_State *L) { return script_of(L)->call; }
static inline tw_ctx *host_of(lua_State *L) { return call_of(L)->tw; }

/* The places in Lua's registry. */
enum {
    REGISTRY_GLOBALS = LUA_RIDX_LAST + 8,
    REGISTRY_CALLBACKS, /* an array of the functions that the host may call */
    REGISTRY_MODULES,   /* by name, what each returned */
    REGISTRY_CLASSES,   /* by name, a table of members */
    REGISTRY_FROZEN,    /* each frozen table, by the table that has its contents */
    REGISTRY_LINKS,     /* a set of the tables that `links` has counted */
    REGISTRY_OBJECTS,   /* the only userdata for each handle */
    REGISTRY_CELLS,     /* and for each cell */
    REGISTRY_METATABLES /* and on, by UserdataSort */
};

/* Pushes one of those places. */
static inline void push_registered(lua_State *L, int place) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, place);
}

#endif
