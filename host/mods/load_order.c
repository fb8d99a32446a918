/* The order in which plugins load, which never depends on the file system's. */
#include "mods/build.h"

Build *builds_find(const Builds *builds, const char *name) {
    EACH (build, *builds)
        if (same((*build)->manifest.name, name))
            return *build;
    return NULL;
}

static int by_name(const void *a, const void *b) {
    const Build *x = *(const Build *const *)a;
    const Build *y = *(const Build *const *)b;
    int order = strcmp(x->manifest.name, y->manifest.name);
    return order ? order : strcmp(x->file, y->file);
}

static void check_wanted(const Builds *builds, const Build *build, const Requirements *wanted,
                         bool optional, Report *report) {
    const Origin origin = {build->file, 0};
    EACH (need, *wanted) {
        const Build *other = builds_find(builds, need->name);
        Nearest nearest = {.wrong = need->name};
        EACH (each, *builds)
            if (!other && !optional && *each != build)
                nearest_offer(&nearest, (*each)->manifest.name);
        if (!other && !optional && nearest.best)
            report_add(report, origin,
                       "the plugin '%s' needs '%s', which is not loaded; did you mean '%s'?",
                       build->manifest.name, need->name, nearest.best);
        else if (!other && !optional)
            report_add(report, origin,
                       "the plugin '%s' needs '%s', which is not loaded; add it to [game] plugins "
                       "or to a mods folder",
                       build->manifest.name, need->name);
        if (other && !version_in_range(other->manifest.version, need->range))
            report_add(
                report, origin,
                "the plugin '%s' needs '%s %s', and version %s is loaded; update one of them",
                build->manifest.name, need->name, need->range, other->manifest.version);
    }
}

static void check_build(const Builds *builds, const Build *build, Report *report) {
    const Origin origin = {build->file, 0};
    const Build *first = builds_find(builds, build->manifest.name);
    if (first != build)
        report_add(report, origin, "it and %s are both the plugin '%s'; remove or rename one",
                   first->file, build->manifest.name);
    check_wanted(builds, build, &build->manifest.needs, false, report);
    check_wanted(builds, build, &build->manifest.optional, true, report);
    EACH (conflict, build->manifest.conflicts) {
        const Build *other = builds_find(builds, conflict->name);
        if (other && version_in_range(other->manifest.version, conflict->range))
            report_add(report, origin, "the plugin '%s' conflicts with '%s' (%s); remove one",
                       build->manifest.name, conflict->name, other->file);
    }
}

static const Build *first_among(const Builds *builds, const Requirements *wanted) {
    EACH (need, *wanted) {
        const Build *build = builds_find(builds, need->name);
        if (build)
            return build;
    }
    return NULL;
}

/* The first of the builds still waiting that this one must follow, or null. */
static const Build *waits_for(const Builds *waiting, const Build *build) {
    const Build *needed = first_among(waiting, &build->manifest.needs);
    return needed ? needed : first_among(waiting, &build->manifest.optional);
}

static bool report_cycle(const Builds *waiting, Report *report) {
    /* Each waits for another, so this many steps end inside a cycle. */
    const Build *build = waiting->items[0];
    const Build *next = build;
    for (size_t i = 0; i <= waiting->count; i++) {
        const Build *after = waits_for(waiting, next);
        build = next;
        next = after ? after : next;
    }
    return report_add(report, (Origin){build->file, 0},
                      "the plugin '%s' needs '%s', which leads back to it; drop one of the needs",
                      build->manifest.name, next->manifest.name);
}

bool builds_order(Builds *builds, Report *report) {
    size_t errors = report->count;
    VEC_SORT(*builds, by_name);
    EACH (build, *builds)
        check_build(builds, *build, report);
    if (report->count != errors)
        return false;
    for (Builds waiting = *builds; waiting.count; waiting.items++, waiting.count--) {
        size_t ready = 0;
        while (ready < waiting.count && waits_for(&waiting, waiting.items[ready]))
            ready++;
        if (ready == waiting.count)
            return report_cycle(&waiting, report);
        Build *next = waiting.items[ready];
        memmove(waiting.items + 1, waiting.items, ready * sizeof(Build *));
        waiting.items[0] = next;
    }
    return true;
}
