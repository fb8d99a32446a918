#include "support/abi_calls.h"

#include "base/memory.h"

#include <math.h>

/* Which of an argument's `count` ways to go wrong is wanted, from 1; 0 if none is. */
static int way(Attempt *attempt, int count, const char *argument, Outcome outcome) {
    int which = attempt->spoil - attempt->ways;
    attempt->ways += count;
    if (which < 1 || which > count)
        return 0;
    snprintf(attempt->how, sizeof attempt->how, "way %d to spoil %.50s", which, argument);
    attempt->outcome = outcome;
    return which;
}

/* The good value, or one of the bad ones. */
#define SPOIL(Type, outcome, good, ...)                                                            \
    ((Type[]){good, __VA_ARGS__}[way(attempt, COUNT_OF(((Type[]){__VA_ARGS__})), #good, outcome)])

#define NAMED(text) tw_intern(tw, text)
#define WILD 0x7ffffff0
/* Of no sort, of another sort, and no name at all. */
#define BAD_IDS NAMED("nonsense"), NAMED("stranger"), WILD
#define ID(good) SPOIL(tw_name, MUST_FAIL, good, 0, BAD_IDS)
#define ID_OR_0(good) SPOIL(tw_name, MUST_FAIL, good, BAD_IDS)
#define ANY_NAME(good) SPOIL(tw_name, MAY_FAIL, good, 0, BAD_IDS)
#define BAD_HANDLES props->stale, -1, INT64_MAX, INT64_MIN, 5, props->hero + ((tw_object)1 << 32)
#define HERO SPOIL(tw_object, MUST_PASS, props->hero, 0, BAD_HANDLES)
#define OWNER (way(attempt, 1, "the owner", MUST_FAIL) ? 0 : HERO_OR_DEAD)
#define HERO_OR_DEAD SPOIL(tw_object, MUST_PASS, props->hero, BAD_HANDLES)
#define BAD_CELLS                                                                                  \
    {-1, 0, 0}, {0, 0, 99}, { 8, 8, 0 }
#define HERE ((tw_cell){2, 2, 0})
#define CELL                                                                                       \
    SPOIL(tw_cell, MUST_PASS, HERE, BAD_CELLS, {INT32_MAX, INT32_MAX, 0},                          \
          {INT32_MIN, INT32_MIN, 0}, {0, 0, INT32_MIN})
#define ON_GRID SPOIL(tw_cell, MUST_FAIL, HERE, BAD_CELLS, {1 << 24, 1, 0})
#define AMONG(good) SPOIL(int32_t, MUST_FAIL, good, -1, 99, INT32_MAX)
#define NUMBER(good) SPOIL(int32_t, MAY_FAIL, good, 0, -1, INT32_MIN, INT32_MAX)
#define INDEX SPOIL(uint32_t, MUST_FAIL, 0, 99, UINT32_MAX)
#define AN_INT SPOIL(tw_value, MUST_FAIL, 1, INT64_MAX, INT64_MIN)
#define NEEDED(good) (way(attempt, 1, #good, MUST_FAIL) ? NULL : (good))
#define OPTIONAL(good) (way(attempt, 1, #good, MUST_PASS) ? NULL : (good))
#define WORD(good) SPOIL(const char *, MUST_FAIL, good, NULL, "", "no such thing")
#define ANY_TEXT(good) SPOIL(const char *, MUST_PASS, good, NULL, "", "no such thing")
#define WORD_OR_NULL(good) SPOIL(const char *, MUST_FAIL, good, "no such thing")
#define FLAGS SPOIL(uint32_t, MUST_FAIL, 0, TW_FAINT, 1U << 31)
#define REAL SPOIL(float, MUST_PASS, 1, NAN, INFINITY, -1e30F)
#define BAD_LISTS                                                                                  \
    {1, WILD}, {1, 0}, { WILD, tw_push(tw, (tw_list){0}, 1).id }
#define LIST SPOIL(tw_list, MUST_FAIL, tw_push(tw, (tw_list){0}, 1), BAD_LISTS)
#define ARGS NEEDED((&(tw_arg){WORD("coins"), AN_INT}))
#define PART ((tw_part){ID(props->purse.id)})
#define STRUCT_PART                                                                                \
    ((tw_part){SPOIL(tw_name, MUST_FAIL, props->purse.id, 0, BAD_IDS, NAMED("object"),             \
                     NAMED("wealthy"))})
#define FILTER ((tw_filter){ID_OR_0(props->filter.id)})
#define TRIGGER                                                                                    \
    ((tw_trigger){SPOIL(tw_name, MUST_FAIL, props->trigger.id, 0, BAD_IDS, props->purse.id)})
#define CANCELLER                                                                                  \
    ((tw_trigger){SPOIL(tw_name, MUST_FAIL, props->trigger.id, BAD_IDS, props->purse.id)})
#define SEAT ID(NAMED("player"))
#define PLY SPOIL(tw_ply, MUST_FAIL, first_ply(tw), 0, 12345)
#define REQUEST                                                                                    \
    DESC(tw_request, .ability = ID(NAMED("poke")), .actor = props->hero,                           \
         .item = SPOIL(tw_object, MUST_PASS, 0, BAD_HANDLES),                                      \
         .targets = {{HERO}, {.cell = CELL}, {.direction = NUMBER(1)}})
#define SCHEMA                                                                                     \
    {                                                                                              \
        SPOIL(uint32_t, MUST_FAIL, 4, 0, 8, UINT32_MAX), 1,                                        \
            DESC(tw_field_desc, .type = AMONG(TW_INT32), .name = WORD("n"), .offset = INDEX,       \
                 .width = SPOIL(uint32_t, MUST_FAIL, 4, 0, 3, 8), .spec = WORD_OR_NULL(NULL),      \
                 .initial = AN_INT)                                                                \
    }

/* A struct that starts with its size: null, with no size, or with a member of a later ABI. */
static void *sized(tw_ctx *tw, Attempt *attempt, const void *good, uint32_t size) {
    uint32_t *copy = memcpy(tw_scratch(tw, size + 8), good, size);
    copy[size / sizeof *copy] = 1;
    int which = way(attempt, 4, "the struct", MUST_FAIL);
    *copy = (uint32_t[]){size, 0, 0, size + 8, UINT32_MAX}[which];
    /* An older plugin's is shorter, and may lack what is needed. */
    int words = way(attempt, (int)size / 8 - 1, "the struct's length", MAY_FAIL);
    *copy = words ? 8 * (uint32_t)words : *copy;
    return which == 1 ? NULL : copy;
}
#define DESC(Type, ...) ((const Type *)sized(tw, attempt, TW_DESC(Type, __VA_ARGS__), sizeof(Type)))
#define TO_FILL(Type) NEEDED((&(Type){.size = SPOIL(uint32_t, MUST_FAIL, sizeof(Type), 0, WILD)}))

/* Whatever its second argument, it is never called. */
static tw_status idle(tw_ctx *tw, const void *given) { return tw_fail(tw, "%p", given); }
#define CALLBACK(Given) NEEDED((tw_status(*)(tw_ctx *, const Given *))idle)

/* Outside a bot, asking would itself be the misuse. */
#define first_ply(tw) (attempt->stage == AT_BOT ? tw_legal(tw).items[0] : 1)

static tw_ctx *after_a_move(tw_ctx *tw, Attempt *attempt) {
    if (attempt->stage == AT_BOT && !way(attempt, 1, "the move before", MUST_FAIL))
        tw_play(tw, first_ply(tw));
    return tw;
}

enum {
    EDIT_STAGES = WRITE_STAGES | AT_BULK,
    /* Where the running callback has arguments or parameters. */
    ARG_STAGES = AT_USE | AT_WRAPPER | AT_ACTION | AT_REFRESH | AT_PROCESSOR | AT_LISTENER |
                 AT_BULK | AT_CHECK | AT_CANDIDATES | AT_TRY | AT_QUESTION | AT_BEHAVIOUR |
                 AT_PANEL | AT_MIGRATION
};

// clang-format off
#define CALLS(X) \
X(core, report, "tw_refuse", ANY_STAGE & ~SETUP_STAGES, tw, AMONG(TW_REFUSED), OPTIONAL("no")) \
X(core, intern, "tw_intern", ANY_STAGE, tw, ANY_TEXT("word")) \
X(core, text, "tw_text", ANY_STAGE, tw, SPOIL(tw_name, MUST_FAIL, 0, WILD)) \
X(core, need, "tw_need", SETUP_STAGES, tw, AMONG(TW_SPACE_PART), WORD("purse")) \
X(core, declared, "tw_declared", ANY_STAGE, tw, AMONG(TW_SPACE_PART), ANY_TEXT("purse")) \
X(core, scratch, "tw_scratch", ANY_STAGE, tw, SPOIL(size_t, MUST_PASS, 1, 0)) \
X(core, offer, "tw_offer", SETUP_STAGES, tw, NEEDED("novel/1"), NEEDED(props), FLAGS) \
X(core, table, "tw_table", READ_STAGES | SETUP_STAGES, tw, (tw_slot){ID(props->slot.id)}) \
X(core, failed, "tw_failed", ANY_STAGE, tw) \
X(core, add_to_failure, "tw_add_to_failure", ANY_STAGE, tw, ANY_TEXT("more")) \
X(core, spend, "tw_spend", ANY_STAGE, tw, SPOIL(uint32_t, MAY_FAIL, 1, UINT32_MAX)) \
X(core, refuse_technically, "tw_refuse", ANY_STAGE & ~SETUP_STAGES, tw, OPTIONAL("no")) \
X(core, if_declared, "TW_OPTIONAL_ID", ANY_STAGE, tw, AMONG(TW_SPACE_PART), ANY_NAME(NAMED("purse"))) \
X(core, set_source_place, "TW_ID", SETUP_STAGES, tw, ANY_TEXT("test.c:1")) \
\
X(world, declare_part, "TW_PART", SETUP_STAGES, tw, DESC(tw_part_desc, FLAGS, WORD("novel"), SCHEMA, WORD_OR_NULL(NULL))) \
X(world, declare_interface, "TW_INTERFACE", SETUP_STAGES, tw, DESC(tw_interface_desc, FLAGS, WORD("novel"), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL))) \
X(world, filter, "tw_make_filter", SETUP_STAGES, tw, OPTIONAL(WORD_OR_NULL("purse"))) \
X(world, dice, "tw_make_dice", SETUP_STAGES, tw, WORD("novel")) \
X(world, spawn, "tw_spawn", WRITE_STAGES, tw, ID_OR_0(0), ON_GRID, NEEDED((&(tw_arg){WORD("purse.coins"), AN_INT})), 1) \
X(world, erase, "tw_delete", WRITE_STAGES, tw, way(attempt, 1, "the object", MUST_FAIL) ? TW_GAME : HERO) \
X(world, alive, "tw_alive", READ_STAGES, tw, HERO) \
X(world, named, "tw_named", READ_STAGES, tw, ANY_NAME(NAMED("hero"))) \
X(world, has, "tw_has", READ_STAGES, tw, HERO, PART) \
X(world, get, "tw_get", READ_STAGES, tw, HERO, STRUCT_PART) \
X(world, edit, "tw_edit", EDIT_STAGES, tw, HERO, STRUCT_PART) \
X(world, add, "tw_add", WRITE_STAGES, tw, HERO, STRUCT_PART) \
X(world, remove, "tw_remove", WRITE_STAGES, tw, HERO, STRUCT_PART) \
X(world, read, "tw_read", READ_STAGES, tw, HERO, (tw_field){ID(props->coins.id)}, INDEX) \
X(world, write, "tw_write", EDIT_STAGES, tw, HERO, (tw_field){ID(props->coins.id)}, INDEX, AN_INT) \
X(world, relation, "tw_relation_of", READ_STAGES, tw, HERO, HERO) \
X(world, matches, "tw_matches", READ_STAGES, tw, HERO, FILTER, HERO) \
X(world, find, "tw_find", READ_STAGES, tw, FILTER, HERO) \
X(world, item, "tw_item", ANY_STAGE, tw, LIST, INDEX) \
X(world, splice, "tw_splice", ANY_STAGE, tw, LIST, INDEX, INDEX, NEEDED(&(tw_value){1}), SPOIL(uint32_t, MUST_FAIL, 1, UINT32_MAX)) \
X(world, roll, "tw_roll", WRITE_STAGES, tw, (tw_dice){SPOIL(tw_name, MUST_FAIL, props->dice.id, 0, BAD_IDS, props->purse.id)}, NUMBER(1), NUMBER(6)) \
X(world, parse_filter, "tw_parse_filter", READ_STAGES, tw, OPTIONAL(WORD_OR_NULL("purse !hostile"))) \
\
X(grid, add_level, "tw_add_level", WRITE_STAGES, tw, (tw_extent){SPOIL(int32_t, MUST_FAIL, 2, 0, -1, INT32_MAX), NUMBER(2)}) \
X(grid, extent, "tw_level_extent", READ_STAGES, tw, NUMBER(0)) \
X(grid, terrain, "tw_terrain", READ_STAGES, tw, CELL) \
X(grid, set_terrain, "tw_set_terrain", WRITE_STAGES, tw, ON_GRID, ID_OR_0(NAMED("floor"))) \
X(grid, terrain_part_at, "tw_terrain_part_at", READ_STAGES, tw, CELL, PART) \
X(grid, directions, "tw_directions", READ_STAGES, tw) \
X(grid, direction, "tw_direction_named", ANY_STAGE, tw, ANY_TEXT("up")) \
X(grid, neighbour, "tw_neighbour", READ_STAGES, tw, CELL, AMONG(1)) \
X(grid, toward, "tw_toward", READ_STAGES, tw, CELL, CELL) \
X(grid, distance, "tw_distance", READ_STAGES, tw, CELL, CELL) \
X(grid, where, "tw_where", READ_STAGES, tw, HERO) \
X(grid, first_at, "tw_first_at", READ_STAGES, tw, CELL, FILTER, HERO) \
X(grid, find_near, "tw_find_near", READ_STAGES, tw, CELL, NUMBER(2), FILTER, HERO) \
X(grid, read_terrain, "tw_read_terrain", READ_STAGES, tw, CELL, (tw_extent){SPOIL(int32_t, MUST_PASS, 2, 0, -1), 2}, NEEDED((tw_name[4]){0})) \
X(grid, terrain_part, "tw_terrain_part", READ_STAGES, tw, ANY_NAME(NAMED("floor")), PART) \
X(grid, match_block, "tw_match_block", READ_STAGES, tw, NEEDED(&CELL), FILTER, HERO) \
X(grid, terrain_field, "tw_terrain_field", READ_STAGES, tw, ANY_NAME(NAMED("floor")), (tw_field){ID(props->coins.id)}, INDEX) \
X(grid, shape, "tw_grid_shape", READ_STAGES, tw) \
X(grid, add_shaped_level, "tw_add_shaped_level", WRITE_STAGES, tw, (tw_extent){SPOIL(int32_t, MUST_FAIL, 2, 0, -1, INT32_MAX), 2}, SPOIL(tw_shape, MUST_FAIL, TW_SQUARES, TW_ODD_ROWS, -1, INT32_MAX)) \
X(grid, turned, "tw_turned", READ_STAGES, tw, NUMBER(1), NUMBER(1)) \
X(grid, cells_within, "tw_cells_within", READ_STAGES, tw, CELL, NUMBER(2)) \
X(grid, line_steps, "tw_line_steps", READ_STAGES, tw, CELL, CELL) \
X(grid, line_cell, "tw_line_cell", READ_STAGES, tw, CELL, CELL, NUMBER(1), true) \
X(grid, footprint, "tw_footprint", READ_STAGES, tw, SPOIL(tw_name, MUST_FAIL, NAMED("2x2"), NAMED("nonsense"), NAMED("9x9")), CELL) \
X(grid, kind_size, "tw_kind_size", READ_STAGES, tw, ANY_NAME(NAMED("hero"))) \
X(grid, nearest_cell, "tw_nearest_cell", READ_STAGES, tw, HERO, CELL) \
X(grid, gap_between, "tw_gap_between", READ_STAGES, tw, HERO, HERO) \
X(grid, find_around, "tw_find_around", READ_STAGES, tw, HERO, NUMBER(2), FILTER, HERO) \
X(grid, lattice, "tw_grid_lattice", READ_STAGES, tw) \
X(grid, compass_direction, "tw_compass_direction", READ_STAGES, tw, NUMBER(1)) \
X(grid, step_cells, "tw_step_cells", READ_STAGES, tw, CELL, AMONG(1), (tw_cell[3]){{0}}) \
\
X(queue, declare_action, "TW_ACTION", SETUP_STAGES, tw, DESC(tw_action_desc, FLAGS, WORD("novel"), SCHEMA, CALLBACK(tw_act))) \
X(queue, declare_trigger, "tw_declare_trigger", SETUP_STAGES, tw, WORD("novel")) \
X(queue, queue, "tw_queue", WRITE_STAGES, tw, AMONG(TW_APPEND), (tw_action){ID(props->action.id)}, OWNER, OPTIONAL(&(int32_t){1}), CANCELLER) \
X(queue, ask_seat, "tw_ask_seat", WRITE_STAGES, tw, DESC(tw_choice, SEAT, ANY_TEXT("well?"), WORD("yes, no"), OWNER, OPTIONAL(&(int32_t){1}), {ID(props->action.id)}, AMONG(TW_APPEND))) \
X(queue, set_trigger, "tw_lower", WRITE_STAGES, tw, HERO, TRIGGER, false) \
X(queue, raised, "tw_raised", READ_STAGES, tw, HERO, TRIGGER) \
X(queue, cause, "tw_get_cause", READ_STAGES, tw, TO_FILL(tw_cause)) \
X(queue, set_cause, "tw_set_cause", WRITE_STAGES, tw, DESC(tw_cause, SPOIL(tw_name, MUST_FAIL, 0, WILD), HERO, HERO)) \
X(queue, cancel, "tw_cancel", WRITE_STAGES, tw, way(attempt, 1, "the owner", MUST_FAIL) ? TW_GAME : HERO) \
\
X(abilities, declare, "TW_ABILITY", SETUP_STAGES, tw, DESC(tw_ability_desc, FLAGS, WORD("novel"), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), SCHEMA)) \
X(abilities, wrap, "TW_WRAP", SETUP_STAGES, tw, DESC(tw_wrap_desc, FLAGS, WORD("poke"), CALLBACK(tw_use))) \
X(abilities, inner, "tw_inner", AT_WRAPPER, tw) \
X(abilities, candidate, "tw_candidate", AT_CANDIDATES, tw, NEEDED((&(tw_target){HERO, CELL, NUMBER(1)}))) \
X(abilities, can, "tw_can", READ_STAGES, tw, REQUEST) \
X(abilities, can_any, "tw_can_any", READ_STAGES, tw, HERO, ID(NAMED("poke"))) \
X(abilities, use_now, "tw_use_now", WRITE_STAGES, tw, REQUEST) \
X(abilities, queue_use, "tw_queue_use", WRITE_STAGES, tw, AMONG(TW_APPEND), REQUEST, CANCELLER) \
X(abilities, queue_refresh, "tw_queue_refresh", WRITE_STAGES, tw, AMONG(TW_APPEND), OWNER, ID_OR_0(NAMED("poke"))) \
X(abilities, try_use, "tw_try", READ_STAGES & ~AT_BEHAVIOUR, tw, REQUEST, NULL, NULL) \
X(abilities, redirect, "tw_redirect", AT_USE | AT_WRAPPER | AT_CHECK, tw, REQUEST) \
\
X(processors, declare, "TW_PROCESSOR", SETUP_STAGES, tw, DESC(tw_processor_desc, FLAGS, WORD("novel"), WORD_OR_NULL(NULL), WORD_OR_NULL("dusk"), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), SCHEMA, CALLBACK(tw_process))) \
X(processors, declare_phase, "tw_declare_phase", SETUP_STAGES, tw, WORD("novel")) \
X(processors, run, "TW_RUN", WRITE_STAGES, tw, DESC(tw_run_desc, AMONG(TW_APPEND), {SPOIL(tw_name, MUST_FAIL, 0, props->phase.id)}, {ID(props->processor.id)}, HERO, ARGS, 1, FILTER)) \
X(processors, bulk_get, "tw_bulk_get", AT_BULK, tw, STRUCT_PART) \
X(processors, bulk_edit, "tw_bulk_edit", AT_BULK, tw, STRUCT_PART) \
\
X(events, declare, "TW_EVENT", SETUP_STAGES, tw, DESC(tw_event_desc, FLAGS, WORD("novel"), WORD_OR_NULL(NULL))) \
X(events, listen, "TW_LISTEN", SETUP_STAGES, tw, DESC(tw_listener_desc, NUMBER(0), ANY_TEXT("novel"), WORD("paid"), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), CALLBACK(tw_heard))) \
X(events, send, "tw_send", WRITE_STAGES, tw, HERO, (tw_event){ID(props->event.id)}, ARGS, 1) \
X(events, get_arg, "tw_get_arg", ARG_STAGES, tw, WORD("coins")) \
X(events, amend, "tw_amend", AT_LISTENER | AT_QUESTION, tw, WORD("coins"), AN_INT) \
\
X(turns, declare, "TW_TURN_ORDER", SETUP_STAGES, tw, DESC(tw_turn_order_desc, FLAGS, WORD("novel"), CALLBACK(tw_turn))) \
X(turns, seat, "tw_seat", READ_STAGES, tw, SPOIL(uint32_t, MUST_PASS, 0, UINT32_MAX)) \
X(turns, queue_turn_order, "tw_queue_turn_order", WRITE_STAGES, tw) \
X(turns, give, "tw_give_turn", WRITE_STAGES, tw, SEAT, HERO) \
X(turns, set_score, "tw_set_score", WRITE_STAGES, tw, SEAT, NUMBER(1)) \
X(turns, end, "tw_end_game", WRITE_STAGES, tw, ID_OR_0(0)) \
X(turns, allow_sealed, "tw_allow_sealed_moves", SETUP_STAGES, tw) \
X(turns, give_sealed, "tw_give_sealed_turn", WRITE_STAGES, tw, SEAT) \
X(turns, share_win, "tw_share_win", WRITE_STAGES, tw, SEAT) \
X(turns, has_won, "tw_has_won", READ_STAGES, tw, SEAT) \
\
X(view, declare_message, "tw_declare_message", SETUP_STAGES, tw, WORD("novel"), SPOIL(const char *, MUST_FAIL, "{n}", "{}", "{n: thing}")) \
X(view, say, "tw_say", WRITE_STAGES, tw, ID_OR_0(0), (tw_message){ID(props->message.id)}, ARGS, 1) \
X(view, declare_behaviour, "TW_BEHAVIOUR", SETUP_STAGES, tw, DESC(tw_behaviour_desc, FLAGS, WORD("novel"), SCHEMA, SCHEMA, CALLBACK(tw_frame), NULL, WORD_OR_NULL(NULL), NUMBER(1))) \
X(view, behaviour_named, "tw_behaviour_named", SETUP_STAGES, tw, WORD("novel")) \
X(view, cue, "TW_CUE", WRITE_STAGES, tw, DESC(tw_cue, FLAGS, HERO, CELL, CELL, {ID(props->cue.id)}, NUMBER(1))) \
X(view, done, "tw_done", AT_BEHAVIOUR, tw, false) \
X(view, draw, "tw_draw", AT_BEHAVIOUR, tw, DESC(tw_pose, .x = REAL, .scale = REAL, .angle = REAL, .visual = ANY_NAME(0), .text = ANY_TEXT("7"))) \
X(view, play_sound, "tw_play_sound", AT_BEHAVIOUR, tw, ID(NAMED("clink"))) \
X(view, scatter, "tw_scatter", AT_BEHAVIOUR, tw) \
\
X(content, declare_settings, "TW_SETTINGS", SETUP_STAGES, tw, NEEDED((&(tw_schema)SCHEMA))) \
X(content, settings, "tw_settings", READ_STAGES, tw) \
X(content, declare_section, "TW_SECTION", SETUP_STAGES, tw, DESC(tw_section_desc, FLAGS, WORD("novel"), CALLBACK(tw_section))) \
X(content, entry, "tw_section_entry", AT_SECTION, tw, INDEX) \
X(content, keep, "tw_keep", SETUP_STAGES, tw, SPOIL(size_t, MUST_PASS, 1, 0)) \
X(content, type_of, "tw_type_of", ANY_STAGE, tw, AMONG(TW_SPACE_PART), ANY_TEXT("purse"), ANY_TEXT("coins")) \
X(content, unknown, "tw_fail_unknown", SETUP_STAGES, (attempt->outcome = MUST_FAIL, tw), SPOIL(tw_space, MUST_FAIL, TW_SPACE_PART, TW_SPACE_VISUAL, -1, 99), WORD("purse"), WORD("pearls")) \
X(content, traits_of, "tw_traits_of", ANY_STAGE, tw, AMONG(TW_SPACE_PART), ANY_TEXT("purse")) \
X(content, parse_field, "tw_parse_field", READ_STAGES, tw, WORD("purse.coins"), WORD("1"), NEEDED(&(tw_value){0})) \
X(content, section_value, "tw_section_value", AT_SECTION, tw, INDEX, WORD("int")) \
X(content, parse_value, "tw_parse_value", SETUP_STAGES, tw, NEEDED("size"), WORD("1"), WORD("int"), NEEDED(&(tw_value){0})) \
X(content, check_name, "tw_check_name", SETUP_STAGES, tw, AMONG(TW_SPACE_PART), NEEDED("purse"), NEEDED("owner"), NEEDED("ann")) \
X(content, need_command, "tw_need_command", SETUP_STAGES, tw, NEEDED("undo")) \
X(content, length_of, "tw_length_of", ANY_STAGE, tw, ANY_TEXT("purse"), ANY_TEXT("coins")) \
X(content, declare_words, "tw_declare_words", SETUP_STAGES, tw, ANY_TEXT("Gold")) \
\
X(panels, declare, "TW_PANEL", SETUP_STAGES, tw, DESC(tw_panel_desc, FLAGS, WORD("novel"), SCHEMA, CALLBACK(tw_panel), NULL, AMONG(TW_POPUP))) \
X(panels, show, "tw_show", AT_PANEL, tw, DESC(tw_widget, AMONG(TW_LINE), ANY_TEXT("Gold"), .object = HERO, .cell = CELL, .flags = SPOIL(uint32_t, MUST_FAIL, TW_FAINT, TW_KEYED), .visual = ANY_NAME(0))) \
X(panels, draw_tile, "tw_draw_tile", AT_PANEL, tw, DESC(tw_tile, FLAGS, NEEDED("a.png"), .x = REAL)) \
X(panels, image_extent, "tw_image_extent", AT_PANEL, tw, NEEDED("a.png")) \
X(panels, listed, "tw_listed", AT_PANEL, tw, AMONG(TW_KEYS), SPOIL(uint32_t, MUST_PASS, 0, UINT32_MAX), TO_FILL(tw_widget)) \
X(panels, field_text, "tw_field_text", READ_STAGES, tw, HERO, (tw_field){ID_OR_0(props->coins.id)}) \
X(panels, title, "tw_title", READ_STAGES, tw, HERO) \
X(panels, draw_figure, "tw_draw_figure", AT_PANEL, tw, DESC(tw_figure, ANY_NAME(0), ANY_TEXT("Ace"), HERO, .x = NUMBER(1))) \
X(panels, set_tiling, "tw_set_tiling", AT_PANEL, tw, DESC(tw_tiling, AMONG(TW_ISOMETRIC), SPOIL(int32_t, MUST_FAIL, 32, 0, -1), SPOIL(int32_t, MUST_FAIL, 16, 0), SPOIL(int32_t, MUST_FAIL, 0, -1))) \
X(panels, set_music, "tw_set_music", AT_PANEL, tw, ID_OR_0(NAMED("tune"))) \
\
X(bots, declare, "TW_BOT", SETUP_STAGES, tw, DESC(tw_bot_desc, FLAGS, WORD("novel"), CALLBACK(tw_thought), SPOIL(uint32_t, MUST_FAIL, 0, UINT32_MAX))) \
X(bots, legal, "tw_legal", AT_BOT, tw) \
X(bots, play, "tw_play", AT_BOT, tw, PLY) \
X(bots, take_back, "tw_take_back", AT_BOT, after_a_move(tw, attempt)) \
X(bots, to_move, "tw_to_move", AT_BOT, tw) \
X(bots, lead, "tw_lead", AT_BOT, tw, SEAT) \
X(bots, random, "tw_random", AT_BOT, tw, SPOIL(uint32_t, MUST_PASS, 2, 0, UINT32_MAX)) \
X(bots, reserve, "tw_reserve", AT_BOT, tw, SPOIL(size_t, MUST_PASS, 8, 0, SIZE_MAX)) \
X(bots, prefer, "tw_prefer", AT_BOT, tw, PLY) \
\
X(commands, declare, "TW_COMMAND", SETUP_STAGES, tw, DESC(tw_command_desc, FLAGS, WORD("novel"), ANY_TEXT("X"), ANY_TEXT("does"), CALLBACK(tw_query))) \
X(commands, parse, "tw_parse", READ_STAGES, tw, NEEDED("1"), AMONG(TW_INT32), NEEDED(&(tw_value){0})) \
X(commands, answer, "tw_answer", AT_COMMAND, tw, ANY_TEXT("1"), WORD_OR_NULL(NULL)) \
\
X(visibility, declare, "TW_VISIBILITY", SETUP_STAGES, tw, DESC(tw_visibility_desc, FLAGS, WORD("novel"), CALLBACK(tw_gaze), NULL, WORD_OR_NULL(NULL), WORD_OR_NULL(NULL), NULL, WORD_OR_NULL(NULL))) \
X(visibility, reveal_cell, "tw_reveal_cell", AT_LOOK, tw, CELL, AMONG(TW_IN_SIGHT)) \
X(visibility, reveal_object, "tw_reveal_object", AT_LOOK, tw, HERO) \
X(visibility, remember, "tw_remember", WRITE_STAGES, tw, SEAT, CELL) \
X(visibility, recall, "tw_recall", READ_STAGES, tw, ID_OR_0(NAMED("player")), CELL) \
X(visibility, declare_mask, "TW_MASK", SETUP_STAGES, tw, DESC(tw_mask_desc, FLAGS, WORD("alarm"), CALLBACK(tw_masking))) \
X(visibility, make_secret, "tw_make_secret", SETUP_STAGES, tw, WORD("alarm"), AMONG(TW_FROM_ALL)) \
X(visibility, recall_all, "tw_recall_all", READ_STAGES, tw, ID_OR_0(NAMED("player")), NUMBER(0)) \
X(visibility, declare_sampler, "TW_SAMPLER", SETUP_STAGES, tw, DESC(tw_sampler_desc, FLAGS, WORD("novel"), CALLBACK(tw_sampling))) \
\
X(maps, declare, "TW_MAP_FORMAT", SETUP_STAGES, tw, DESC(tw_map_format_desc, FLAGS, WORD("novel"), CALLBACK(tw_map))) \
X(maps, at_line, "tw_at_line", AT_MAP_FORMAT, tw, NUMBER(1)) \
X(maps, file, "tw_map_file", AT_MAP_FORMAT, tw, WORD_OR_NULL(NULL))
// clang-format on

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define DEFINE(table, member, name, stages, ...)                                                   \
    static void table##_##member(tw_ctx *tw, const Props *props, Attempt *attempt) {               \
        (void)props, (void)attempt;                                                                \
        tw->table->member(__VA_ARGS__);                                                            \
    }
CALLS(DEFINE)

#define LIST_ONE(table, member, name, stages, ...)                                                 \
    {name, stages, offsetof(tw_ctx, table), offsetof(tw_##table##_1, member), table##_##member},
const AbiCall abi_calls[] = {CALLS(LIST_ONE)};
const size_t abi_call_count = COUNT_OF(abi_calls);
