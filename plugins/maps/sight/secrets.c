/* [secret PART] hides a part of objects that are seen: `from = others`, the default, or `all`. */
#include "secrets.h"

#include <strings.h>

static tw_status read_secret(tw_ctx *tw, const tw_section *section) {
    bool from_all = false;
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        from_all = strcasecmp(entry->value, "all") == 0;
        if (strcmp(entry->key, "from") != 0)
            tw_fail(tw, "[secret] has no key '%s'; its only key is 'from'", entry->key);
        else if (*entry->op != '=' || (!from_all && strcasecmp(entry->value, "others") != 0))
            tw_fail(tw, "cannot read 'from %s %s'; write 'from = others' or 'from = all'",
                    entry->op, entry->value);
    }
    tw_make_secret(tw, section->name, from_all ? TW_FROM_ALL : TW_FROM_OTHERS);
    return TW_OK;
}

void declare_secrets(tw_ctx *tw) { TW_SECTION(tw, .name = "secret", .read = read_secret); }
