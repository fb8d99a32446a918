#include "mods/load/load_order.h"

#include "mods/load/script.h"

/* A loadable that is being given its place. */
typedef struct Node {
    Loadable loadable;
    VEC(const struct Node *) after;
    bool placed;
} Node;

Loadable loadable_of_build(Build *build) {
    return (Loadable){build->manifest, build->file, build->file, build, NULL};
}

static const char *sort_of(const Loadable *loadable) { return loadable->build ? "plugin" : "mod"; }

/* What a name means to `asker`. INI files are often named after the plugin that they tune, so a
 * plugin comes first, and they never mean themselves. */
static const Loadable *find(const Loadables *all, const char *name, const Loadable *asker) {
    const Loadable *found = NULL;
    EACH (each, *all) {
        if (!same(each->manifest.name, name))
            continue;
        if (each->build)
            return each;
        found = found || each == asker ? found : each;
    }
    return found;
}

static void report_missing(const Loadables *all, const Loadable *asker, const Requirement *need,
                           const Words *left_out, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    Nearest nearest = {.wrong = need->name};
    EACH (each, *all)
        if (each != asker)
            nearest_offer(&nearest, each->manifest.name);
    report_add(
        report, need->origin, "the %s '%s' needs '%s', which is not loaded; %s", sort_of(asker),
        asker->manifest.name, need->name,
        words_have(left_out, need->name)
            ? "it is switched off or refused, so see to that first"
            : nearest_hint(&nearest, &arena, "add it to [game] plugins or to a mods folder"));
}

static void check_range(const Loadable *asker, const Requirement *need, const Loadable *other,
                        Report *report) {
    if (!other || version_in_range(other->manifest.version, need->range))
        return;
    if (*other->manifest.version)
        report_add(report, need->origin,
                   "the %s '%s' needs '%s %s', and version %s is loaded; update one of them",
                   sort_of(asker), asker->manifest.name, need->name, need->range,
                   other->manifest.version);
    else
        report_add(report, need->origin,
                   "the %s '%s' needs '%s %s', and %s has no version; give it one under [mod]",
                   sort_of(asker), asker->manifest.name, need->name, need->range, other->file);
}

static void check_duplicate_name(const Loadables *all, const Loadable *own, Report *report) {
    const Manifest *manifest = &own->manifest;
    for (const Loadable *other = all->items; *manifest->version && other < own; other++) {
        if (!*other->manifest.version || !same(other->manifest.name, manifest->name))
            continue;
        if (own->build || !same(own->home, other->home))
            report_add(report, (Origin){own->file, 0},
                       "it and %s are both the %s '%s'; remove or rename one", other->file,
                       sort_of(own), manifest->name);
        else if (!same(manifest->version, other->manifest.version))
            report_add(report, (Origin){own->file, 0},
                       "it gives the version %s, and its plugin gives %s; make the two agree",
                       manifest->version, other->manifest.version);
        return;
    }
}

bool loadables_check(const Loadables *all, const Words *left_out, Report *report) {
    const size_t errors = report->count;
    EACH (own, *all) {
        check_duplicate_name(all, own, report);
        EACH (need, own->manifest.needs) {
            const Loadable *other = find(all, need->name, own);
            if (!other && !report_is_full(report))
                report_missing(all, own, need, left_out, report);
            check_range(own, need, other, report);
        }
        EACH (need, own->manifest.optional)
            check_range(own, need, find(all, need->name, own), report);
        EACH (conflict, own->manifest.conflicts) {
            const Loadable *other = find(all, conflict->name, own);
            if (other && version_in_range(other->manifest.version, conflict->range))
                report_add(report, conflict->origin,
                           "the %s '%s' conflicts with '%s' (%s); remove one", sort_of(own),
                           own->manifest.name, conflict->name, other->file);
        }
    }
    return report->count == errors;
}

/* A name stands for a plugin together with the INI files of that name in its folder. */
static bool comes_after(const Loadables *all, const Loadable *own, const Loadable *other) {
    const char *name = other->manifest.name;
    if (!own->build && same(own->home, other->home))
        return other->build && same(own->manifest.name, name);
    if (!manifest_builds_on(&own->manifest, name))
        return false;
    const Loadable *meant = find(all, name, own);
    return other->build ||
           (!same(own->home, other->home) && (!meant->build || same(meant->home, other->home)));
}

/* The first of those that it must follow which has no place yet, or null. */
static const Node *waits_for(const Node *node) {
    EACH (other, node->after)
        if (!(*other)->placed)
            return *other;
    return NULL;
}

static bool report_cycle(const Node *nodes, size_t count, Report *report) {
    const Node *node = nodes;
    while (node->placed)
        node++;
    /* Each waits for another, so this many steps end inside a cycle. */
    for (size_t i = 0; i < count; i++)
        node = waits_for(node);
    const Loadable *own = &node->loadable;
    return report_add(report, (Origin){own->file, 0},
                      "the %s '%s' needs '%s', which leads back to it; drop one of the needs",
                      sort_of(own), own->manifest.name, waits_for(node)->loadable.manifest.name);
}

bool loadables_order(Loadables *all, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const size_t count = all->count;
    Node *nodes = arena_alloc(&arena, count * sizeof *nodes);
    for (size_t i = 0; i < count; i++) {
        nodes[i].loadable = all->items[i];
        for (size_t k = 0; k < count; k++)
            if (comes_after(all, &all->items[i], &all->items[k]))
                VEC_PUSH_IN(&arena, nodes[i].after, &nodes[k]);
    }
    size_t done = 0;
    for (size_t i = 0; i < count;) {
        if (nodes[i].placed || waits_for(&nodes[i])) {
            i++;
        } else {
            nodes[i].placed = true;
            all->items[done++] = nodes[i].loadable;
            i = 0;
        }
    }
    return done == count || report_cycle(nodes, count, report);
}

static int by_name(const void *a, const void *b) {
    const Loadable *x = a;
    const Loadable *y = b;
    int order = strcmp(x->manifest.name, y->manifest.name);
    return order ? order : strcmp(x->file, y->file);
}

bool builds_order(Builds *builds, Report *report) {
    CLEANUP(vec_free) Loadables all = {0};
    EACH (build, *builds)
        VEC_PUSH(all, loadable_of_build(*build));
    VEC_SORT(all, by_name);
    const bool ok = loadables_order(&all, report);
    for (size_t i = 0; ok && i < all.count; i++)
        builds->items[i] = all.items[i].build;
    return ok;
}

void builds_add_with_needs(Arena *arena, const Builds *all, Build *build, bool optional_too,
                           Builds *list) {
    if (!build || builds_find(list, build->manifest.name))
        return;
    builds_add_with_needs(arena, all, script_loader(build, all), optional_too, list);
    const Requirements *lists[] = {&build->manifest.needs, &build->manifest.optional};
    for (size_t i = 0; i < (optional_too ? 2 : 1); i++)
        EACH (need, *lists[i])
            builds_add_with_needs(arena, all, builds_find(all, need->name), optional_too, list);
    VEC_PUSH_IN(arena, *list, build);
}
