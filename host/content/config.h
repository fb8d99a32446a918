/* INI layers merged into sections. A section keeps all its entries, its definition's and then its
 * patches' in layer order, so whoever applies them in turn gets "the later wins", and every value
 * keeps its file and line. */
#ifndef HOST_CONTENT_CONFIG_H
#define HOST_CONTENT_CONFIG_H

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
    VEC(Origin) required_by; /* its blocks, but for the patches that are optional */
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
    bool single;
    bool tunes; /* what it names exists without it, so a patch needs no definition */
    VEC(Section *) sections;
    VEC(Section *) by_name; /* by the id of the name */
    void (*host_pass[PASS_COUNT])(Catalog *catalog, const Section *section);
    tw_section_desc plugin; /* the callbacks, of a plugin's section */
} SectionType;

/* Files a layer's blocks under the section types that the catalog has. False past a limit. */
bool config_add(Catalog *catalog, const IniBlocks *blocks, Tier tier);
/* Reports the patches that found nothing to patch, and gives each single type its section. */
void config_finish(Catalog *catalog);
/* Turns "SECTION.KEY=VALUE" into a patch. With no catalog, no section takes a name. */
bool config_override(Arena *arena, const Catalog *catalog, const char *text, IniBlocks *blocks,
                     Report *report);
bool is_manifest_section(const IniBlock *block); /* [mod] */

const Section *config_section(const Catalog *catalog, const char *type, const char *name);
const IniEntry *section_last(const Section *section, const char *key); /* or null */
/* Applies `=`, `+=` or `-=` to a list of words, in which none stands twice. They are names, and so
 * put in lower case, but for the paths of `content`. */
void words_apply(Arena *arena, Words *words, const IniEntry *entry);
Words section_words(Arena *arena, const Section *section, const char *key);
/* False, having reported it at the last entry, if the words of this key are over the limit. */
bool words_fit(const Words *words, const Section *section, const char *key, Report *report);
/* As section_words, but a list that is over the limit is reported, and taken as empty. */
Words section_list(Catalog *catalog, const Section *section, const char *key);
/* As section_list, reporting at its entry each one that is not declared. */
NameList section_names(Catalog *catalog, const Section *section, const char *key, tw_space space);

/* Reports, now or once all is declared, a name that a field of "name of X" cannot hold. */
void field_check_name(Catalog *catalog, const Field *field, const char *name);

/* These set `catalog->origin` to the entry's, and report what is wrong with it. */
bool entry_assign(Catalog *catalog, const IniEntry *entry, const Field *field, void *row);
bool entry_value(Catalog *catalog, const IniEntry *entry, const char *spec, tw_value *value);
/* `known` is separated by spaces, and `more` may be null. */
void entry_unknown(Catalog *catalog, const IniEntry *entry, const char *known, const Schema *more);
/* Stores each entry in the schema's initial values, but for the `own` keys, which the caller reads.
 */
void section_assign(Catalog *catalog, const Section *section, Schema *schema, const char *own);
/* The last value of a key, or `otherwise`. Earlier ones are checked too. */
tw_value section_value(Catalog *catalog, const Section *section, const char *key, const char *spec,
                       tw_value otherwise);
const char *section_text(Catalog *catalog, const Section *section, const char *key); /* or null */
/* Which of the `choices`, separated by spaces, a key has: from 0. */
int32_t section_choice(Catalog *catalog, const Section *section, const char *key,
                       const char *choices, int32_t otherwise);

#endif
