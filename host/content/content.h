/* The content layer's share of a catalog, and the building of a whole catalog. */
#ifndef HOST_CONTENT_CONTENT_H
#define HOST_CONTENT_CONTENT_H

#include "content/config.h"
#include "content/setting_types.h"
#include "content/theme.h"
#include "turn/engine.h"

typedef struct Binding {
    const char *key, *command;
    const char *title; /* in the help; null leaves it out */
    Origin origin;     /* with no file for one that every game has */
    bool only_on_hexes;
} Binding;

typedef VEC(Binding) Bindings;

static inline bool binding_holds(const Binding *binding, const World *world) {
    return !binding->only_on_hexes || geometry_is_hex(world->geometry);
}

/* The command of a key or a button, which must be one that can be given. */
typedef struct CommandNeed {
    const char *line;
    Origin origin;
} CommandNeed;

/* A text that a plugin has read from INI, and will show to a player. */
typedef struct DeclaredWords {
    const char *text;
    Origin origin;
} DeclaredWords;

typedef struct ViewSettings {
    int32_t defaults[SETTING_COUNT]; /* of the player's settings */
    const char *language;            /* likewise, or null */
    tw_fixed scale;                  /* 0 for the display's own */
    tw_extent tile; /* the least size of a cell, in points; with a height, its shape too */
    bool isometric;
    int32_t overhang; /* how many cells the largest sprite may reach beyond its own */
    tw_name follow;
    const Filter *select; /* the units that a click selects; null if the game has none */
    NameList repeat;      /* abilities that are used again, turn after turn, until they refuse */
    NameList any_actor;   /* abilities for which the player is not asked who is to use them */
    NameList turned;      /* the seats that see the board from its far side */
    Words column_labels, row_labels;
    bool sound;
    tw_name music; /* wherever no other is chosen; 0 for none */
} ViewSettings;

/* What `[level N]` changes. */
typedef struct LevelSetup {
    int32_t number;
    const char *map;
    Kind *game;
    bool has_music; /* or else it has the game's */
    tw_name music;
} LevelSetup;

#define CAMPAIGN_PART "campaign"

/* That part, on the game in a campaign. */
typedef struct CampaignState {
    int32_t next; /* 0 for the following level */
    int32_t from; /* the level that led here, or 0 */
    bool last;    /* no level follows */
    bool go;      /* the next is to start once this command is over */
} CampaignState;

/* What outlasts a level or a match. */
typedef struct Campaign {
    tw_name part;                   /* 0 unless the game keeps objects or parts */
    const Filter *keep, *arrive_at; /* null for no objects */
    NameList parts, profile;        /* of the game */
    NameList lowest;                /* the profile's fields in which less is better */
} Campaign;

typedef struct Content {
    Rules rules;
    const char *title, *map;
    const char *game_folder;
    ModLayers mod_layers;
    const FileAccess *files;
    bool debug;
    bool debug_overridden;           /* for this run only, by --set or by a server */
    size_t fewest_seats, most_seats; /* that a match may have */
    bool perft_counts_ended;
    int32_t history;    /* how many commands can be undone */
    int32_t history_mb; /* and how much memory their records may take, in MiB */
    VEC(LevelSetup) levels;
    Campaign campaign;
    Bindings default_keys; /* as the INI layers give them */
    Bindings keys;         /* those, until a screen has put the player's in their place */
    bool are_keys_rebound;
    VEC(CommandNeed) command_needs;
    VEC(DeclaredWords) words;
    ViewSettings view;
    Theme theme;
} Content;

static inline Content *catalog_content(const Catalog *catalog) { return (Content *)catalog; }

/* An empty catalog with this layer's spaces, and room for its share. */
Catalog *content_catalog_new(Pool *pool, Report *report);

/* What each PluginDecl of a catalog is the start of. */
typedef struct Plugin {
    PluginDecl base;
    LoadedPlugin loaded;
} Plugin;

static inline const LoadedPlugin *plugin_loaded(const PluginDecl *plugin) {
    return &((const Plugin *)plugin)->loaded;
}

/* Runs the plugins' set-up and reads the INI layers. Null if anything was reported. */
Catalog *catalog_build(Pool *pool, const CatalogInputs *inputs, Report *report);

extern const tw_content_1 content_table;

/* Calls a plugin's `declare` or `read` on one of its sections. */
void section_call(Engine *engine, const SectionType *type, const Section *section, Pass pass);

const LevelSetup *level_setup(const Catalog *catalog, int32_t number); /* or null */
/* The kind of the game object in a match that starts at this level. */
const Kind *game_kind(const Catalog *catalog, int32_t level);

/* map_abi.c */
extern const tw_maps_1 maps_table;
/* Within a transaction: has the first map format that knows the text load it. `*files` is null, or
 * a string on the heap that holds the other files that the map was made of when it was last
 * loaded. Those are not read again; any other that the format asks for is added, if the map is
 * `on_disk`: one from a save may not make the host read files. */
tw_status map_read(Engine *engine, const char *path, const char *text, char **files, bool on_disk,
                   int32_t number, tw_name *format_used);

typedef struct MapText {
    const char *name;    /* from the map's folder; null for the map itself */
    const char *for_web; /* what its format has converted it to, or null */
} MapText;

typedef struct MapFiles {
    VEC(MapText) texts;
    Words images;
    bool knows_images; /* its format lists them */
} MapFiles;

/* What a map is made of, once map_read has loaded it from the disk and has given `format_used` and
 * `files`. False, with the engine's reason, if the format fails. */
bool map_list_files(Engine *engine, tw_name format_used, tw_map map, char *files, Arena *arena,
                    MapFiles *listed);

/* key_bindings.c */
const char *ability_title(Arena *arena, const Ability *ability);

#endif
