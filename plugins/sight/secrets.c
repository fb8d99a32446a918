/* [secret PART] hides a part of objects that are seen: `from = others`, the default, or `all`. */
#include "secrets.h"

#include <strings.h>

typedef struct Secret {
    tw_part part;
    bool from_all;
} Secret;

bool is_with_seat(tw_ctx *tw, tw_object object, tw_name seat) {
    while (object && tw_read_name(tw, object, TW_SEAT) != seat)
        object = tw_read(tw, object, TW_INSIDE);
    return object != 0;
}

static tw_status shows(tw_ctx *tw, const tw_gaze *gaze) {
    const Secret *secret = gaze->user;
    bool hidden = gaze->part.id == secret->part.id &&
                  (secret->from_all || !is_with_seat(tw, gaze->object, gaze->seat));
    return hidden ? TW_REFUSED : TW_OK;
}

static bool is_public(tw_ctx *tw, const char *part) {
    return tw_traits_of(tw, TW_SPACE_PART, part) & TW_IS_ABSTRACT ||
           strcasecmp(part, "turn") == 0 || strcasecmp(part, "match") == 0;
}

static tw_status read_secret(tw_ctx *tw, const tw_section *section) {
    Secret *secret = tw_keep(tw, sizeof *secret);
    char name[160];
    secret->part = tw_need_part(tw, section->name);
    if (is_public(tw, section->name))
        return tw_fail(tw, "'%s' cannot be a secret; name a part that a plugin or [part] declares",
                       section->name);
    snprintf(name, sizeof name, "secret-%s", section->name);
    TW_VISIBILITY(tw, .name = name, .shows = shows, .user = secret);
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        secret->from_all = strcasecmp(entry->value, "all") == 0;
        if (strcmp(entry->key, "from") != 0)
            tw_fail(tw, "[secret] has no key '%s'; its only key is 'from'", entry->key);
        else if (*entry->op != '=' ||
                 (!secret->from_all && strcasecmp(entry->value, "others") != 0))
            tw_fail(tw, "cannot read 'from %s %s'; write 'from = others' or 'from = all'",
                    entry->op, entry->value);
    }
    return TW_OK;
}

void declare_secrets(tw_ctx *tw) { TW_SECTION(tw, .name = "secret", .read = read_secret); }
