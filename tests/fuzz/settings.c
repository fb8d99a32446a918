/* The target that reads a player's file of settings. */
#include "open_game/settings.h"
#include "fuzz.h"

bool fuzz_settings(Bytes input, Arena *arena) {
    PlayerSettings settings = {.arena = arena, .path = input_as_file(input, arena)};
    Notices notices = {0};
    settings_read(&settings, &(const Words){0}, NULL, &notices);
    for (SettingsSection section = 0; section < SETTINGS_SECTION_COUNT; section++)
        EACH (entry, settings.chosen[section])
            PROMISE(settings_get(&settings, section, entry->key) == entry->value, entry->key);
    const bool taken = !notices.count;
    notices_clear(&notices);
    return taken;
}
