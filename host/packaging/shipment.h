/* The files that an exported game is made of, each with its place in the export. */
#ifndef HOST_PACKAGING_SHIPMENT_H
#define HOST_PACKAGING_SHIPMENT_H

#include "open_game/game.h"

typedef struct ShippedFile {
    const char *source; /* as the game spells it, links and ".." included */
    const char *place;  /* from the folder of the engine; null until shipment_lay_out */
    Text bytes;         /* if it has `items`, these stand in for what the source holds */
    bool names_paths;   /* it has INI, in which absolute paths must be replaced */
    bool from_game;     /* a relative path to it starts from the game's folder, not the INI's */
} ShippedFile;

typedef VEC(ShippedFile) ShippedFiles;

typedef struct Shipment {
    Arena *arena;
    Report *report;
    const Store *store;
    bool for_web;
    const char *name, *title, *id;
    /* What the game's folder is called inside the export, and so what the player's saves, settings
     * and mods are filed under. It comes from the id alone. */
    const char *lasting_name;
    /* Ends in "/.". Paths are joined as text, so this tells those that start from the game's folder
     * from absolute ones that lead into it. */
    const char *folder;
    const char *game_place; /* of its game.ini */
    ShippedFiles files;     /* that one first, until they are laid out */
    ShippedFiles notices;   /* the licences and credits that lie beside those */
    Words font_families;    /* that the theme names */
    Words warnings;
} Shipment;

/* gather.c. Loads the game as a player with no mods or settings would, and adds all that it
 * reads. C that is newer than its plugin is compiled into the store. */
bool shipment_gather(Shipment *shipment, MatchOptions *wanted);

/* lay_out.c. Gives each file its place, so that every relative path still leads to its file and
 * none of the author's folders is named. */
bool shipment_lay_out(Shipment *shipment);

/* write.c. Writes the export to `scratch`/NAME, and an archive of that. */
bool shipment_write(Shipment *shipment, const char *scratch, const char *archive);

#endif
