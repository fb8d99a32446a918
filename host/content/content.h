/* The content layer's share of a catalog, and the building of a whole catalog. */
#ifndef HOST_CONTENT_CONTENT_H
#define HOST_CONTENT_CONTENT_H

#include "content/config.h"
#include "content/look.h"
#include "mods/build.h"
#include "mods/probe.h"
#include "turn/engine.h"

typedef struct Binding {
    const char *key, *command;
} Binding;

/* What `[level N]` changes. */
typedef struct LevelSetup {
    int32_t number;
    const char *map;
    const Kind *game;
} LevelSetup;

typedef struct Content {
    const char *title, *map;
    bool debug;
    int32_t history; /* how many commands can be undone */
    VEC(LevelSetup) levels;
    VEC(Binding) keys;
    Words status; /* lines, with {OBJECT.PART.FIELD} for values */
    const char *help;
    const char *ending[2]; /* what to say when nobody has won, and when a seat has; or null */
    tw_name click;         /* the ability that a click aims */
} Content;

typedef struct IniLayer {
    const char *file;
    const char *bytes;
    size_t size;
} IniLayer;

/* All that a catalog is built from. */
typedef struct Recipe {
    Builds builds; /* in load order */
    VEC(IniLayer) layers;
    Words overrides;
} Recipe;

/* Loads the builds, runs their set-up and reads the layers. Null if anything was reported. */
Catalog *catalog_build(Pool *pool, const Recipe *recipe, Probe *probe, Report *report);

extern const tw_content_1 content_table;
/* Calls a plugin's `declare` or `read` on one of its sections. */
void section_call(Engine *engine, const SectionType *type, const Section *section, Pass pass);

const LevelSetup *level_setup(const Catalog *catalog, int32_t number); /* or null */
/* The kind of the game object in a match that starts at this level. */
const Kind *game_kind(const Catalog *catalog, int32_t level);

#endif
