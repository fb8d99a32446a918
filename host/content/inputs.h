/* What a catalog is built from. The caller finds and loads all of it, so that this layer needs no
 * file system and no loader. */
#ifndef HOST_CONTENT_INPUTS_H
#define HOST_CONTENT_INPUTS_H

#include "base/decode.h"

#include <turnwise/types.h>

typedef struct EmbeddedFile {
    const char *name;
    const void *bytes;
    size_t size;
} EmbeddedFile;

typedef VEC(EmbeddedFile) EmbeddedFiles;

/* A plugin whose code is ready to be called. What it points to is good until the next swap. */
typedef struct LoadedPlugin {
    const char *name;
    const char *file; /* what errors call it */
    void (*setup)(tw_ctx *tw);
    EmbeddedFiles files;
    bool *proven;                  /* is set once its code has run in a command that finished */
    void *owner;                   /* the caller's own record of it */
    void (*setup_ids)(tw_ctx *tw); /* runs before `setup`; may be null */
} LoadedPlugin;

/* Whose an INI layer is. The layers come in this order. */
typedef enum Tier { TIER_GAME_PLUGINS, TIER_GAME, TIER_MODS, TIER_USER } Tier;

typedef struct IniLayer {
    const char *file;
    const char *bytes;
    size_t size;
    Tier tier;
} IniLayer;

/* A layer that is a mod's, and the folder that the paths in it must stay in. */
typedef struct ModLayer {
    const char *file, *folder;
    const char *mod; /* the name that `with` knows it by; null if only a plugin's name counts */
} ModLayer;

typedef VEC(ModLayer) ModLayers;

typedef struct IniInputs {
    VEC(IniLayer) layers;
    Words overrides; /* each "SECTION.KEY=VALUE" */
    const char *game_folder;
    ModLayers mod_layers;
    Words unlisted_plugins; /* files in the game's plugins folder that are not loaded */
} IniInputs;

/* How to reach the maps and art that content names by path. The contracts are those of the
 * functions of the same names in os/. */
typedef struct FileAccess {
    bool (*file_exists)(const char *path);
    bool (*file_read_start)(const char *path, void *bytes, size_t size);
    bool (*file_await_text)(const char *path, Text *text, volatile uint64_t *beats, Report *report);
    const char *(*path_real)(Arena *arena, const char *path);
    bool (*path_is_within)(const char *path, const char *folder);
} FileAccess;

typedef struct CatalogInputs {
    const tw_ctx *abi;         /* the tables that plugins are given */
    VEC(LoadedPlugin) plugins; /* in load order */
    IniInputs ini;
    const FileAccess *files; /* outlives the catalog */
    /* Optional. Is told whose code runs next, or null for no plugin's, so that a crash can be
     * blamed. */
    void (*entering)(void *data, const LoadedPlugin *plugin);
    void *entering_data;
} CatalogInputs;

#endif
