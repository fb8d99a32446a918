/* Ids: how a plugin names a part, a field, an event or anything else where it uses it.
 * Since ABI 1.1. */
#ifndef TURNWISE_ID_H
#define TURNWISE_ID_H

#include "view.h"
#include "world.h"

/* [any] The id of something that this plugin, another or an INI file declares, by its sort and a
 * string literal. It is looked up as the plugin loads, so a use costs as much as reading a
 * variable. If nobody declares it, the load fails with the line and the nearest spelling.
 *   tw_read(tw, rat, TW_ID(field, "life.hp"))
 *   tw_find(tw, TW_ID(filter, "life hostile"), hero)
 * The sort gives the type, and is one of these:
 *   part field event action trigger   a tw_part, a tw_field and so on
 *   processor phase message
 *   kind terrain ability seat visual  a tw_name
 *   table                             a tw_slot, for tw_table
 *   filter dice behaviour name        as tw_make_filter, tw_make_dice, tw_behaviour_named and
 *                                     tw_intern make one; these need no declaration
 * It works inside any function of the plugin, tw_setup included. It does not work in the
 * initialiser of a static, in a library that is a file of its own, or in tw_load_script. */
#define TW_ID(sort, text) ((tw_##sort##_id_){TW_FOUND_ID_(tw_##sort##_space_, "" text)})

/* [any] As TW_ID, for something of a plugin that is optional: a zeroed id while nobody declares it.
 * Write the name in lower case. In tw_setup it finds only what tw_declared does. */
#define TW_OPTIONAL_ID(tw, sort, text)                                                             \
    ((tw_##sort##_id_){(tw)->core->if_declared(tw, tw_##sort##_space_, TW_ID(name, text))})

#define TW_SORT_(sort, type, space)                                                                \
    typedef type tw_##sort##_id_;                                                                  \
    enum { tw_##sort##_space_ = (space) }
TW_SORT_(part, tw_part, TW_SPACE_PART);
TW_SORT_(field, tw_field, TW_SPACE_FIELD);
TW_SORT_(event, tw_event, TW_SPACE_EVENT);
TW_SORT_(action, tw_action, TW_SPACE_ACTION);
TW_SORT_(trigger, tw_trigger, TW_SPACE_PART);
TW_SORT_(processor, tw_processor, TW_SPACE_PROCESSOR);
TW_SORT_(phase, tw_phase, TW_SPACE_PHASE);
TW_SORT_(message, tw_message, TW_SPACE_MESSAGE);
TW_SORT_(kind, tw_name, TW_SPACE_KIND);
TW_SORT_(terrain, tw_name, TW_SPACE_TERRAIN);
TW_SORT_(ability, tw_name, TW_SPACE_ABILITY);
TW_SORT_(seat, tw_name, TW_SPACE_SEAT);
TW_SORT_(visual, tw_name, TW_SPACE_VISUAL);
TW_SORT_(table, tw_slot, TW_SPACE_TABLE);
TW_SORT_(filter, tw_filter, -1);
TW_SORT_(dice, tw_dice, -2);
TW_SORT_(behaviour, tw_behaviour, -3);
TW_SORT_(name, tw_name, -4);
#undef TW_SORT_

/* "bark.c:17". __FILE__ would put a path into the build, so a compiler that is too old to have
 * __FILE_NAME__ gives only the line. */
#define TW_QUOTED_(token) #token
#define TW_LINE_TEXT_(line) TW_QUOTED_(line)
#ifdef __FILE_NAME__
#define TW_SOURCE_PLACE_ __FILE_NAME__ ":" TW_LINE_TEXT_(__LINE__)
#else
#define TW_SOURCE_PLACE_ "line " TW_LINE_TEXT_(__LINE__)
#endif

/* Each TW_ID has one of these. The compiler cannot see that `id` is written, hence `volatile`. */
struct tw_id_record_ {
    const char *text, *place;
    tw_space space;
    volatile tw_name id;
    struct tw_id_record_ *next; /* in C++ */
};

/* In C the linker gathers a plugin's records into an array, the section `tw_ids`. Without `aligned`
 * the compiler might leave gaps in it. */
#define TW_ID_RECORD_(space, text)                                                                 \
    __attribute__((                                                                                \
        section("tw_ids"),                                                                         \
        aligned(__alignof__(struct tw_id_record_)))) static struct tw_id_record_ tw_record_ = {    \
        text, TW_SOURCE_PLACE_, space, 0, NULL}
#define TW_FOUND_ID_(space, text)                                                                  \
    __extension__({                                                                                \
        TW_ID_RECORD_(space, text);                                                                \
        tw_record_.id;                                                                             \
    })

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(hidden)
extern struct tw_id_record_ tw_first_id_[] __asm__("__start_tw_ids");
extern struct tw_id_record_ tw_end_of_ids_[] __asm__("__stop_tw_ids");
extern struct tw_id_record_ *tw_cxx_ids_;
#pragma GCC visibility pop
__attribute__((visibility("default"))) void tw_setup_ids_(tw_ctx *tw);
#ifdef __cplusplus
}
#endif

static inline tw_name tw_look_up_(tw_ctx *tw, const struct tw_id_record_ *record) {
    tw->core->set_source_place(tw, record->place);
    switch (record->space) {
    case tw_filter_space_: return tw_make_filter(tw, record->text).id;
    case tw_dice_space_: return tw_make_dice(tw, record->text).id;
    case tw_behaviour_space_: return tw_behaviour_named(tw, record->text).id;
    case tw_name_space_: return tw_intern(tw, record->text);
    default: return tw_need(tw, record->space, record->text);
    }
}

/* TW_PLUGIN defines this function, and the host calls it before each tw_setup. Its own record makes
 * sure that the section exists. */
#define TW_DEFINE_SETUP_IDS_                                                                       \
    __attribute__((weak)) struct tw_id_record_ *tw_cxx_ids_;                                       \
    __attribute__((weak)) void tw_setup_ids_(tw_ctx *tw_) {                                        \
        TW_ID_RECORD_(tw_name_space_, "");                                                         \
        tw_record_.id = tw_look_up_(tw_, &tw_record_);                                             \
        for (struct tw_id_record_ *at_ = tw_first_id_; at_ < tw_end_of_ids_; at_++)                \
            at_->id = tw_look_up_(tw_, at_);                                                       \
        for (struct tw_id_record_ *at_ = tw_cxx_ids_; at_; at_ = at_->next)                        \
            at_->id = tw_look_up_(tw_, at_);                                                       \
        tw_->core->set_source_place(tw_, NULL);                                                    \
    }

#endif
