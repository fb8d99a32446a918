/* Reading the game's files: a plugin's settings, and INI sections of its own. */
#ifndef TURNWISE_CONTENT_H
#define TURNWISE_CONTENT_H

#include "core.h"
#include "schema.h"

/* One `key = value` line. A section's entries come in layer order, patches included. */
typedef struct tw_entry {
    const char *key;
    const char *value;
    const char *op; /* "=", "+=" or "-=" */
} tw_entry;

/* What a section's callbacks receive. They may declare things, as tw_setup may. */
typedef struct tw_section {
    uint32_t size;
    uint32_t entry_count;
    void *user;
    const char *name; /* "" for a section that takes none */
} tw_section;

/* For a section's flags: it is written `[type]`, with no name, and is read even if absent. */
enum { TW_SINGLE = 1 << 3 };

typedef struct tw_section_desc {
    uint32_t size;
    uint32_t flags;   /* TW_REPLACES, TW_SINGLE */
    const char *name; /* "rule", for `[rule NAME]` */
    /* Every section's `declare` runs before any `read`, which can look up what they declared. */
    tw_status (*declare)(tw_ctx *tw, const tw_section *section);
    tw_status (*read)(tw_ctx *tw, const tw_section *section);
    void *user;
} tw_section_desc;

/* What tw_traits_of tells of an event or a part. */
enum {
    TW_IS_QUESTION = 1,
    TW_IS_FINAL = 2, /* an event that cannot be vetoed */
    TW_IS_TRIGGER = 4,
    TW_IS_ABSTRACT = 8 /* an interface, or `object`: it cannot be added or removed */
};

typedef struct tw_content_1 {
    void (*declare_settings)(tw_ctx *tw, const tw_schema *schema);
    const void *(*settings)(tw_ctx *tw);
    void (*declare_section)(tw_ctx *tw, const tw_section_desc *desc);
    const tw_entry *(*entry)(tw_ctx *tw, uint32_t index);
    void *(*keep)(tw_ctx *tw, size_t size);
    tw_type (*type_of)(tw_ctx *tw, tw_space space, const char *name, const char *field);
    void (*unknown)(tw_ctx *tw, tw_space space, const char *name, const char *field);
    uint32_t (*traits_of)(tw_ctx *tw, tw_space space, const char *name);
    tw_field (*parse_field)(tw_ctx *tw, const char *name, const char *text, tw_value *value);
    tw_value (*section_value)(tw_ctx *tw, uint32_t index, const char *type);
    bool (*parse_value)(tw_ctx *tw, const char *what, const char *text, const char *type,
                        tw_value *value);
    void (*check_name)(tw_ctx *tw, tw_space space, const char *owner, const char *field,
                       const char *name);
    void (*need_command)(tw_ctx *tw, const char *line);
    uint32_t (*length_of)(tw_ctx *tw, const char *part, const char *field);
    void (*declare_words)(tw_ctx *tw, const char *text);
} tw_content_1;

/* [setup] Declares the keys of the INI section named after this plugin. */
#define TW_SETTINGS(tw, Type, ...)                                                                 \
    (tw)->content->declare_settings(tw, &(const tw_schema)TW_SCHEMA(Type, __VA_ARGS__))

/* [read] The settings of the plugin whose callback is running, as INI has them now. */
static inline const void *tw_settings(tw_ctx *tw) { return tw->content->settings(tw); }

/* [setup] Declares a sort of INI section from the members of a tw_section_desc:
 * TW_SECTION(tw, .name = "rule", .read = read_rule) */
#define TW_SECTION(tw, ...)                                                                        \
    (tw)->content->declare_section(tw, TW_DESC(tw_section_desc, __VA_ARGS__))

/* In a section's callback: one of its entries. From now on tw_fail, tw_need and declarations are
 * reported at that entry's file and line; before the first call, at the section's. */
static inline const tw_entry *tw_section_entry(tw_ctx *tw, uint32_t index) {
    return tw->content->entry(tw, index);
}

/* In a section's callback: as tw_section_entry, but gives the entry's value, read as the host reads
 * a field of this type: "bool", "int 0..9", "colour", "name". If it is no such value, or the type
 * is an array, this fails the load and returns 0. */
static inline tw_value tw_section_value(tw_ctx *tw, uint32_t index, const char *type) {
    return tw->content->section_value(tw, index, type);
}

/* [setup] As tw_section_value, for any text, such as a piece of an entry. An error calls it `what`.
 * Returns false, and leaves `value` alone, if it has failed the load. */
static inline bool tw_parse_value(tw_ctx *tw, const char *what, const char *text, const char *type,
                                  tw_value *value) {
    return tw->content->parse_value(tw, what, text, type, value);
}

/* [setup] If a part, event or message has this field, and it is a "name of" something, fails the
 * load unless `name` is one of those. */
static inline void tw_check_name(tw_ctx *tw, tw_space space, const char *owner, const char *field,
                                 const char *name) {
    tw->content->check_name(tw, space, owner, field, name);
}

/* [setup] Fails the load unless a button can give this command: it must exist, be written as its
 * usage says, and not be barred. A word with `{` in it stands for what is filled in later, and
 * nothing is checked from there on. Since ABI 1.1. */
static inline void tw_need_command(tw_ctx *tw, const char *line) {
    tw->content->need_command(tw, line);
}

/* [setup] Offers translators a text from the plugin's own INI section, which a player will read.
 * Each {placeholder} in it stands for any value. Null is ignored. Since ABI 1.1. */
static inline void tw_declare_words(tw_ctx *tw, const char *text) {
    tw->content->declare_words(tw, text);
}

/* [setup] Zeroed memory for what was read, to pass as a descriptor's `user`. It lasts as long as
 * the declarations do, and must not be written once loading is over. */
static inline void *tw_keep(tw_ctx *tw, size_t size) { return tw->content->keep(tw, size); }

/* [any] The type of a field of a part, event or message, or TW_NO_TYPE. With "[]" after the name of
 * a list, as in "marks[]", it is the type of the list's items. Since ABI 1.1 it also tells of the
 * parameters of an ability or a processor and, in play, of an ability's "target1" to "target4". */
static inline tw_type tw_type_of(tw_ctx *tw, tw_space space, const char *name, const char *field) {
    return tw->content->type_of(tw, space, name, field);
}

/* [any] The TW_IS_ flags of an event or part; 0 if it has none, or is not declared. */
static inline uint32_t tw_traits_of(tw_ctx *tw, tw_space space, const char *name) {
    return tw->content->traits_of(tw, space, name);
}

/* [setup] Fails the load because there is no such thing (or, if given, no such field of it), and
 * suggests the nearest spelling. */
static inline void tw_fail_unknown(tw_ctx *tw, tw_space space, const char *name,
                                   const char *field) {
    tw->content->unknown(tw, space, name, field);
}

/* [read] Reads a value for a field ("life.hp") as INI spells it, and returns the field, for
 * tw_write. If there is no such field, it is an array, or it cannot hold that, this fails the
 * command and returns a zeroed one. */
static inline tw_field tw_parse_field(tw_ctx *tw, const char *name, const char *text,
                                      tw_value *value) {
    return tw->content->parse_field(tw, name, text, value);
}

#endif
