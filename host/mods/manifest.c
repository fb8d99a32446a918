#include "mods/manifest.h"

#include "base/ini_syntax.h"

#include <turnwise/core.h>

/* Reads up to three numbers as one that compares as they do; what is left out is 0. */
static bool take_version(const char **text, int64_t *version) {
    *version = 0;
    bool more = true;
    for (int place = 0; place < 3; place++) {
        int64_t number = 0;
        if (more && !is_digit(**text))
            return false;
        for (; more && is_digit(**text); (*text)++)
            if ((number = number * 10 + (**text - '0')) >= 1 << 20)
                return false;
        more = more && place < 2 && **text == '.';
        *text += more;
        *version = *version << 20 | number;
    }
    return true;
}

/* False if the range cannot be read. */
static bool test_range(int64_t version, const char *range, bool *within) {
    *within = true;
    while (*(range += strspn(range, " \t"))) {
        size_t length = strspn(range, "<>=");
        bool less = *range == '<';
        bool greater = *range == '>';
        bool equal = !length || range[length - 1] == '=';
        if (length > 2 || (length == 2 && !equal))
            return false;
        range += length + strspn(range + length, " \t");
        int64_t bound;
        if (!take_version(&range, &bound))
            return false;
        *within &= (less && version < bound) || (greater && version > bound) ||
                   (equal && version == bound);
    }
    return true;
}

bool version_in_range(const char *version, const char *range) {
    int64_t number;
    bool within;
    return take_version(&version, &number) && test_range(number, range, &within) && within;
}

static void read_requirements(Arena *arena, const IniEntry *entry, Requirements *requirements,
                              Origin origin, Report *report) {
    Words items = split(arena, entry->value, ",");
    EACH (item, items) {
        size_t length = strcspn(*item, " \t<>=");
        Requirement requirement = {lower_case(arena_slice(arena, *item, length)),
                                   trimmed(arena, *item + length, strlen(*item + length))};
        bool within;
        if (is_identifier(requirement.name) && test_range(0, requirement.range, &within))
            VEC_PUSH_IN(arena, *requirements, requirement);
        else
            report_add(report, origin,
                       "its manifest has '%s = %s'; write such as 'life >= 1.2 < 2'", entry->key,
                       *item);
    }
}

static bool check_abi(const char *abi, Origin origin, Report *report) {
    const char *rest = abi ? abi : "";
    int64_t version;
    if (!take_version(&rest, &version) || *rest)
        return report_add(report, origin, "its manifest gives no ABI version; use TW_PLUGIN");
    if (version >> 40 == TW_ABI_MAJOR && (version >> 20 & 0xfffff) <= TW_ABI_MINOR)
        return true;
    return report_add(report, origin,
                      "it was built for ABI %s, and this host has ABI %d.%d; rebuild it with this "
                      "host's headers",
                      abi, TW_ABI_MAJOR, TW_ABI_MINOR);
}

bool manifest_read(Arena *arena, const char *text, const char *file, Manifest *manifest,
                   Report *report) {
    const Origin origin = {file, 0};
    size_t errors = report->count;
    IniBlocks blocks =
        ini_read(arena, text, strlen(text), arena_format(arena, "%s(manifest)", file), report);
    IniEntries entries = blocks.count ? blocks.items[0].entries : (IniEntries){0};
    const char *abi = NULL;
    EACH (entry, entries)
        abi = same(entry->key, "abi") ? entry->value : abi;
    if (!check_abi(abi, origin, report))
        return false;
    *manifest = (Manifest){.name = "", .version = ""};
    EACH (entry, entries) {
        if (same(entry->key, "name"))
            manifest->name = lower_case(arena_string(arena, entry->value));
        else if (same(entry->key, "version"))
            manifest->version = entry->value;
        else if (same(entry->key, "needs"))
            read_requirements(arena, entry, &manifest->needs, origin, report);
        else if (same(entry->key, "optional"))
            read_requirements(arena, entry, &manifest->optional, origin, report);
        else if (same(entry->key, "conflicts"))
            read_requirements(arena, entry, &manifest->conflicts, origin, report);
        else if (!same(entry->key, "abi"))
            report_add(report, origin,
                       "its manifest has the key '%s'; use needs, optional or conflicts",
                       entry->key);
    }
    const char *rest = manifest->version;
    int64_t version;
    if (blocks.count > 1)
        report_add(report, origin, "its manifest has a section; put INI content in TW_CONTENT");
    if (!is_identifier(manifest->name))
        report_add(report, origin, "'%s' cannot name a plugin; use letters, digits, '_' and '-'",
                   manifest->name);
    if (!take_version(&rest, &version) || (*rest && *rest != '-' && *rest != '+'))
        report_add(report, origin, "'%s' is no version; write such as 1.0.0", manifest->version);
    return report->count == errors;
}
