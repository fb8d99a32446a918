/* The section [depth N]: a level's shape and what is put in it. [depth all] is for every one. */
#include "book.h"

static const struct {
    const char *key;
    int32_t least, most, usual;
} measures[MEASURE_COUNT] = {[WIDTH] = {"width", 11, 255, 35},
                             [HEIGHT] = {"height", 11, 255, 21},
                             [ROOMS] = {"rooms", 1, 200, 7},
                             [SMALLEST_ROOM] = {"smallest_room", 3, 253, 3},
                             [LARGEST_ROOM] = {"largest_room", 3, 253, 7},
                             [LOOPS] = {"loops", 0, 200, 1},
                             [DOOR_CHANCE] = {"door_chance", 0, 100, 60},
                             [RAGGED] = {"ragged", 0, 100, 0},
                             [QUIET] = {"quiet", 0, 255, 8}};

static const char *const roles[ROLES] = {[FLOOR_TERRAIN] = "floor_terrain",
                                         [WALL_TERRAIN] = "wall_terrain",
                                         [EDGE_TERRAIN] = "edge_terrain",
                                         [DOOR_KIND] = "door_kind",
                                         [HERO_KIND] = "hero_kind"};

static bool read_setting(tw_ctx *tw, Depth *depth, const tw_entry *entry) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        if (strcmp(entry->key, measures[i].key) != 0)
            continue;
        number_read(tw, entry->key, entry->value, (Span){measures[i].least, measures[i].most},
                    &depth->measures[i]);
        return true;
    }
    for (size_t i = 0; i < ROLES; i++) {
        if (strcmp(entry->key, roles[i]) != 0)
            continue;
        tw_value name = 0;
        tw_parse_value(tw, entry->key, entry->value,
                       i < DOOR_KIND ? "name of terrain" : "name of kind", &name);
        depth->roles[i] = (tw_name)name;
        return true;
    }
    if (strcmp(entry->key, "title") != 0)
        return false;
    depth->title = tw_intern(tw, entry->value);
    return true;
}

/* Any other key is taken for something to spawn, whose own error knows only of kinds. */
static void suggest_settings(tw_ctx *tw, const Book *book, const char *key) {
    if (tw_declared(tw, TW_SPACE_KIND, key) || tw_declared(tw, TW_SPACE_TERRAIN, key) ||
        table_named(book, tw_intern(tw, key)) || strcmp(key, "nothing") == 0)
        return;
    char known[256] = "title";
    for (size_t i = 0; i < MEASURE_COUNT + ROLES; i++)
        snprintf(known + strlen(known), sizeof known - strlen(known), ", %s",
                 i < MEASURE_COUNT ? measures[i].key : roles[i - MEASURE_COUNT]);
    tw_fail(tw, "a depth has no key '%s'; name a kind, terrain or table, or use %s", key, known);
}

static const Depth *find(const Book *book, int32_t number) {
    const Depth *depth = book->depths;
    while (depth && depth->number != number)
        depth = depth->next;
    return depth;
}

static tw_status read_depth(tw_ctx *tw, const tw_section *section) {
    Book *book = section->user;
    int32_t number = 0;
    bool all = strcmp(section->name, "all") == 0;
    /* Or two spellings of a number would be two sections. */
    if (!all && (*section->name < '1' || *section->name > '9'))
        return tw_fail(tw, "'%s' is no depth; give a number from 1 to %d, or 'all'", section->name,
                       DEEPEST);
    if (!all && !number_read(tw, "a depth", section->name, (Span){1, DEEPEST}, &number))
        return TW_FAILED;
    Depth *depth = tw_keep(tw, sizeof *depth);
    *depth = (Depth){.next = book->depths, .number = number};
    book->depths = depth;
    /* A stream for each, so that a seed gives the same level however the hero gets there. */
    char stream[32];
    snprintf(stream, sizeof stream, "depth-%d", number);
    depth->dice = tw_make_dice(tw, stream);
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        depth->measures[i] = UNSET;
    depth->contents.spawns = tw_keep(tw, (section->entry_count + 1) * sizeof(Spawn));
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (!read_setting(tw, depth, entry)) {
            suggest_settings(tw, book, entry->key);
            spawn_read(tw, book, &depth->contents, entry);
        } else if (strcmp(entry->op, "=") != 0) {
            tw_fail(tw, "'%s' is no list; give its whole value with '='", entry->key);
        }
    }
    return TW_OK;
}

static void inherit_contents(tw_ctx *tw, Table *own, const Table *common) {
    Spawn *merged = tw_scratch(tw, (own->count + common->count + 1) * sizeof *merged);
    size_t count = 0;
    for (size_t i = 0; i < common->count; i++) {
        bool replaced = false;
        for (size_t k = 0; k < own->count; k++)
            replaced |= own->spawns[k].name == common->spawns[i].name;
        if (!replaced)
            merged[count++] = common->spawns[i];
    }
    memcpy(merged + count, own->spawns, own->count * sizeof *merged);
    own->spawns = merged;
    own->count += count;
}

const Depth *depth_numbered(tw_ctx *tw, const Book *book, int32_t number) {
    const Depth *own = find(book, number);
    const Depth *all = find(book, 0);
    if (!own) {
        tw_fail(tw, "there is no depth %d; add a section [depth %d]", number, number);
        return NULL;
    }
    Depth *depth = memcpy(tw_scratch(tw, sizeof *depth), own, sizeof *depth);
    if (all)
        inherit_contents(tw, &depth->contents, &all->contents);
    else
        all = own;
    depth->title = own->title ? own->title : all->title;
    for (size_t i = 0; i < MEASURE_COUNT; i++)
        if (own->measures[i] == UNSET)
            depth->measures[i] = all->measures[i] == UNSET ? measures[i].usual : all->measures[i];
    for (size_t i = 0; i < ROLES; i++) {
        depth->roles[i] = own->roles[i] ? own->roles[i] : all->roles[i];
        if (!depth->roles[i] && i != EDGE_TERRAIN && i != DOOR_KIND) {
            tw_fail(tw, "depth %d has no %s; give one in [depth all]", number, roles[i]);
            return NULL;
        }
    }
    return depth;
}

int32_t depth_last(const Book *book) {
    int32_t last = 0;
    for (const Depth *depth = book->depths; depth; depth = depth->next)
        last = depth->number > last ? depth->number : last;
    return last;
}

void depth_sections_set_up(tw_ctx *tw, Book *book) {
    TW_SECTION(tw, .name = "depth", .read = read_depth, .user = book);
}
