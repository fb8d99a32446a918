#include "mods/load/manifest.h"

#include "content/config.h"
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
    return !*range ||
           (take_version(&version, &number) && test_range(number, range, &within) && within);
}

int version_compare(const char *a, const char *b) {
    int64_t x, y;
    x = take_version(&a, &x) ? x : -1;
    y = take_version(&b, &y) ? y : -1;
    if (x != y || *a != '-' || *b != '-')
        return x != y ? COMPARE(x, y) : COMPARE(*a != '-', *b != '-');
    CLEANUP(arena_free) Arena arena = {0};
    return strverscmp(arena_slice(&arena, a, strcspn(a, "+")),
                      arena_slice(&arena, b, strcspn(b, "+")));
}

static void read_requirements(Arena *arena, const IniEntry *entry, Requirements *requirements,
                              Origin origin, Report *report) {
    Words items = split(arena, entry->value, ",");
    EACH (item, items) {
        size_t length = strcspn(*item, " \t<>=");
        Requirement requirement = {lower_case(arena_slice(arena, *item, length)),
                                   trimmed(arena, *item + length, strlen(*item + length)), origin};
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

/* Null if the key is none of the lists. */
static Requirements *list_for(Manifest *manifest, const char *key) {
    return same(key, "needs")       ? &manifest->needs
           : same(key, "optional")  ? &manifest->optional
           : same(key, "conflicts") ? &manifest->conflicts
                                    : NULL;
}

static bool check_version(const char *version, Origin origin, Report *report) {
    const char *rest = version;
    int64_t number;
    return (take_version(&rest, &number) && (!*rest || *rest == '-' || *rest == '+')) ||
           report_add(report, origin, "'%s' is no version; write such as 1.0.0", version);
}

static bool check_name(const char *name, const char *sort, Origin origin, Report *report) {
    return is_identifier(name) ||
           report_add(report, origin, "'%s' cannot name a %s; use letters, digits, '_' and '-'",
                      name, sort);
}

static void read_loader_entry(Arena *arena, const IniEntry *entry, Manifest *manifest,
                              Origin origin, Report *report) {
    const Words words = split(arena, entry->value, " \t");
    const char *cure = NULL;
    if (same(entry->key, "loads")) {
        manifest->is_loader = true;
        if (*entry->value != '.' || !same(entry->value + 1, manifest->name))
            cure = arena_format(arena, "a loader is named after its suffix, so write '.%s'",
                                manifest->name);
    } else if (same(entry->key, "sandboxed")) {
        manifest->sandboxes = same(entry->value, "yes");
        cure = is_among(entry->value, " yes no ") ? NULL : "write yes or no";
    } else if (words.count == 2) {
        manifest->marks = (IniMarks){words.items[0], words.items[1]};
    } else {
        cure = "give the two words that open and close a comment";
    }
    if (cure)
        report_add(report, origin, "its manifest has '%s = %s'; %s", entry->key, entry->value,
                   cure);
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
        else if (list_for(manifest, entry->key))
            read_requirements(arena, entry, list_for(manifest, entry->key), origin, report);
        else if (is_among(entry->key, " loads ini_between sandboxed "))
            read_loader_entry(arena, entry, manifest, origin, report);
        else if (!same(entry->key, "abi"))
            report_add(report, origin,
                       "its manifest has the key '%s'; use needs, optional or conflicts",
                       entry->key);
    }
    if (blocks.count > 1)
        report_add(report, origin, "its manifest has a section; put INI content in TW_CONTENT");
    check_name(manifest->name, "plugin", origin, report);
    check_version(manifest->version, origin, report);
    return report->count == errors;
}

static void set_once(const char **known, const char *value, const IniEntry *entry, Report *report) {
    if (**known && !same(*known, value))
        report_add(report, entry->origin, "the mod's %s is already '%s'; make the two agree",
                   entry->key, *known);
    else
        *known = value;
}

static void read_section_entry(Arena *arena, const IniEntry *entry, Manifest *manifest,
                               Report *report) {
    static const char *const keys[] = {"name", "version", "needs", "optional", "conflicts"};
    if (entry->op == INI_REMOVE ||
        (entry->op == INI_ADD && is_among(entry->key, " name version "))) {
        report_add(report, entry->origin, "'%s' takes no '%s' in [mod]; write '='", entry->key,
                   ini_op_text(entry->op));
    } else if (same(entry->key, "name")) {
        if (check_name(entry->value, "mod", entry->origin, report))
            set_once(&manifest->name, lower_case(arena_string(arena, entry->value)), entry, report);
    } else if (same(entry->key, "version")) {
        if (check_version(entry->value, entry->origin, report))
            set_once(&manifest->version, entry->value, entry, report);
    } else if (list_for(manifest, entry->key)) {
        read_requirements(arena, entry, list_for(manifest, entry->key), entry->origin, report);
    } else {
        Nearest nearest = {.wrong = entry->key};
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            nearest_offer(&nearest, keys[i]);
        report_add(
            report, entry->origin, "[mod] has no key '%s'; %s", entry->key,
            nearest_hint(&nearest, arena, "use name, version, needs, optional or conflicts"));
    }
}

Origin manifest_add_section(Arena *arena, const char *bytes, size_t size, const char *file,
                            Manifest *manifest, Report *report) {
    CLEANUP(arena_free) Arena scratch = {0};
    Origin origin = NO_ORIGIN;
    const IniBlocks blocks = ini_read(&scratch, bytes, size, arena_string(arena, file), NULL);
    EACH (block, blocks) {
        if (!is_manifest_section(block))
            continue;
        origin = block->origin;
        EACH (entry, block->entries) {
            IniEntry kept = *entry;
            kept.value = arena_string(arena, entry->value);
            read_section_entry(arena, &kept, manifest, report);
        }
    }
    if (manifest->needs.count + manifest->optional.count + manifest->conflicts.count > MOST_KEYS)
        report_add(report, origin, "[mod] is over the limit of %d other mods; name fewer",
                   MOST_KEYS);
    return origin;
}

static bool is_listed(const Requirements *list, const char *name) {
    EACH (each, *list)
        if (same(each->name, name))
            return true;
    return false;
}

bool manifest_builds_on(const Manifest *manifest, const char *name) {
    return is_listed(&manifest->needs, name) || is_listed(&manifest->optional, name);
}
