/* What version 1.1 promises. It must compile with every later one's headers. */
#include <hud/hud.h>
#include <life/life.h>
#include <march/march.h>
#include <paths/paths.h>
#include <sight/sight.h>
#include <space/space.h>
#include <textmap/textmap.h>
#include <turnwise/ability.h>
#include <turnwise/block.h>
#include <turnwise/bot.h>
#include <turnwise/command.h>
#include <turnwise/content.h>
#include <turnwise/core.h>
#include <turnwise/event.h>
#include <turnwise/grid.h>
#include <turnwise/id.h>
#include <turnwise/loader.h>
#include <turnwise/map.h>
#include <turnwise/panel.h>
#include <turnwise/plugin.h>
#include <turnwise/processor.h>
#include <turnwise/queue.h>
#include <turnwise/schema.h>
#include <turnwise/shape.h>
#include <turnwise/turn.h>
#include <turnwise/types.h>
#include <turnwise/view.h>
#include <turnwise/visibility.h>
#include <turnwise/world.h>

#define SAME(a, ...) __builtin_types_compatible_p(a, __VA_ARGS__)
/* Offsets and sizes are those of 64-bit machines. */
#define WIDE(condition) (sizeof(void *) != 8 || (condition))

#define TYPE(name, ...) _Static_assert(SAME(name, __VA_ARGS__), #name)
#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define CALL(name, ...) _Static_assert(SAME(__typeof__(name), __VA_ARGS__), #name)
#define FIXED(type, size) _Static_assert(WIDE(sizeof(type) == (size)), #type)
#define GROWS(type, size) _Static_assert(WIDE(sizeof(type) >= (size)), #type)
#define MEMBER(type, name, offset, ...)                                                            \
    _Static_assert(WIDE(offsetof(type, name) == (offset)) &&                                       \
                       SAME(__typeof__(((type *)0)->name), __VA_ARGS__),                           \
                   #type "." #name)

TYPE(tw_status, int32_t);
VALUE(TW_OK, 0);
VALUE(TW_REFUSED, 1);
VALUE(TW_FAILED, 2);
TYPE(tw_value, int64_t);
TYPE(tw_object, long long);
TYPE(tw_name, uint32_t);
TYPE(tw_fixed, int32_t);
TYPE(tw_direction, int32_t);

FIXED(tw_cell, 12);
MEMBER(tw_cell, x, 0, int32_t);
MEMBER(tw_cell, y, 4, int32_t);
MEMBER(tw_cell, level, 8, int32_t);

FIXED(tw_list, 8);
MEMBER(tw_list, count, 0, uint32_t);
MEMBER(tw_list, id, 4, uint32_t);

FIXED(tw_arg, 16);
MEMBER(tw_arg, name, 0, const char *);
MEMBER(tw_arg, value, 8, tw_value);

FIXED(tw_part, 4);
MEMBER(tw_part, id, 0, tw_name);

FIXED(tw_field, 4);
MEMBER(tw_field, id, 0, tw_name);

FIXED(tw_filter, 4);
MEMBER(tw_filter, id, 0, tw_name);

FIXED(tw_dice, 4);
MEMBER(tw_dice, id, 0, tw_name);

FIXED(tw_action, 4);
MEMBER(tw_action, id, 0, tw_name);

FIXED(tw_trigger, 4);
MEMBER(tw_trigger, id, 0, tw_name);

FIXED(tw_processor, 4);
MEMBER(tw_processor, id, 0, tw_name);

FIXED(tw_phase, 4);
MEMBER(tw_phase, id, 0, tw_name);

FIXED(tw_event, 4);
MEMBER(tw_event, id, 0, tw_name);

FIXED(tw_message, 4);
MEMBER(tw_message, id, 0, tw_name);

FIXED(tw_behaviour, 4);
MEMBER(tw_behaviour, id, 0, tw_name);

FIXED(tw_slot, 4);
MEMBER(tw_slot, id, 0, tw_name);
CALL(tw_same_cell, bool(tw_cell, tw_cell));
CALL(tw_from_cell, tw_value(tw_cell));
CALL(tw_to_cell, tw_cell(tw_value));
CALL(tw_from_list, tw_value(tw_list));
CALL(tw_to_list, tw_list(tw_value));

GROWS(tw_ctx, 120);
MEMBER(tw_ctx, core, 0, const struct tw_core_1 *);
MEMBER(tw_ctx, world, 8, const struct tw_world_1 *);
MEMBER(tw_ctx, grid, 16, const struct tw_grid_1 *);
MEMBER(tw_ctx, queue, 24, const struct tw_queue_1 *);
MEMBER(tw_ctx, abilities, 32, const struct tw_abilities_1 *);
MEMBER(tw_ctx, processors, 40, const struct tw_processors_1 *);
MEMBER(tw_ctx, events, 48, const struct tw_events_1 *);
MEMBER(tw_ctx, turns, 56, const struct tw_turns_1 *);
MEMBER(tw_ctx, view, 64, const struct tw_view_1 *);
MEMBER(tw_ctx, content, 72, const struct tw_content_1 *);
MEMBER(tw_ctx, panels, 80, const struct tw_panels_1 *);
MEMBER(tw_ctx, bots, 88, const struct tw_bots_1 *);
MEMBER(tw_ctx, commands, 96, const struct tw_commands_1 *);
MEMBER(tw_ctx, visibility, 104, const struct tw_visibility_1 *);
MEMBER(tw_ctx, maps, 112, const struct tw_maps_1 *);
TYPE(tw_space, int32_t);
VALUE(TW_SPACE_PART, 0);
VALUE(TW_SPACE_FIELD, 1);
VALUE(TW_SPACE_KIND, 2);
VALUE(TW_SPACE_TERRAIN, 3);
VALUE(TW_SPACE_ACTION, 4);
VALUE(TW_SPACE_ABILITY, 5);
VALUE(TW_SPACE_PROCESSOR, 6);
VALUE(TW_SPACE_PHASE, 7);
VALUE(TW_SPACE_EVENT, 8);
VALUE(TW_SPACE_MESSAGE, 9);
VALUE(TW_SPACE_BEHAVIOUR, 10);
VALUE(TW_SPACE_TABLE, 11);
VALUE(TW_SPACE_SEAT, 12);
VALUE(TW_SPACE_VISUAL, 13);
VALUE(TW_REPLACES, 1);

GROWS(tw_core_1, 112);
MEMBER(tw_core_1, report, 0, tw_status (*)(tw_ctx *, tw_status, const char *));
MEMBER(tw_core_1, intern, 8, tw_name (*)(tw_ctx *, const char *));
MEMBER(tw_core_1, text, 16, const char *(*)(tw_ctx *, tw_name));
MEMBER(tw_core_1, need, 24, tw_name (*)(tw_ctx *, tw_space, const char *));
MEMBER(tw_core_1, declared, 32, bool (*)(tw_ctx *, tw_space, const char *));
MEMBER(tw_core_1, scratch, 40, void *(*)(tw_ctx *, size_t));
MEMBER(tw_core_1, offer, 48, void (*)(tw_ctx *, const char *, const void *, uint32_t));
MEMBER(tw_core_1, table, 56, const void *(*)(tw_ctx *, tw_slot));
MEMBER(tw_core_1, failed, 64, bool (*)(tw_ctx *));
MEMBER(tw_core_1, add_to_failure, 72, void (*)(tw_ctx *, const char *));
MEMBER(tw_core_1, spend, 80, tw_status (*)(tw_ctx *, uint32_t));
MEMBER(tw_core_1, refuse_technically, 88, tw_status (*)(tw_ctx *, const char *));
MEMBER(tw_core_1, if_declared, 96, tw_name (*)(tw_ctx *, tw_space, tw_name));
MEMBER(tw_core_1, set_source_place, 104, void (*)(tw_ctx *, const char *));
CALL(tw_refuse, tw_status(tw_ctx *, const char *, ...));
CALL(tw_refuse_technically, tw_status(tw_ctx *, const char *));
CALL(tw_fail, tw_status(tw_ctx *, const char *, ...));
CALL(tw_intern, tw_name(tw_ctx *, const char *));
CALL(tw_text, const char *(tw_ctx *, tw_name));
CALL(tw_need, tw_name(tw_ctx *, tw_space, const char *));
CALL(tw_declared, bool(tw_ctx *, tw_space, const char *));
CALL(tw_scratch, void *(tw_ctx *, size_t));
CALL(tw_format, const char *(tw_ctx *, const char *, ...));
CALL(tw_offer, void(tw_ctx *, const char *, const void *, uint32_t));
CALL(tw_need_table, tw_slot(tw_ctx *, const char *));
CALL(tw_table, const void *(tw_ctx *, tw_slot));
TYPE(tw_type, int32_t);
VALUE(TW_NO_TYPE, 0);
VALUE(TW_INT8, 1);
VALUE(TW_UINT8, 2);
VALUE(TW_INT16, 3);
VALUE(TW_UINT16, 4);
VALUE(TW_INT32, 5);
VALUE(TW_UINT32, 6);
VALUE(TW_INT64, 7);
VALUE(TW_UINT64, 8);
VALUE(TW_BOOL, 9);
VALUE(TW_FIXED, 10);
VALUE(TW_CELL, 11);
VALUE(TW_DIRECTION, 12);
VALUE(TW_NAME, 13);
VALUE(TW_TEXT, 14);
VALUE(TW_OBJECT, 15);
VALUE(TW_COLOUR, 16);
VALUE(TW_LIST, 17);

GROWS(tw_field_desc, 48);
MEMBER(tw_field_desc, size, 0, uint32_t);
MEMBER(tw_field_desc, type, 4, tw_type);
MEMBER(tw_field_desc, name, 8, const char *);
MEMBER(tw_field_desc, offset, 16, uint32_t);
MEMBER(tw_field_desc, width, 20, uint32_t);
MEMBER(tw_field_desc, spec, 24, const char *);
MEMBER(tw_field_desc, was, 32, const char *);
MEMBER(tw_field_desc, initial, 40, tw_value);

FIXED(tw_schema, 16);
MEMBER(tw_schema, width, 0, uint32_t);
MEMBER(tw_schema, count, 4, uint32_t);
MEMBER(tw_schema, fields, 8, const tw_field_desc *);

GROWS(tw_cause, 24);
MEMBER(tw_cause, size, 0, uint32_t);
MEMBER(tw_cause, ability, 4, tw_name);
MEMBER(tw_cause, actor, 8, tw_object);
MEMBER(tw_cause, item, 16, tw_object);

GROWS(tw_act, 32);
MEMBER(tw_act, size, 0, uint32_t);
MEMBER(tw_act, answer, 4, tw_name);
MEMBER(tw_act, user, 8, void *);
MEMBER(tw_act, owner, 16, tw_object);
MEMBER(tw_act, args, 24, const void *);
VALUE(TW_PASSIVE, 536870912);

GROWS(tw_action_desc, 48);
MEMBER(tw_action_desc, size, 0, uint32_t);
MEMBER(tw_action_desc, flags, 4, uint32_t);
MEMBER(tw_action_desc, name, 8, const char *);
MEMBER(tw_action_desc, args, 16, tw_schema);
MEMBER(tw_action_desc, run, 32, tw_status (*)(tw_ctx *, const tw_act *));
MEMBER(tw_action_desc, user, 40, void *);
TYPE(tw_when, int32_t);
VALUE(TW_YIELD, 0);
VALUE(TW_APPEND, 1);
VALUE(TW_URGENT, 2);

GROWS(tw_choice, 48);
MEMBER(tw_choice, size, 0, uint32_t);
MEMBER(tw_choice, seat, 4, tw_name);
MEMBER(tw_choice, prompt, 8, const char *);
MEMBER(tw_choice, options, 16, const char *);
MEMBER(tw_choice, owner, 24, tw_object);
MEMBER(tw_choice, args, 32, const void *);
MEMBER(tw_choice, then, 40, tw_action);
MEMBER(tw_choice, when, 44, tw_when);

GROWS(tw_queue_1, 72);
MEMBER(tw_queue_1, declare_action, 0, tw_action (*)(tw_ctx *, const tw_action_desc *));
MEMBER(tw_queue_1, declare_trigger, 8, tw_trigger (*)(tw_ctx *, const char *));
MEMBER(tw_queue_1, queue, 16,
       tw_status (*)(tw_ctx *, tw_when, tw_action, tw_object, const void *, tw_trigger));
MEMBER(tw_queue_1, ask_seat, 24, tw_status (*)(tw_ctx *, const tw_choice *));
MEMBER(tw_queue_1, set_trigger, 32, void (*)(tw_ctx *, tw_object, tw_trigger, bool));
MEMBER(tw_queue_1, raised, 40, bool (*)(tw_ctx *, tw_object, tw_trigger));
MEMBER(tw_queue_1, cause, 48, void (*)(tw_ctx *, tw_cause *));
MEMBER(tw_queue_1, set_cause, 56, void (*)(tw_ctx *, const tw_cause *));
MEMBER(tw_queue_1, cancel, 64, void (*)(tw_ctx *, tw_object));
CALL(tw_declare_trigger, tw_trigger(tw_ctx *, const char *));
CALL(tw_queue, tw_status(tw_ctx *, tw_when, tw_action, tw_object, const void *, tw_trigger));
CALL(tw_yield, tw_status(tw_ctx *, tw_action, tw_object, const void *));
CALL(tw_append, tw_status(tw_ctx *, tw_action, tw_object, const void *));
CALL(tw_cancel, void(tw_ctx *, tw_object));
CALL(tw_ask_seat, tw_status(tw_ctx *, const tw_choice *));
CALL(tw_raise, void(tw_ctx *, tw_object, tw_trigger));
CALL(tw_lower, void(tw_ctx *, tw_object, tw_trigger));
CALL(tw_raised, bool(tw_ctx *, tw_object, tw_trigger));
CALL(tw_get_cause, tw_cause(tw_ctx *));
CALL(tw_set_cause, void(tw_ctx *, const tw_cause *));

FIXED(tw_target, 24);
MEMBER(tw_target, object, 0, tw_object);
MEMBER(tw_target, cell, 8, tw_cell);
MEMBER(tw_target, direction, 20, tw_direction);
CALL(tw_to_target, tw_target(tw_value));
CALL(tw_from_target, tw_value(tw_target));

GROWS(tw_use, 64);
MEMBER(tw_use, size, 0, uint32_t);
MEMBER(tw_use, ability, 4, tw_name);
MEMBER(tw_use, user, 8, void *);
MEMBER(tw_use, actor, 16, tw_object);
MEMBER(tw_use, item, 24, tw_object);
MEMBER(tw_use, params, 32, const void *);
MEMBER(tw_use, targets, 40, const tw_target *);
MEMBER(tw_use, target_count, 48, size_t);
MEMBER(tw_use, actor_size, 56, tw_name);
TYPE(tw_use_fn, tw_status (*)(tw_ctx *, const tw_use *));
VALUE(TW_FREE, 2);
VALUE(TW_EXACT, 65536);

GROWS(tw_ability_desc, 96);
MEMBER(tw_ability_desc, size, 0, uint32_t);
MEMBER(tw_ability_desc, flags, 4, uint32_t);
MEMBER(tw_ability_desc, name, 8, const char *);
MEMBER(tw_ability_desc, actor, 16, const char *);
MEMBER(tw_ability_desc, targets, 24, const char *);
MEMBER(tw_ability_desc, params, 32, tw_schema);
MEMBER(tw_ability_desc, check, 48, tw_use_fn);
MEMBER(tw_ability_desc, use, 56, tw_use_fn);
MEMBER(tw_ability_desc, refresh, 64, tw_use_fn);
MEMBER(tw_ability_desc, candidates, 72, tw_use_fn);
MEMBER(tw_ability_desc, user, 80, void *);
MEMBER(tw_ability_desc, notation, 88, const char *(*)(tw_ctx *, const tw_use *));

GROWS(tw_wrap_desc, 48);
MEMBER(tw_wrap_desc, size, 0, uint32_t);
MEMBER(tw_wrap_desc, flags, 4, uint32_t);
MEMBER(tw_wrap_desc, ability, 8, const char *);
MEMBER(tw_wrap_desc, check, 16, tw_use_fn);
MEMBER(tw_wrap_desc, use, 24, tw_use_fn);
MEMBER(tw_wrap_desc, user, 32, void *);
MEMBER(tw_wrap_desc, actor, 40, const char *);

GROWS(tw_request, 120);
MEMBER(tw_request, size, 0, uint32_t);
MEMBER(tw_request, ability, 4, tw_name);
MEMBER(tw_request, actor, 8, tw_object);
MEMBER(tw_request, item, 16, tw_object);
MEMBER(tw_request, targets, 24, tw_target[4]);

GROWS(tw_abilities_1, 88);
MEMBER(tw_abilities_1, declare, 0, tw_name (*)(tw_ctx *, const tw_ability_desc *));
MEMBER(tw_abilities_1, wrap, 8, void (*)(tw_ctx *, const tw_wrap_desc *));
MEMBER(tw_abilities_1, inner, 16, tw_status (*)(tw_ctx *));
MEMBER(tw_abilities_1, candidate, 24, bool (*)(tw_ctx *, const tw_target *));
MEMBER(tw_abilities_1, can, 32, tw_status (*)(tw_ctx *, const tw_request *));
MEMBER(tw_abilities_1, can_any, 40, bool (*)(tw_ctx *, tw_object, tw_name));
MEMBER(tw_abilities_1, use_now, 48, tw_status (*)(tw_ctx *, const tw_request *));
MEMBER(tw_abilities_1, queue_use, 56,
       tw_status (*)(tw_ctx *, tw_when, const tw_request *, tw_trigger));
MEMBER(tw_abilities_1, queue_refresh, 64, tw_status (*)(tw_ctx *, tw_when, tw_object, tw_name));
MEMBER(tw_abilities_1, try_use, 72, tw_status (*)(tw_ctx *, const tw_request *, tw_use_fn, void *));
MEMBER(tw_abilities_1, redirect, 80, tw_status (*)(tw_ctx *, const tw_request *));
CALL(tw_inner, tw_status(tw_ctx *));
CALL(tw_candidate, bool(tw_ctx *, tw_target));
CALL(tw_can, tw_status(tw_ctx *, const tw_request *));
CALL(tw_can_any, bool(tw_ctx *, tw_object, tw_name));
CALL(tw_use_now, tw_status(tw_ctx *, const tw_request *));
CALL(tw_redirect, tw_status(tw_ctx *, const tw_request *));
CALL(tw_queue_use, tw_status(tw_ctx *, tw_when, const tw_request *, tw_trigger));
CALL(tw_queue_refresh, tw_status(tw_ctx *, tw_when, tw_object, tw_name));
CALL(tw_try, tw_status(tw_ctx *, const tw_request *, tw_use_fn, void *));
TYPE(tw_shape, int32_t);
VALUE(TW_SQUARES, 0);
VALUE(TW_ODD_ROWS, 1);
VALUE(TW_EVEN_ROWS, 2);
VALUE(TW_ODD_COLUMNS, 3);
VALUE(TW_EVEN_COLUMNS, 4);
TYPE(tw_compass, int32_t);
VALUE(TW_COMPASS_UP, 1);
VALUE(TW_COMPASS_RIGHT, 2);
VALUE(TW_COMPASS_DOWN, 3);
VALUE(TW_COMPASS_LEFT, 4);
VALUE(TW_COMPASS_UP_RIGHT, 5);
VALUE(TW_COMPASS_DOWN_RIGHT, 6);
VALUE(TW_COMPASS_DOWN_LEFT, 7);
VALUE(TW_COMPASS_UP_LEFT, 8);

FIXED(tw_point, 8);
MEMBER(tw_point, x, 0, float);
MEMBER(tw_point, y, 4, float);

FIXED(tw_axial, 16);
MEMBER(tw_axial, q, 0, int64_t);
MEMBER(tw_axial, r, 8, int64_t);
CALL(tw_is_shifted, bool(tw_shape, tw_cell));
CALL(tw_position, tw_point(tw_shape, tw_cell));
CALL(tw_to_axial, tw_axial(tw_shape, tw_cell));
CALL(tw_from_axial, tw_cell(tw_shape, tw_axial, int32_t));

FIXED(tw_step, 7);
MEMBER(tw_step, x, 0, int8_t);
MEMBER(tw_step, y, 1, int8_t);
MEMBER(tw_step, q, 2, int8_t);
MEMBER(tw_step, r, 3, int8_t);
MEMBER(tw_step, direction, 4, uint8_t);
MEMBER(tw_step, back, 5, uint8_t);
MEMBER(tw_step, at_corner, 6, bool);

FIXED(tw_lattice, 48);
MEMBER(tw_lattice, shape, 0, tw_shape);
MEMBER(tw_lattice, sides, 4, int32_t);
MEMBER(tw_lattice, touching, 8, int32_t);
MEMBER(tw_lattice, slant, 12, int32_t);
MEMBER(tw_lattice, rings, 16, const tw_step *[2][2]);
CALL(tw_ring, const tw_step *(const tw_lattice *, tw_cell));
CALL(tw_ring_cell, tw_cell(const tw_lattice *, tw_cell, int32_t));
CALL(tw_offset, tw_axial(tw_shape, tw_cell, tw_cell));
CALL(tw_add_offset, tw_cell(tw_shape, tw_cell, tw_axial));
CALL(tw_length_squared, int64_t(const tw_lattice *, tw_axial));
CALL(tw_open_distance, tw_value(tw_shape, tw_cell, tw_cell, tw_fixed));

FIXED(tw_leg, 8);
MEMBER(tw_leg, place, 0, int32_t);
MEMBER(tw_leg, steps, 4, int32_t);
CALL(tw_legs, void(const tw_lattice *, tw_axial, bool, tw_leg *));
VALUE(TW_BLOCK_SIDE, 8);
CALL(tw_block_has, bool(tw_cell));
CALL(tw_block_index, int32_t(tw_cell));
CALL(tw_block_cell, tw_cell(int32_t));
CALL(tw_block_row, uint64_t(int32_t));
CALL(tw_block_distance, int32_t(int32_t, int32_t));
CALL(tw_block_shift, uint64_t(uint64_t, tw_compass, int));
CALL(tw_block_step, uint64_t(uint64_t, tw_compass));
CALL(tw_block_ray, uint64_t(uint64_t, uint64_t, tw_compass));
TYPE(tw_ply, uint64_t);

FIXED(tw_plies, 16);
MEMBER(tw_plies, items, 0, const tw_ply *);
MEMBER(tw_plies, count, 8, size_t);
VALUE(TW_DECIDED, 3);

GROWS(tw_thought, 32);
MEMBER(tw_thought, size, 0, uint32_t);
MEMBER(tw_thought, seat, 4, tw_name);
MEMBER(tw_thought, user, 8, void *);
MEMBER(tw_thought, memory, 16, void *);
MEMBER(tw_thought, iteration, 24, uint64_t);

GROWS(tw_bot_desc, 40);
MEMBER(tw_bot_desc, size, 0, uint32_t);
MEMBER(tw_bot_desc, flags, 4, uint32_t);
MEMBER(tw_bot_desc, name, 8, const char *);
MEMBER(tw_bot_desc, think, 16, tw_status (*)(tw_ctx *, const tw_thought *));
MEMBER(tw_bot_desc, memory, 24, uint32_t);
MEMBER(tw_bot_desc, iterations, 28, uint32_t);
MEMBER(tw_bot_desc, user, 32, void *);

GROWS(tw_bots_1, 72);
MEMBER(tw_bots_1, declare, 0, void (*)(tw_ctx *, const tw_bot_desc *));
MEMBER(tw_bots_1, legal, 8, tw_plies (*)(tw_ctx *));
MEMBER(tw_bots_1, play, 16, tw_status (*)(tw_ctx *, tw_ply));
MEMBER(tw_bots_1, take_back, 24, void (*)(tw_ctx *));
MEMBER(tw_bots_1, to_move, 32, tw_name (*)(tw_ctx *));
MEMBER(tw_bots_1, lead, 40, tw_value (*)(tw_ctx *, tw_name));
MEMBER(tw_bots_1, random, 48, uint32_t (*)(tw_ctx *, uint32_t));
MEMBER(tw_bots_1, reserve, 56, void *(*)(tw_ctx *, size_t));
MEMBER(tw_bots_1, prefer, 64, void (*)(tw_ctx *, tw_ply));
CALL(tw_legal, tw_plies(tw_ctx *));
CALL(tw_play, tw_status(tw_ctx *, tw_ply));
CALL(tw_take_back, void(tw_ctx *));
CALL(tw_to_move, tw_name(tw_ctx *));
CALL(tw_lead, tw_value(tw_ctx *, tw_name));
CALL(tw_random, uint32_t(tw_ctx *, uint32_t));
CALL(tw_reserve, void *(tw_ctx *, size_t));
CALL(tw_prefer, void(tw_ctx *, tw_ply));

GROWS(tw_query, 32);
MEMBER(tw_query, size, 0, uint32_t);
MEMBER(tw_query, count, 4, uint32_t);
MEMBER(tw_query, user, 8, void *);
MEMBER(tw_query, words, 16, const char *const *);
MEMBER(tw_query, actor, 24, tw_object);

GROWS(tw_command_desc, 48);
MEMBER(tw_command_desc, size, 0, uint32_t);
MEMBER(tw_command_desc, flags, 4, uint32_t);
MEMBER(tw_command_desc, name, 8, const char *);
MEMBER(tw_command_desc, usage, 16, const char *);
MEMBER(tw_command_desc, summary, 24, const char *);
MEMBER(tw_command_desc, run, 32, tw_status (*)(tw_ctx *, const tw_query *));
MEMBER(tw_command_desc, user, 40, void *);

GROWS(tw_commands_1, 24);
MEMBER(tw_commands_1, declare, 0, void (*)(tw_ctx *, const tw_command_desc *));
MEMBER(tw_commands_1, parse, 8, tw_status (*)(tw_ctx *, const char *, tw_type, tw_value *));
MEMBER(tw_commands_1, answer, 16, tw_status (*)(tw_ctx *, const char *, const char *));
CALL(tw_parse, tw_status(tw_ctx *, const char *, tw_type, tw_value *));
CALL(tw_answer, tw_status(tw_ctx *, const char *, const char *));

GROWS(tw_entry, 24);
MEMBER(tw_entry, key, 0, const char *);
MEMBER(tw_entry, value, 8, const char *);
MEMBER(tw_entry, op, 16, const char *);

GROWS(tw_section, 24);
MEMBER(tw_section, size, 0, uint32_t);
MEMBER(tw_section, entry_count, 4, uint32_t);
MEMBER(tw_section, user, 8, void *);
MEMBER(tw_section, name, 16, const char *);
VALUE(TW_SINGLE, 8);

GROWS(tw_section_desc, 40);
MEMBER(tw_section_desc, size, 0, uint32_t);
MEMBER(tw_section_desc, flags, 4, uint32_t);
MEMBER(tw_section_desc, name, 8, const char *);
MEMBER(tw_section_desc, declare, 16, tw_status (*)(tw_ctx *, const tw_section *));
MEMBER(tw_section_desc, read, 24, tw_status (*)(tw_ctx *, const tw_section *));
MEMBER(tw_section_desc, user, 32, void *);
VALUE(TW_IS_QUESTION, 1);
VALUE(TW_IS_FINAL, 2);
VALUE(TW_IS_TRIGGER, 4);
VALUE(TW_IS_ABSTRACT, 8);

GROWS(tw_content_1, 120);
MEMBER(tw_content_1, declare_settings, 0, void (*)(tw_ctx *, const tw_schema *));
MEMBER(tw_content_1, settings, 8, const void *(*)(tw_ctx *));
MEMBER(tw_content_1, declare_section, 16, void (*)(tw_ctx *, const tw_section_desc *));
MEMBER(tw_content_1, entry, 24, const tw_entry *(*)(tw_ctx *, uint32_t));
MEMBER(tw_content_1, keep, 32, void *(*)(tw_ctx *, size_t));
MEMBER(tw_content_1, type_of, 40, tw_type (*)(tw_ctx *, tw_space, const char *, const char *));
MEMBER(tw_content_1, unknown, 48, void (*)(tw_ctx *, tw_space, const char *, const char *));
MEMBER(tw_content_1, traits_of, 56, uint32_t (*)(tw_ctx *, tw_space, const char *));
MEMBER(tw_content_1, parse_field, 64,
       tw_field (*)(tw_ctx *, const char *, const char *, tw_value *));
MEMBER(tw_content_1, section_value, 72, tw_value (*)(tw_ctx *, uint32_t, const char *));
MEMBER(tw_content_1, parse_value, 80,
       bool (*)(tw_ctx *, const char *, const char *, const char *, tw_value *));
MEMBER(tw_content_1, check_name, 88,
       void (*)(tw_ctx *, tw_space, const char *, const char *, const char *));
MEMBER(tw_content_1, need_command, 96, void (*)(tw_ctx *, const char *));
MEMBER(tw_content_1, length_of, 104, uint32_t (*)(tw_ctx *, const char *, const char *));
MEMBER(tw_content_1, declare_words, 112, void (*)(tw_ctx *, const char *));
CALL(tw_settings, const void *(tw_ctx *));
CALL(tw_section_entry, const tw_entry *(tw_ctx *, uint32_t));
CALL(tw_section_value, tw_value(tw_ctx *, uint32_t, const char *));
CALL(tw_parse_value, bool(tw_ctx *, const char *, const char *, const char *, tw_value *));
CALL(tw_check_name, void(tw_ctx *, tw_space, const char *, const char *, const char *));
CALL(tw_need_command, void(tw_ctx *, const char *));
CALL(tw_declare_words, void(tw_ctx *, const char *));
CALL(tw_keep, void *(tw_ctx *, size_t));
CALL(tw_type_of, tw_type(tw_ctx *, tw_space, const char *, const char *));
CALL(tw_traits_of, uint32_t(tw_ctx *, tw_space, const char *));
CALL(tw_fail_unknown, void(tw_ctx *, tw_space, const char *, const char *));
CALL(tw_parse_field, tw_field(tw_ctx *, const char *, const char *, tw_value *));
VALUE(TW_QUESTION, 4);

GROWS(tw_event_desc, 24);
MEMBER(tw_event_desc, size, 0, uint32_t);
MEMBER(tw_event_desc, flags, 4, uint32_t);
MEMBER(tw_event_desc, name, 8, const char *);
MEMBER(tw_event_desc, fields, 16, const char *);

GROWS(tw_heard, 32);
MEMBER(tw_heard, size, 0, uint32_t);
MEMBER(tw_heard, event, 4, tw_event);
MEMBER(tw_heard, user, 8, void *);
MEMBER(tw_heard, object, 16, tw_object);
MEMBER(tw_heard, item, 24, tw_object);

GROWS(tw_listener_desc, 64);
MEMBER(tw_listener_desc, size, 0, uint32_t);
MEMBER(tw_listener_desc, order, 4, int32_t);
MEMBER(tw_listener_desc, name, 8, const char *);
MEMBER(tw_listener_desc, event, 16, const char *);
MEMBER(tw_listener_desc, changed, 24, const char *);
MEMBER(tw_listener_desc, filter, 32, const char *);
MEMBER(tw_listener_desc, held, 40, const char *);
MEMBER(tw_listener_desc, hear, 48, tw_status (*)(tw_ctx *, const tw_heard *));
MEMBER(tw_listener_desc, user, 56, void *);

GROWS(tw_events_1, 40);
MEMBER(tw_events_1, declare, 0, tw_event (*)(tw_ctx *, const tw_event_desc *));
MEMBER(tw_events_1, listen, 8, void (*)(tw_ctx *, const tw_listener_desc *));
MEMBER(tw_events_1, send, 16, tw_status (*)(tw_ctx *, tw_object, tw_event, tw_arg *, size_t));
MEMBER(tw_events_1, get_arg, 24, tw_value (*)(tw_ctx *, const char *));
MEMBER(tw_events_1, amend, 32, void (*)(tw_ctx *, const char *, tw_value));
CALL(tw_need_event, tw_event(tw_ctx *, const char *));
CALL(tw_send, tw_status(tw_ctx *, tw_object, tw_event, tw_arg *, size_t));
CALL(tw_ask, tw_value(tw_ctx *, tw_object, tw_event, const char *, tw_value));
CALL(tw_get_arg, tw_value(tw_ctx *, const char *));
CALL(tw_amend, void(tw_ctx *, const char *, tw_value));

GROWS(tw_migration, 24);
MEMBER(tw_migration, size, 0, uint32_t);
MEMBER(tw_migration, from_revision, 4, uint32_t);
MEMBER(tw_migration, user, 8, void *);
MEMBER(tw_migration, part, 16, void *);

GROWS(tw_part_desc, 64);
MEMBER(tw_part_desc, size, 0, uint32_t);
MEMBER(tw_part_desc, flags, 4, uint32_t);
MEMBER(tw_part_desc, name, 8, const char *);
MEMBER(tw_part_desc, fields, 16, tw_schema);
MEMBER(tw_part_desc, implements, 32, const char *);
MEMBER(tw_part_desc, migrate, 40, tw_status (*)(tw_ctx *, const tw_migration *));
MEMBER(tw_part_desc, user, 48, void *);
MEMBER(tw_part_desc, revision, 56, uint32_t);

GROWS(tw_interface_desc, 40);
MEMBER(tw_interface_desc, size, 0, uint32_t);
MEMBER(tw_interface_desc, flags, 4, uint32_t);
MEMBER(tw_interface_desc, name, 8, const char *);
MEMBER(tw_interface_desc, takes, 16, const char *);
MEMBER(tw_interface_desc, emits, 24, const char *);
MEMBER(tw_interface_desc, shows, 32, const char *);

FIXED(tw_objects, 16);
MEMBER(tw_objects, items, 0, const tw_object *);
MEMBER(tw_objects, count, 8, size_t);
TYPE(tw_relation, int32_t);
VALUE(TW_NEUTRAL, 0);
VALUE(TW_ALLIED, 1);
VALUE(TW_HOSTILE, 2);

GROWS(tw_world_1, 176);
MEMBER(tw_world_1, declare_part, 0, tw_part (*)(tw_ctx *, const tw_part_desc *));
MEMBER(tw_world_1, declare_interface, 8, tw_part (*)(tw_ctx *, const tw_interface_desc *));
MEMBER(tw_world_1, filter, 16, tw_filter (*)(tw_ctx *, const char *));
MEMBER(tw_world_1, dice, 24, tw_dice (*)(tw_ctx *, const char *));
MEMBER(tw_world_1, spawn, 32, tw_object (*)(tw_ctx *, tw_name, tw_cell, const tw_arg *, size_t));
MEMBER(tw_world_1, erase, 40, void (*)(tw_ctx *, tw_object));
MEMBER(tw_world_1, alive, 48, bool (*)(tw_ctx *, tw_object));
MEMBER(tw_world_1, named, 56, tw_object (*)(tw_ctx *, tw_name));
MEMBER(tw_world_1, has, 64, bool (*)(tw_ctx *, tw_object, tw_part));
MEMBER(tw_world_1, get, 72, const void *(*)(tw_ctx *, tw_object, tw_part));
MEMBER(tw_world_1, edit, 80, void *(*)(tw_ctx *, tw_object, tw_part));
MEMBER(tw_world_1, add, 88, void *(*)(tw_ctx *, tw_object, tw_part));
MEMBER(tw_world_1, remove, 96, void (*)(tw_ctx *, tw_object, tw_part));
MEMBER(tw_world_1, read, 104, tw_value (*)(tw_ctx *, tw_object, tw_field, uint32_t));
MEMBER(tw_world_1, write, 112, tw_status (*)(tw_ctx *, tw_object, tw_field, uint32_t, tw_value));
MEMBER(tw_world_1, relation, 120, tw_relation (*)(tw_ctx *, tw_object, tw_object));
MEMBER(tw_world_1, matches, 128, bool (*)(tw_ctx *, tw_object, tw_filter, tw_object));
MEMBER(tw_world_1, find, 136, tw_objects (*)(tw_ctx *, tw_filter, tw_object));
MEMBER(tw_world_1, item, 144, tw_value (*)(tw_ctx *, tw_list, uint32_t));
MEMBER(tw_world_1, splice, 152,
       tw_list (*)(tw_ctx *, tw_list, uint32_t, uint32_t, const tw_value *, uint32_t));
MEMBER(tw_world_1, roll, 160, int32_t (*)(tw_ctx *, tw_dice, int32_t, int32_t));
MEMBER(tw_world_1, parse_filter, 168, tw_filter (*)(tw_ctx *, const char *));
CALL(tw_declare_part, tw_part(tw_ctx *, const tw_part_desc *));
CALL(tw_need_part, tw_part(tw_ctx *, const char *));
CALL(tw_need_field, tw_field(tw_ctx *, const char *));
CALL(tw_make_filter, tw_filter(tw_ctx *, const char *));
CALL(tw_make_dice, tw_dice(tw_ctx *, const char *));
CALL(tw_spawn, tw_object(tw_ctx *, tw_name, tw_cell));
CALL(tw_delete, void(tw_ctx *, tw_object));
CALL(tw_alive, bool(tw_ctx *, tw_object));
CALL(tw_named, tw_object(tw_ctx *, tw_name));
CALL(tw_has, bool(tw_ctx *, tw_object, tw_part));
CALL(tw_get, const void *(tw_ctx *, tw_object, tw_part));
CALL(tw_edit, void *(tw_ctx *, tw_object, tw_part));
CALL(tw_add, void *(tw_ctx *, tw_object, tw_part));
CALL(tw_remove, void(tw_ctx *, tw_object, tw_part));
CALL(tw_read, tw_value(tw_ctx *, tw_object, tw_field));
CALL(tw_read_at, tw_value(tw_ctx *, tw_object, tw_field, uint32_t));
CALL(tw_write, tw_status(tw_ctx *, tw_object, tw_field, tw_value));
CALL(tw_write_at, tw_status(tw_ctx *, tw_object, tw_field, uint32_t, tw_value));
CALL(tw_read_name, tw_name(tw_ctx *, tw_object, tw_field));
CALL(tw_relation_of, tw_relation(tw_ctx *, tw_object, tw_object));
CALL(tw_matches, bool(tw_ctx *, tw_object, tw_filter, tw_object));
CALL(tw_find, tw_objects(tw_ctx *, tw_filter, tw_object));
CALL(tw_item, tw_value(tw_ctx *, tw_list, uint32_t));
CALL(tw_splice, tw_list(tw_ctx *, tw_list, uint32_t, uint32_t, const tw_value *, uint32_t));
CALL(tw_push, tw_list(tw_ctx *, tw_list, tw_value));
CALL(tw_roll, int32_t(tw_ctx *, tw_dice, int32_t, int32_t));

FIXED(tw_extent, 8);
MEMBER(tw_extent, width, 0, int32_t);
MEMBER(tw_extent, height, 4, int32_t);

FIXED(tw_cells, 16);
MEMBER(tw_cells, items, 0, const tw_cell *);
MEMBER(tw_cells, count, 8, size_t);
CALL(tw_includes_cell, bool(tw_cells, tw_cell));

FIXED(tw_gap, 28);
MEMBER(tw_gap, from, 0, tw_cell);
MEMBER(tw_gap, to, 12, tw_cell);
MEMBER(tw_gap, distance, 24, int32_t);

GROWS(tw_grid_1, 248);
MEMBER(tw_grid_1, add_level, 0, int32_t (*)(tw_ctx *, tw_extent));
MEMBER(tw_grid_1, extent, 8, tw_extent (*)(tw_ctx *, int32_t));
MEMBER(tw_grid_1, terrain, 16, tw_name (*)(tw_ctx *, tw_cell));
MEMBER(tw_grid_1, set_terrain, 24, void (*)(tw_ctx *, tw_cell, tw_name));
MEMBER(tw_grid_1, terrain_part_at, 32, const void *(*)(tw_ctx *, tw_cell, tw_part));
MEMBER(tw_grid_1, directions, 40, int32_t (*)(tw_ctx *));
MEMBER(tw_grid_1, direction, 48, tw_direction (*)(tw_ctx *, const char *));
MEMBER(tw_grid_1, neighbour, 56, tw_cell (*)(tw_ctx *, tw_cell, tw_direction));
MEMBER(tw_grid_1, toward, 64, tw_direction (*)(tw_ctx *, tw_cell, tw_cell));
MEMBER(tw_grid_1, distance, 72, int32_t (*)(tw_ctx *, tw_cell, tw_cell));
MEMBER(tw_grid_1, where, 80, tw_cell (*)(tw_ctx *, tw_object));
MEMBER(tw_grid_1, first_at, 88, tw_object (*)(tw_ctx *, tw_cell, tw_filter, tw_object));
MEMBER(tw_grid_1, find_near, 96, tw_objects (*)(tw_ctx *, tw_cell, int32_t, tw_filter, tw_object));
MEMBER(tw_grid_1, read_terrain, 104, void (*)(tw_ctx *, tw_cell, tw_extent, tw_name *));
MEMBER(tw_grid_1, terrain_part, 112, const void *(*)(tw_ctx *, tw_name, tw_part));
MEMBER(tw_grid_1, match_block, 120, uint64_t (*)(tw_ctx *, const tw_cell *, tw_filter, tw_object));
MEMBER(tw_grid_1, terrain_field, 128, tw_value (*)(tw_ctx *, tw_name, tw_field, uint32_t));
MEMBER(tw_grid_1, shape, 136, tw_shape (*)(tw_ctx *));
MEMBER(tw_grid_1, add_shaped_level, 144, int32_t (*)(tw_ctx *, tw_extent, tw_shape));
MEMBER(tw_grid_1, turned, 152, tw_direction (*)(tw_ctx *, tw_direction, int32_t));
MEMBER(tw_grid_1, cells_within, 160, tw_cells (*)(tw_ctx *, tw_cell, int32_t));
MEMBER(tw_grid_1, line_steps, 168, int32_t (*)(tw_ctx *, tw_cell, tw_cell));
MEMBER(tw_grid_1, line_cell, 176, tw_cell (*)(tw_ctx *, tw_cell, tw_cell, int32_t, bool));
MEMBER(tw_grid_1, footprint, 184, tw_cells (*)(tw_ctx *, tw_name, tw_cell));
MEMBER(tw_grid_1, kind_size, 192, tw_name (*)(tw_ctx *, tw_name));
MEMBER(tw_grid_1, nearest_cell, 200, tw_cell (*)(tw_ctx *, tw_object, tw_cell));
MEMBER(tw_grid_1, gap_between, 208, tw_gap (*)(tw_ctx *, tw_object, tw_object));
MEMBER(tw_grid_1, find_around, 216,
       tw_objects (*)(tw_ctx *, tw_object, int32_t, tw_filter, tw_object));
MEMBER(tw_grid_1, lattice, 224, const tw_lattice *(*)(tw_ctx *));
MEMBER(tw_grid_1, compass_direction, 232, tw_direction (*)(tw_ctx *, tw_compass));
MEMBER(tw_grid_1, step_cells, 240, int32_t (*)(tw_ctx *, tw_cell, tw_direction, tw_cell *));
CALL(tw_add_level, int32_t(tw_ctx *, int32_t, int32_t));
CALL(tw_add_shaped_level, int32_t(tw_ctx *, int32_t, int32_t, tw_shape));
CALL(tw_grid_shape, tw_shape(tw_ctx *));
CALL(tw_grid_lattice, const tw_lattice *(tw_ctx *));
CALL(tw_level_extent, tw_extent(tw_ctx *, int32_t));
CALL(tw_terrain, tw_name(tw_ctx *, tw_cell));
CALL(tw_read_terrain, void(tw_ctx *, tw_cell, tw_extent, tw_name *));
CALL(tw_set_terrain, void(tw_ctx *, tw_cell, tw_name));
CALL(tw_terrain_part_at, const void *(tw_ctx *, tw_cell, tw_part));
CALL(tw_terrain_part, const void *(tw_ctx *, tw_name, tw_part));
CALL(tw_terrain_field, tw_value(tw_ctx *, tw_name, tw_field, uint32_t));
CALL(tw_directions, int32_t(tw_ctx *));
CALL(tw_direction_named, tw_direction(tw_ctx *, const char *));
CALL(tw_compass_direction, tw_direction(tw_ctx *, tw_compass));
CALL(tw_turned, tw_direction(tw_ctx *, tw_direction, int32_t));
CALL(tw_neighbour, tw_cell(tw_ctx *, tw_cell, tw_direction));
CALL(tw_step_cells, int32_t(tw_ctx *, tw_cell, tw_direction, tw_cell *));
CALL(tw_toward, tw_direction(tw_ctx *, tw_cell, tw_cell));
CALL(tw_distance, int32_t(tw_ctx *, tw_cell, tw_cell));
CALL(tw_cells_within, tw_cells(tw_ctx *, tw_cell, int32_t));
CALL(tw_circle_steps, int32_t(tw_ctx *, int32_t));
CALL(tw_line_steps, int32_t(tw_ctx *, tw_cell, tw_cell));
CALL(tw_line_cell, tw_cell(tw_ctx *, tw_cell, tw_cell, int32_t, bool));
CALL(tw_where, tw_cell(tw_ctx *, tw_object));
CALL(tw_move, tw_status(tw_ctx *, tw_object, tw_cell));
CALL(tw_move_into, tw_status(tw_ctx *, tw_object, tw_object));
CALL(tw_first_at, tw_object(tw_ctx *, tw_cell, tw_filter, tw_object));
CALL(tw_match_block, uint64_t(tw_ctx *, tw_cell, tw_filter, tw_object));
CALL(tw_block_directions, int32_t(tw_ctx *));
CALL(tw_find_near, tw_objects(tw_ctx *, tw_cell, int32_t, tw_filter, tw_object));
CALL(tw_footprint, tw_cells(tw_ctx *, tw_name, tw_cell));
CALL(tw_cells_of, tw_cells(tw_ctx *, tw_object));
CALL(tw_kind_size, tw_name(tw_ctx *, tw_name));
CALL(tw_nearest_cell, tw_cell(tw_ctx *, tw_object, tw_cell));
CALL(tw_gap_between, tw_gap(tw_ctx *, tw_object, tw_object));
CALL(tw_find_around, tw_objects(tw_ctx *, tw_object, int32_t, tw_filter, tw_object));
CALL(tw_radius_around, int32_t(tw_ctx *, tw_cells, int32_t));
VALUE(TW_BESIDE, 32);
VALUE(TW_PER_CELL, 64);

GROWS(tw_cue, 48);
MEMBER(tw_cue, size, 0, uint32_t);
MEMBER(tw_cue, flags, 4, uint32_t);
MEMBER(tw_cue, object, 8, tw_object);
MEMBER(tw_cue, from, 16, tw_cell);
MEMBER(tw_cue, to, 28, tw_cell);
MEMBER(tw_cue, behaviour, 40, tw_behaviour);
MEMBER(tw_cue, amount, 44, int32_t);

GROWS(tw_pose, 72);
MEMBER(tw_pose, size, 0, uint32_t);
MEMBER(tw_pose, colour, 4, uint32_t);
MEMBER(tw_pose, x, 8, float);
MEMBER(tw_pose, y, 12, float);
MEMBER(tw_pose, scale, 16, float);
MEMBER(tw_pose, opacity, 20, float);
MEMBER(tw_pose, angle, 24, float);
MEMBER(tw_pose, glow, 28, float);
MEMBER(tw_pose, tint, 32, uint32_t);
MEMBER(tw_pose, visual, 36, tw_name);
MEMBER(tw_pose, frame, 40, int32_t);
MEMBER(tw_pose, text, 48, const char *);
MEMBER(tw_pose, height, 56, float);
MEMBER(tw_pose, way_x, 60, float);
MEMBER(tw_pose, way_y, 64, float);
MEMBER(tw_pose, way_height, 68, float);

GROWS(tw_frame, 56);
MEMBER(tw_frame, size, 0, uint32_t);
MEMBER(tw_frame, elapsed, 4, float);
MEMBER(tw_frame, user, 8, void *);
MEMBER(tw_frame, cue, 16, const tw_cue *);
MEMBER(tw_frame, params, 24, const void *);
MEMBER(tw_frame, pose, 32, tw_pose *);
MEMBER(tw_frame, state, 40, void *);
MEMBER(tw_frame, time, 48, float);
MEMBER(tw_frame, progress, 52, float);

GROWS(tw_behaviour_desc, 80);
MEMBER(tw_behaviour_desc, size, 0, uint32_t);
MEMBER(tw_behaviour_desc, flags, 4, uint32_t);
MEMBER(tw_behaviour_desc, name, 8, const char *);
MEMBER(tw_behaviour_desc, params, 16, tw_schema);
MEMBER(tw_behaviour_desc, state, 32, tw_schema);
MEMBER(tw_behaviour_desc, frame, 48, tw_status (*)(tw_ctx *, const tw_frame *));
MEMBER(tw_behaviour_desc, user, 56, void *);
MEMBER(tw_behaviour_desc, easing, 64, const char *);
MEMBER(tw_behaviour_desc, duration, 72, int32_t);

GROWS(tw_view_1, 72);
MEMBER(tw_view_1, declare_message, 0, tw_message (*)(tw_ctx *, const char *, const char *));
MEMBER(tw_view_1, say, 8, void (*)(tw_ctx *, tw_name, tw_message, const tw_arg *, size_t));
MEMBER(tw_view_1, declare_behaviour, 16, tw_behaviour (*)(tw_ctx *, const tw_behaviour_desc *));
MEMBER(tw_view_1, behaviour_named, 24, tw_behaviour (*)(tw_ctx *, const char *));
MEMBER(tw_view_1, cue, 32, void (*)(tw_ctx *, const tw_cue *));
MEMBER(tw_view_1, done, 40, void (*)(tw_ctx *, bool));
MEMBER(tw_view_1, draw, 48, void (*)(tw_ctx *, const tw_pose *));
MEMBER(tw_view_1, play_sound, 56, void (*)(tw_ctx *, tw_name));
MEMBER(tw_view_1, scatter, 64, float (*)(tw_ctx *));
CALL(tw_declare_message, tw_message(tw_ctx *, const char *, const char *));
CALL(tw_say, void(tw_ctx *, tw_name, tw_message, const tw_arg *, size_t));
CALL(tw_behaviour_named, tw_behaviour(tw_ctx *, const char *));
CALL(tw_done, void(tw_ctx *));
CALL(tw_done_at, void(tw_ctx *, const tw_frame *, float));
CALL(tw_draw, void(tw_ctx *, const tw_pose *));
CALL(tw_play_sound, void(tw_ctx *, tw_name));
CALL(tw_scatter, float(tw_ctx *));

GROWS(tw_map, 32);
MEMBER(tw_map, size, 0, uint32_t);
MEMBER(tw_map, number, 4, int32_t);
MEMBER(tw_map, user, 8, void *);
MEMBER(tw_map, path, 16, const char *);
MEMBER(tw_map, text, 24, const char *);
VALUE(TW_LAST_RESORT, 16);

GROWS(tw_map_format_desc, 48);
MEMBER(tw_map_format_desc, size, 0, uint32_t);
MEMBER(tw_map_format_desc, flags, 4, uint32_t);
MEMBER(tw_map_format_desc, name, 8, const char *);
MEMBER(tw_map_format_desc, load, 16, tw_status (*)(tw_ctx *, const tw_map *));
MEMBER(tw_map_format_desc, user, 24, void *);
MEMBER(tw_map_format_desc, image, 32, const char *(*)(tw_ctx *, const tw_map *, uint32_t));
MEMBER(tw_map_format_desc, convert, 40, const char *(*)(tw_ctx *, const tw_map *, const char *));

GROWS(tw_maps_1, 24);
MEMBER(tw_maps_1, declare, 0, void (*)(tw_ctx *, const tw_map_format_desc *));
MEMBER(tw_maps_1, at_line, 8, void (*)(tw_ctx *, int32_t));
MEMBER(tw_maps_1, file, 16, const char *(*)(tw_ctx *, const char *));
CALL(tw_at_line, void(tw_ctx *, int32_t));
CALL(tw_map_file, const char *(tw_ctx *, const char *));
TYPE(tw_panel_place, int32_t);
VALUE(TW_BESIDE_BOARD, 0);
VALUE(TW_ABOVE_BOARD, 1);
VALUE(TW_BELOW_BOARD, 2);
VALUE(TW_POPUP, 3);
VALUE(TW_BOARD, 4);
VALUE(TW_SCREEN, 5);
VALUE(TW_MUSIC, 6);
VALUE(TW_OPENED, 1);
VALUE(TW_PLAYING, 2);
VALUE(TW_UNDER_WAY, 4);
VALUE(TW_JOINED, 8);
VALUE(TW_CONTROLLER, 16);

GROWS(tw_panel, 128);
MEMBER(tw_panel, size, 0, uint32_t);
MEMBER(tw_panel, flags, 4, uint32_t);
MEMBER(tw_panel, user, 8, void *);
MEMBER(tw_panel, params, 16, const void *);
MEMBER(tw_panel, game, 24, const char *);
MEMBER(tw_panel, actor, 32, tw_object);
MEMBER(tw_panel, from, 40, tw_cell);
MEMBER(tw_panel, to, 52, tw_cell);
MEMBER(tw_panel, pointer, 64, tw_cell);
MEMBER(tw_panel, middle_x, 80, float);
MEMBER(tw_panel, middle_y, 84, float);
MEMBER(tw_panel, clock, 88, int64_t);
MEMBER(tw_panel, seat, 96, tw_name);
MEMBER(tw_panel, width, 100, int32_t);
MEMBER(tw_panel, height, 104, int32_t);
MEMBER(tw_panel, line, 108, int32_t);
MEMBER(tw_panel, page, 112, int32_t);
MEMBER(tw_panel, focus, 116, int32_t);
MEMBER(tw_panel, music, 120, tw_name);
MEMBER(tw_panel, reserved_2, 124, uint32_t);

GROWS(tw_panel_desc, 56);
MEMBER(tw_panel_desc, size, 0, uint32_t);
MEMBER(tw_panel_desc, flags, 4, uint32_t);
MEMBER(tw_panel_desc, name, 8, const char *);
MEMBER(tw_panel_desc, params, 16, tw_schema);
MEMBER(tw_panel_desc, draw, 32, tw_status (*)(tw_ctx *, const tw_panel *));
MEMBER(tw_panel_desc, user, 40, void *);
MEMBER(tw_panel_desc, place, 48, tw_panel_place);
MEMBER(tw_panel_desc, order, 52, int32_t);
TYPE(tw_widget_sort, int32_t);
VALUE(TW_LINE, 0);
VALUE(TW_HEADING, 1);
VALUE(TW_TITLE, 2);
VALUE(TW_BAR, 3);
VALUE(TW_BUTTON, 4);
VALUE(TW_MARK, 5);
VALUE(TW_IMAGE, 6);
VALUE(TW_ENTRY, 7);
VALUE(TW_ROW, 8);
VALUE(TW_COLUMN, 9);
VALUE(TW_AREA, 10);
VALUE(TW_END, 11);
VALUE(TW_FAINT, 128);
VALUE(TW_ACTIVE, 256);
VALUE(TW_ALERT, 512);
VALUE(TW_SPARE, 1024);
VALUE(TW_GROWS, 524288);
VALUE(TW_SCROLLS, 1048576);
VALUE(TW_FRAMED, 2097152);
VALUE(TW_CENTRED, 4194304);
VALUE(TW_NO_SLIDER, 8388608);
VALUE(TW_STAYS, 16777216);
VALUE(TW_BACKDROP, 33554432);
VALUE(TW_LARGE, 67108864);

GROWS(tw_widget, 128);
MEMBER(tw_widget, size, 0, uint32_t);
MEMBER(tw_widget, sort, 4, tw_widget_sort);
MEMBER(tw_widget, text, 8, const char *);
MEMBER(tw_widget, detail, 16, const char *);
MEMBER(tw_widget, hint, 24, const char *);
MEMBER(tw_widget, command, 32, const char *);
MEMBER(tw_widget, key, 40, const char *);
MEMBER(tw_widget, object, 48, tw_object);
MEMBER(tw_widget, value, 56, tw_value);
MEMBER(tw_widget, max, 64, tw_value);
MEMBER(tw_widget, cell, 72, tw_cell);
MEMBER(tw_widget, flags, 84, uint32_t);
MEMBER(tw_widget, colour, 88, uint32_t);
MEMBER(tw_widget, visual, 92, tw_name);
MEMBER(tw_widget, ability, 96, tw_name);
MEMBER(tw_widget, width, 104, int32_t);
MEMBER(tw_widget, height, 108, int32_t);
MEMBER(tw_widget, x, 112, int32_t);
MEMBER(tw_widget, y, 116, int32_t);
MEMBER(tw_widget, picture, 120, int32_t);
MEMBER(tw_widget, reserved_2, 124, uint32_t);
TYPE(tw_listing, int32_t);
VALUE(TW_OFFERS, 0);
VALUE(TW_OPTIONS, 1);
VALUE(TW_MESSAGES, 2);
VALUE(TW_KEYS, 3);
VALUE(TW_SAVES, 4);
VALUE(TW_PLAYERS, 5);
VALUE(TW_PLAYER_SETTINGS, 6);
VALUE(TW_LANGUAGES, 7);
VALUE(TW_BINDINGS, 8);
VALUE(TW_MODS, 9);
VALUE(TW_FLIP_ACROSS, 2048);
VALUE(TW_FLIP_DOWN, 4096);
VALUE(TW_FLIP_DIAGONAL, 8192);
VALUE(TW_KEYED, 16384);
VALUE(TW_TINTED, 32768);
VALUE(TW_FILLED, 131072);
VALUE(TW_OWN_TERRAIN, 262144);

GROWS(tw_tile, 80);
MEMBER(tw_tile, size, 0, uint32_t);
MEMBER(tw_tile, flags, 4, uint32_t);
MEMBER(tw_tile, image, 8, const char *);
MEMBER(tw_tile, left, 16, int32_t);
MEMBER(tw_tile, top, 20, int32_t);
MEMBER(tw_tile, columns, 24, int32_t);
MEMBER(tw_tile, rows, 28, int32_t);
MEMBER(tw_tile, x, 32, float);
MEMBER(tw_tile, y, 36, float);
MEMBER(tw_tile, width, 40, float);
MEMBER(tw_tile, height, 44, float);
MEMBER(tw_tile, opacity, 48, float);
MEMBER(tw_tile, key, 52, uint32_t);
MEMBER(tw_tile, tint, 56, uint32_t);
MEMBER(tw_tile, angle, 64, double);
MEMBER(tw_tile, until, 72, int64_t);

GROWS(tw_figure, 72);
MEMBER(tw_figure, size, 0, uint32_t);
MEMBER(tw_figure, visual, 4, tw_name);
MEMBER(tw_figure, text, 8, const char *);
MEMBER(tw_figure, object, 16, tw_object);
MEMBER(tw_figure, id, 24, uint64_t);
MEMBER(tw_figure, x, 32, int32_t);
MEMBER(tw_figure, y, 36, int32_t);
MEMBER(tw_figure, width, 40, int32_t);
MEMBER(tw_figure, height, 44, int32_t);
MEMBER(tw_figure, from_x, 48, int32_t);
MEMBER(tw_figure, from_y, 52, int32_t);
MEMBER(tw_figure, delay, 56, int32_t);
MEMBER(tw_figure, frame, 60, int32_t);
MEMBER(tw_figure, colour, 64, uint32_t);
TYPE(tw_orientation, int32_t);
VALUE(TW_ORTHOGONAL, 0);
VALUE(TW_ISOMETRIC, 1);
VALUE(TW_HEXAGONAL, 2);

GROWS(tw_tiling, 24);
MEMBER(tw_tiling, size, 0, uint32_t);
MEMBER(tw_tiling, orientation, 4, tw_orientation);
MEMBER(tw_tiling, width, 8, int32_t);
MEMBER(tw_tiling, height, 12, int32_t);
MEMBER(tw_tiling, side, 16, int32_t);

GROWS(tw_panels_1, 80);
MEMBER(tw_panels_1, declare, 0, void (*)(tw_ctx *, const tw_panel_desc *));
MEMBER(tw_panels_1, show, 8, void (*)(tw_ctx *, const tw_widget *));
MEMBER(tw_panels_1, draw_tile, 16, void (*)(tw_ctx *, const tw_tile *));
MEMBER(tw_panels_1, image_extent, 24, tw_extent (*)(tw_ctx *, const char *));
MEMBER(tw_panels_1, listed, 32, bool (*)(tw_ctx *, tw_listing, uint32_t, tw_widget *));
MEMBER(tw_panels_1, field_text, 40, const char *(*)(tw_ctx *, tw_object, tw_field));
MEMBER(tw_panels_1, title, 48, const char *(*)(tw_ctx *, tw_object));
MEMBER(tw_panels_1, draw_figure, 56, void (*)(tw_ctx *, const tw_figure *));
MEMBER(tw_panels_1, set_tiling, 64, void (*)(tw_ctx *, const tw_tiling *));
MEMBER(tw_panels_1, set_music, 72, void (*)(tw_ctx *, tw_name));
CALL(tw_show, void(tw_ctx *, const tw_widget *));
CALL(tw_draw_tile, void(tw_ctx *, const tw_tile *));
CALL(tw_draw_figure, void(tw_ctx *, const tw_figure *));
CALL(tw_set_tiling, void(tw_ctx *, const tw_tiling *));
CALL(tw_set_music, void(tw_ctx *, tw_name));
CALL(tw_image_extent, tw_extent(tw_ctx *, const char *));
CALL(tw_listed, bool(tw_ctx *, tw_listing, uint32_t, tw_widget *));
CALL(tw_field_text, const char *(tw_ctx *, tw_object, tw_field));
CALL(tw_title, const char *(tw_ctx *, tw_object));

GROWS(tw_process, 32);
MEMBER(tw_process, size, 0, uint32_t);
MEMBER(tw_process, count, 4, uint32_t);
MEMBER(tw_process, user, 8, void *);
MEMBER(tw_process, object, 16, tw_object);
MEMBER(tw_process, params, 24, const void *);

GROWS(tw_processor_desc, 88);
MEMBER(tw_processor_desc, size, 0, uint32_t);
MEMBER(tw_processor_desc, flags, 4, uint32_t);
MEMBER(tw_processor_desc, name, 8, const char *);
MEMBER(tw_processor_desc, filter, 16, const char *);
MEMBER(tw_processor_desc, phase, 24, const char *);
MEMBER(tw_processor_desc, before, 32, const char *);
MEMBER(tw_processor_desc, after, 40, const char *);
MEMBER(tw_processor_desc, params, 48, tw_schema);
MEMBER(tw_processor_desc, each, 64, tw_status (*)(tw_ctx *, const tw_process *));
MEMBER(tw_processor_desc, bulk, 72, tw_status (*)(tw_ctx *, const tw_process *));
MEMBER(tw_processor_desc, user, 80, void *);

GROWS(tw_run_desc, 48);
MEMBER(tw_run_desc, size, 0, uint32_t);
MEMBER(tw_run_desc, when, 4, tw_when);
MEMBER(tw_run_desc, phase, 8, tw_phase);
MEMBER(tw_run_desc, processor, 12, tw_processor);
MEMBER(tw_run_desc, only, 16, tw_object);
MEMBER(tw_run_desc, params, 24, const tw_arg *);
MEMBER(tw_run_desc, param_count, 32, size_t);
MEMBER(tw_run_desc, filter, 40, tw_filter);

GROWS(tw_processors_1, 40);
MEMBER(tw_processors_1, declare, 0, tw_processor (*)(tw_ctx *, const tw_processor_desc *));
MEMBER(tw_processors_1, declare_phase, 8, tw_phase (*)(tw_ctx *, const char *));
MEMBER(tw_processors_1, run, 16, tw_status (*)(tw_ctx *, const tw_run_desc *));
MEMBER(tw_processors_1, bulk_get, 24, const void *(*)(tw_ctx *, tw_part));
MEMBER(tw_processors_1, bulk_edit, 32, void *(*)(tw_ctx *, tw_part));
CALL(tw_declare_phase, tw_phase(tw_ctx *, const char *));
CALL(tw_need_phase, tw_phase(tw_ctx *, const char *));
CALL(tw_bulk_get, const void *(tw_ctx *, tw_part));
CALL(tw_bulk_edit, void *(tw_ctx *, tw_part));

GROWS(tw_turn, 24);
MEMBER(tw_turn, size, 0, uint32_t);
MEMBER(tw_turn, cost, 4, int32_t);
MEMBER(tw_turn, user, 8, void *);
MEMBER(tw_turn, actor, 16, tw_object);

GROWS(tw_turn_order_desc, 48);
MEMBER(tw_turn_order_desc, size, 0, uint32_t);
MEMBER(tw_turn_order_desc, flags, 4, uint32_t);
MEMBER(tw_turn_order_desc, name, 8, const char *);
MEMBER(tw_turn_order_desc, next, 16, tw_status (*)(tw_ctx *, const tw_turn *));
MEMBER(tw_turn_order_desc, allows, 24, tw_status (*)(tw_ctx *, const tw_turn *));
MEMBER(tw_turn_order_desc, user, 32, void *);
MEMBER(tw_turn_order_desc, charge, 40, tw_status (*)(tw_ctx *, const tw_turn *));

GROWS(tw_turns_1, 80);
MEMBER(tw_turns_1, declare, 0, void (*)(tw_ctx *, const tw_turn_order_desc *));
MEMBER(tw_turns_1, seat, 8, tw_name (*)(tw_ctx *, uint32_t));
MEMBER(tw_turns_1, queue_turn_order, 16, tw_status (*)(tw_ctx *));
MEMBER(tw_turns_1, give, 24, void (*)(tw_ctx *, tw_name, tw_object));
MEMBER(tw_turns_1, set_score, 32, void (*)(tw_ctx *, tw_name, tw_value));
MEMBER(tw_turns_1, end, 40, void (*)(tw_ctx *, tw_name));
MEMBER(tw_turns_1, allow_sealed, 48, void (*)(tw_ctx *));
MEMBER(tw_turns_1, give_sealed, 56, void (*)(tw_ctx *, tw_name));
MEMBER(tw_turns_1, share_win, 64, void (*)(tw_ctx *, tw_name));
MEMBER(tw_turns_1, has_won, 72, bool (*)(tw_ctx *, tw_name));
CALL(tw_seat, tw_name(tw_ctx *, uint32_t));
CALL(tw_queue_turn_order, tw_status(tw_ctx *));
CALL(tw_give_turn, void(tw_ctx *, tw_name, tw_object));
CALL(tw_allow_sealed_moves, void(tw_ctx *));
CALL(tw_give_sealed_turn, void(tw_ctx *, tw_name));
CALL(tw_set_score, void(tw_ctx *, tw_name, tw_value));
CALL(tw_end_game, void(tw_ctx *, tw_name));
CALL(tw_share_win, void(tw_ctx *, tw_name));
CALL(tw_has_won, bool(tw_ctx *, tw_name));
TYPE(tw_fog, int32_t);
VALUE(TW_UNSEEN, 0);
VALUE(TW_REMEMBERED, 1);
VALUE(TW_IN_SIGHT, 2);

GROWS(tw_gaze, 40);
MEMBER(tw_gaze, size, 0, uint32_t);
MEMBER(tw_gaze, seat, 4, tw_name);
MEMBER(tw_gaze, user, 8, void *);
MEMBER(tw_gaze, own, 16, const tw_object *);
MEMBER(tw_gaze, own_count, 24, uint32_t);
MEMBER(tw_gaze, part, 28, tw_part);
MEMBER(tw_gaze, object, 32, tw_object);

GROWS(tw_visibility_desc, 64);
MEMBER(tw_visibility_desc, size, 0, uint32_t);
MEMBER(tw_visibility_desc, flags, 4, uint32_t);
MEMBER(tw_visibility_desc, name, 8, const char *);
MEMBER(tw_visibility_desc, look, 16, tw_status (*)(tw_ctx *, const tw_gaze *));
MEMBER(tw_visibility_desc, shows, 24, tw_status (*)(tw_ctx *, const tw_gaze *));
MEMBER(tw_visibility_desc, follows, 32, const char *);
MEMBER(tw_visibility_desc, landmarks, 40, const char *);
MEMBER(tw_visibility_desc, user, 48, void *);
MEMBER(tw_visibility_desc, hides, 56, const char *);

GROWS(tw_masking, 32);
MEMBER(tw_masking, size, 0, uint32_t);
MEMBER(tw_masking, seat, 4, tw_name);
MEMBER(tw_masking, user, 8, void *);
MEMBER(tw_masking, object, 16, tw_object);
MEMBER(tw_masking, row, 24, void *);
VALUE(TW_ONLY_IN_FOG, 134217728);
VALUE(TW_HIDES_OBJECT, 268435456);

GROWS(tw_mask_desc, 32);
MEMBER(tw_mask_desc, size, 0, uint32_t);
MEMBER(tw_mask_desc, flags, 4, uint32_t);
MEMBER(tw_mask_desc, part, 8, const char *);
MEMBER(tw_mask_desc, edit, 16, tw_status (*)(tw_ctx *, const tw_masking *));
MEMBER(tw_mask_desc, user, 24, void *);

GROWS(tw_sampling, 16);
MEMBER(tw_sampling, size, 0, uint32_t);
MEMBER(tw_sampling, seat, 4, tw_name);
MEMBER(tw_sampling, user, 8, void *);

GROWS(tw_sampler_desc, 32);
MEMBER(tw_sampler_desc, size, 0, uint32_t);
MEMBER(tw_sampler_desc, flags, 4, uint32_t);
MEMBER(tw_sampler_desc, name, 8, const char *);
MEMBER(tw_sampler_desc, fill, 16, tw_status (*)(tw_ctx *, const tw_sampling *));
MEMBER(tw_sampler_desc, user, 24, void *);
TYPE(tw_secrecy, int32_t);
VALUE(TW_FROM_OTHERS, 1);
VALUE(TW_FROM_ALL, 2);

GROWS(tw_visibility_1, 72);
MEMBER(tw_visibility_1, declare, 0, void (*)(tw_ctx *, const tw_visibility_desc *));
MEMBER(tw_visibility_1, reveal_cell, 8, void (*)(tw_ctx *, tw_cell, tw_fog));
MEMBER(tw_visibility_1, reveal_object, 16, void (*)(tw_ctx *, tw_object));
MEMBER(tw_visibility_1, remember, 24, void (*)(tw_ctx *, tw_name, tw_cell));
MEMBER(tw_visibility_1, recall, 32, tw_name (*)(tw_ctx *, tw_name, tw_cell));
MEMBER(tw_visibility_1, declare_mask, 40, void (*)(tw_ctx *, const tw_mask_desc *));
MEMBER(tw_visibility_1, make_secret, 48, void (*)(tw_ctx *, const char *, tw_secrecy));
MEMBER(tw_visibility_1, recall_all, 56, tw_cells (*)(tw_ctx *, tw_name, int32_t));
MEMBER(tw_visibility_1, declare_sampler, 64, void (*)(tw_ctx *, const tw_sampler_desc *));
CALL(tw_make_secret, void(tw_ctx *, const char *, tw_secrecy));
CALL(tw_reveal_cell, void(tw_ctx *, tw_cell, tw_fog));
CALL(tw_reveal_object, void(tw_ctx *, tw_object));
CALL(tw_remember, void(tw_ctx *, tw_name, tw_cell));
CALL(tw_recall, tw_name(tw_ctx *, tw_name, tw_cell));
CALL(tw_recall_all, tw_cells(tw_ctx *, tw_name, int32_t));
CALL(tw_setup, void(tw_ctx *));

FIXED(templates_table, 32);
MEMBER(templates_table, read, 0, const hud_template *(*)(tw_ctx *, const char *));
MEMBER(templates_table, read_condition, 8, const hud_template *(*)(tw_ctx *, const tw_entry *));
MEMBER(templates_table, fill, 16,
       const char *(*)(tw_ctx *, const hud_template *, tw_object, tw_object));
MEMBER(templates_table, holds, 24, bool (*)(const char *));
CALL(life_is_dead, bool(tw_ctx *, tw_object));
VALUE(PATHS_WALL, -1);
VALUE(PATHS_BLOCKED, 0);

GROWS(paths_query, 64);
MEMBER(paths_query, size, 0, uint32_t);
MEMBER(paths_query, neighbours, 4, int32_t);
MEMBER(paths_query, diagonal, 8, tw_fixed);
MEMBER(paths_query, blocker_cost, 12, tw_fixed);
MEMBER(paths_query, blockers, 16, tw_filter);
MEMBER(paths_query, seat, 20, tw_name);
MEMBER(paths_query, mover, 24, tw_object);
MEMBER(paths_query, limit, 32, tw_value);
MEMBER(paths_query, cost, 40,
       tw_fixed (*)(tw_ctx *, const struct paths_query *, tw_cell, tw_fixed));
MEMBER(paths_query, user, 48, void *);
MEMBER(paths_query, cost_only_rises, 56, uint32_t);

FIXED(paths_route, 24);
MEMBER(paths_route, cost, 0, tw_value);
MEMBER(paths_route, cells, 8, const tw_cell *);
MEMBER(paths_route, count, 16, uint32_t);
MEMBER(paths_route, first, 20, tw_direction);

FIXED(paths_map, 40);
MEMBER(paths_map, costs, 0, const tw_value *);
MEMBER(paths_map, steps, 8, const uint8_t *);
MEMBER(paths_map, corner, 16, tw_cell);
MEMBER(paths_map, extent, 28, tw_extent);

FIXED(paths_table, 16);
MEMBER(paths_table, find, 0, paths_route (*)(tw_ctx *, const paths_query *, tw_cell, tw_cell));
MEMBER(paths_table, distances, 8,
       paths_map (*)(tw_ctx *, const paths_query *, const tw_cell *, size_t));
CALL(paths_cost, tw_value(const paths_map *, tw_cell));
CALL(paths_step, tw_direction(const paths_map *, tw_cell));
CALL(paths_places_near, tw_cells(tw_ctx *, tw_name, tw_cell, int32_t));
CALL(paths_step_toward,
     tw_direction(tw_ctx *, const paths_table *, const paths_query *, tw_cell, int32_t));

FIXED(march_table, 16);
MEMBER(march_table, reach, 0, tw_cells (*)(tw_ctx *, tw_object));
MEMBER(march_table, distances, 8, paths_map (*)(tw_ctx *, tw_object, tw_cells, int32_t));

FIXED(sight_field, 32);
MEMBER(sight_field, corner, 0, tw_cell);
MEMBER(sight_field, extent, 12, tw_extent);
MEMBER(sight_field, fog, 24, const uint8_t *);

FIXED(sight_line, 16);
MEMBER(sight_line, cells, 0, const tw_cell *);
MEMBER(sight_line, count, 8, uint32_t);
MEMBER(sight_line, reach, 12, uint32_t);

FIXED(sight_table, 48);
MEMBER(sight_table, is_opaque, 0, bool (*)(tw_ctx *, tw_cell));
MEMBER(sight_table, is_clear, 8, bool (*)(tw_ctx *, tw_cell, tw_cell));
MEMBER(sight_table, line, 16, sight_line (*)(tw_ctx *, tw_cell, tw_cell));
MEMBER(sight_table, field, 24, sight_field (*)(tw_ctx *, tw_cell, int32_t));
MEMBER(sight_table, sees_cell, 32, bool (*)(tw_ctx *, tw_object, tw_cell));
MEMBER(sight_table, sees, 40, bool (*)(tw_ctx *, tw_object, tw_object));
CALL(sight_if_loaded, const sight_table *(tw_ctx *));
CALL(sight_field_has, bool(const sight_field *, tw_cell));
CALL(sight_gap, tw_gap(tw_ctx *, const sight_table *, tw_cells, tw_object));

FIXED(space_table, 32);
MEMBER(space_table, is_open, 0, bool (*)(tw_ctx *, tw_cell));
MEMBER(space_table, blocker, 8, tw_object (*)(tw_ctx *, tw_cell));
MEMBER(space_table, is_passable, 16, bool (*)(tw_ctx *, tw_cell, tw_direction));
MEMBER(space_table, slide, 24, tw_status (*)(tw_ctx *, tw_object, tw_cell));

FIXED(space_step, 32);
MEMBER(space_step, to, 0, tw_cell);
MEMBER(space_step, passable, 12, uint32_t);
MEMBER(space_step, blockers, 16, tw_objects);
CALL(space_front, tw_cells(tw_ctx *, tw_cells, tw_direction));
CALL(space_look, space_step(tw_ctx *, const space_table *, tw_object, tw_direction));
CALL(space_look_ahead, space_step(tw_ctx *, const space_table *, const tw_use *));
CALL(space_is_free, bool(space_step));
CALL(space_has_room, bool(tw_ctx *, const space_table *, tw_name, tw_cell, bool));
CALL(textmap_continues_large, bool(tw_ctx *, tw_cell, tw_name));

FIXED(textmap_mark, 32);
MEMBER(textmap_mark, cell, 0, tw_cell);
MEMBER(textmap_mark, kind, 12, tw_name);
MEMBER(textmap_mark, object, 16, tw_object);
MEMBER(textmap_mark, line, 24, int64_t);

FIXED(textmap_marks, 24);
MEMBER(textmap_marks, items, 0, textmap_mark *);
MEMBER(textmap_marks, count, 8, size_t);
MEMBER(textmap_marks, capacity, 16, size_t);
CALL(textmap_add_mark, void(tw_ctx *, textmap_marks *, textmap_mark));
CALL(textmap_check_marks, tw_status(tw_ctx *, textmap_marks, tw_part));

FIXED(tw_source, 16);
MEMBER(tw_source, name, 0, const char *);
MEMBER(tw_source, text, 8, const char *);

GROWS(tw_script, 32);
MEMBER(tw_script, size, 0, uint32_t);
MEMBER(tw_script, source_count, 4, uint32_t);
MEMBER(tw_script, name, 8, const char *);
MEMBER(tw_script, sources, 16, const tw_source *);
MEMBER(tw_script, at_line, 24, void (*)(tw_ctx *, uint32_t, int32_t));
CALL(tw_load_script, void *(tw_ctx *, const tw_script *));
CALL(tw_free_script, void(void *));
CALL(tw_failed, bool(tw_ctx *));
CALL(tw_add_to_failure, void(tw_ctx *, const char *));
CALL(tw_spend, tw_status(tw_ctx *, uint32_t));
CALL(tw_parse_filter, tw_filter(tw_ctx *, const char *));
CALL(tw_length_of, uint32_t(tw_ctx *, const char *, const char *));

#ifndef MARCH_TABLE
#error MARCH_TABLE
#endif
VALUE(PATHS_NO_WAY, INT64_MAX);
#ifndef PATHS_QUERY
#error PATHS_QUERY
#endif
#ifndef PATHS_TABLE
#error PATHS_TABLE
#endif
#ifndef SIGHT_TABLE
#error SIGHT_TABLE
#endif
#ifndef SPACE_TABLE
#error SPACE_TABLE
#endif
#ifndef TEMPLATES_TABLE
#error TEMPLATES_TABLE
#endif
#ifndef TW_ABILITY
#error TW_ABILITY
#endif
VALUE(TW_ABI_MAJOR, 1);
#ifndef TW_ABI_MINOR
#error TW_ABI_MINOR
#endif
#ifndef TW_ACTION
#error TW_ACTION
#endif
#ifndef TW_ARGS
#error TW_ARGS
#endif
#ifndef TW_ASK_SEAT
#error TW_ASK_SEAT
#endif
#ifndef TW_AS_TYPED
#error TW_AS_TYPED
#endif
#ifndef TW_AT
#error TW_AT
#endif
#ifndef TW_BEHAVIOUR
#error TW_BEHAVIOUR
#endif
#ifndef TW_BOT
#error TW_BOT
#endif
#ifndef TW_CALLED
#error TW_CALLED
#endif
#ifndef TW_COMMAND
#error TW_COMMAND
#endif
#ifndef TW_CONTENT
#error TW_CONTENT
#endif
#ifndef TW_CUE
#error TW_CUE
#endif
#ifndef TW_DESC
#error TW_DESC
#endif
#ifndef TW_EMBED
#error TW_EMBED
#endif
#ifndef TW_EVENT
#error TW_EVENT
#endif
#ifndef TW_FACING
#error TW_FACING
#endif
VALUE(TW_FAR, INT32_MAX);
#ifndef TW_FIELD
#error TW_FIELD
#endif
#ifndef TW_FIELD_AS
#error TW_FIELD_AS
#endif
#ifndef TW_GAME
#error TW_GAME
#endif
#ifndef TW_ID
#error TW_ID
#endif
#ifndef TW_INSIDE
#error TW_INSIDE
#endif
#ifndef TW_INTERFACE
#error TW_INTERFACE
#endif
#ifndef TW_KIND
#error TW_KIND
#endif
#ifndef TW_LABEL
#error TW_LABEL
#endif
#ifndef TW_LISTEN
#error TW_LISTEN
#endif
#ifndef TW_MAP_FORMAT
#error TW_MAP_FORMAT
#endif
#ifndef TW_MASK
#error TW_MASK
#endif
VALUE(TW_MAX_TARGETS, 4);
#ifndef TW_NOWHERE
#error TW_NOWHERE
#endif
VALUE(TW_NO_COLOUR, UINT32_MAX);
VALUE(TW_ONE, 65536);
#ifndef TW_OPTIONAL_ID
#error TW_OPTIONAL_ID
#endif
#ifndef TW_PANEL
#error TW_PANEL
#endif
#ifndef TW_PART
#error TW_PART
#endif
#ifndef TW_PLUGIN
#error TW_PLUGIN
#endif
#ifndef TW_PLURAL
#error TW_PLURAL
#endif
#ifndef TW_PROCESSOR
#error TW_PROCESSOR
#endif
#ifndef TW_REQUEST
#error TW_REQUEST
#endif
#ifndef TW_RUN
#error TW_RUN
#endif
#ifndef TW_SAMPLER
#error TW_SAMPLER
#endif
#ifndef TW_SAY
#error TW_SAY
#endif
#ifndef TW_SCHEMA
#error TW_SCHEMA
#endif
#ifndef TW_SEAT
#error TW_SEAT
#endif
#ifndef TW_SECTION
#error TW_SECTION
#endif
#ifndef TW_SEND
#error TW_SEND
#endif
#ifndef TW_SETTINGS
#error TW_SETTINGS
#endif
#ifndef TW_SHOW
#error TW_SHOW
#endif
#ifndef TW_SIDE
#error TW_SIDE
#endif
#ifndef TW_SIZE
#error TW_SIZE
#endif
#ifndef TW_SPAWN
#error TW_SPAWN
#endif
#ifndef TW_TURN_ORDER
#error TW_TURN_ORDER
#endif
#ifndef TW_VISIBILITY
#error TW_VISIBILITY
#endif
#ifndef TW_VISUAL
#error TW_VISUAL
#endif
#ifndef TW_WORDS
#error TW_WORDS
#endif
#ifndef TW_WRAP
#error TW_WRAP
#endif
