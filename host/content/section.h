/* A merged INI section, and reading its keys as lists of words and typed values. A section keeps
 * all its entries, its definition's and then its patches' in layer order, so applying them in turn
 * lets the later win, and every value keeps its file and line. */
#ifndef HOST_CONTENT_SECTION_H
#define HOST_CONTENT_SECTION_H

#include "base/ini_syntax.h"
#include "content/inputs.h"
#include "content/spaces.h"
#include "world/catalog.h"

#include <turnwise/content.h>

/* What a key would be if no file set it. */
typedef struct KeyDefault {
    Field field; /* named after the key */
    const void *row;
} KeyDefault;

typedef VEC(KeyDefault) KeyDefaults;

typedef struct Section {
    const char *name; /* "" for a single one */
    Origin origin;    /* of its definition, or else of its first patch */
    bool defined;
    VEC(Origin) required_by; /* where each of its blocks is, other than optional patches */
    IniEntries entries;
    Tier tier;             /* of the last block */
    size_t tier_start;     /* the first entry of that tier */
    KeyDefaults *defaults; /* noted as it is read, for `turnwise config`; may be null */
} Section;

/* Reading goes pass by pass over all sections, so that each can refer to what any declares. */
typedef enum Pass {
    PASS_DECLARE,
    PASS_PLUGINS_DECLARE,
    PASS_PLUGINS_READ,
    PASS_READ,
    PASS_COUNT
} Pass;

typedef struct SectionType {
    Decl decl;
    bool single; /* there is one section of the type, and it takes no name */
    bool tunes;  /* it adjusts something declared elsewhere, so a patch needs no definition */
    VEC(Section *) sections;
    VEC(Section *) by_name; /* by the id of the name */
    void (*host_pass[PASS_COUNT])(Catalog *catalog, const Section *section);
    tw_section_desc plugin; /* the callbacks, of a plugin's section */
} SectionType;

Section *section_find(const Catalog *catalog, const SectionType *type, const char *name);
const Section *config_section(const Catalog *catalog, const char *type, const char *name);
const IniEntry *section_last(const Section *section, const char *key); /* or null */
/* Applies `=`, `+=` or `-=` to a list of words, which has no repeats. They are put in lower case,
 * except for the key `content`, whose words are paths. */
void words_apply(Arena *arena, Words *words, const IniEntry *entry);
Words section_words(Arena *arena, const Section *section, const char *key);
/* False, having reported it at the last entry, if the words of this key are over the limit. */
bool words_fit(const Words *words, const Section *section, const char *key, Report *report);
/* As section_words, but a list that is over the limit is reported, and taken as empty. */
Words section_list(Catalog *catalog, const Section *section, const char *key);
NameList section_ids(Catalog *catalog, const Section *section, const char *key); /* of that list */
/* As section_ids, reporting at its entry each one that is not declared. */
NameList section_names(Catalog *catalog, const Section *section, const char *key, tw_space space);

/* Reports, now or once all is declared, a name that a field of "name of X" cannot hold. */
void field_check_name(Catalog *catalog, const Field *field, const char *name);

/* These set `catalog->origin` to the entry's, and report what is wrong with it. */
bool entry_assign(Catalog *catalog, const IniEntry *entry, const Field *field, void *row);
bool entry_value(Catalog *catalog, const IniEntry *entry, const char *spec, tw_value *value);
/* Reports a key that is neither among `known`, separated by spaces, nor a field of `more`. */
void entry_unknown(Catalog *catalog, const IniEntry *entry, const char *known, const Schema *more);
/* Reports each key that has no dot in it and is not among `known`. */
void section_check_plain_keys(Catalog *catalog, const Section *section, const char *known);
/* Stores the entries in the schema's initial values, but for the caller's `own` keys. */
void section_assign(Catalog *catalog, const Section *section, Schema *schema, const char *own);
/* The last value of a key, or `otherwise`. Earlier ones are checked too. */
tw_value section_value(Catalog *catalog, const Section *section, const char *key, const char *spec,
                       tw_value otherwise);
const char *section_text(Catalog *catalog, const Section *section, const char *key); /* or null */
/* `WIDTHxHEIGHT`, or one number, which gives a height of 0. `otherwise` is such a number. */
tw_extent section_size(Catalog *catalog, const Section *section, const char *key, int32_t least,
                       int32_t most, int32_t otherwise);
/* Which of the `choices`, separated by spaces, a key has: from 0. */
int32_t section_choice(Catalog *catalog, const Section *section, const char *key,
                       const char *choices, int32_t otherwise);

#endif
