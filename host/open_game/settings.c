#include "open_game/settings.h"

#include "base/ini_edit.h"
#include "content/config.h"
#include "content/key_bindings.h"
#include "os/file.h"
#include "world/value_text.h"

#include <errno.h>
#include <turnwise/core.h>

enum { LARGEST_SETTINGS_KB = 256 };

static const char *const headers[] = {"view", "keys", "mods"};

static SettingsSection section_of(const IniBlock *block) {
    SettingsSection section = 0;
    while (section < SETTINGS_SECTION_COUNT &&
           !(block->header.count == 1 && same(block->header.items[0], headers[section])))
        section++;
    return section;
}

const char *settings_get(const PlayerSettings *settings, SettingsSection section, const char *key) {
    EACH (entry, settings->chosen[section])
        if (same(entry->key, key))
            return entry->value;
    return NULL;
}

void settings_set(PlayerSettings *settings, SettingsSection section, const char *key,
                  const char *value) {
    Arena *arena = settings->arena;
    VEC_KEEP(entry, settings->chosen[section], key && !same(entry->key, key));
    if (value)
        VEC_PUSH_IN(
            arena, settings->chosen[section],
            (IniEntry){.key = arena_string(arena, key), .value = arena_string(arena, value)});
}

/* A file that is not there is empty. */
static bool read_text(const char *path, Text *text, Report *report) {
    const FileStatus status = file_status(path);
    if (!status.exists)
        return errno == ENOENT || errno == ENOTDIR ||
               report_add(report, (Origin){path, 0}, "cannot be read: %s", strerror(errno));
    if (!status.is_regular || status.size > LARGEST_SETTINGS_KB << 10)
        return report_add(report, (Origin){path, 0}, "is not a file of up to %d KiB; move it away",
                          LARGEST_SETTINGS_KB);
    return file_read_text(path, text, report);
}

static void take_entry(PlayerSettings *settings, SettingsSection section, const IniEntry *entry,
                       Report *report) {
    const char *key = entry->key;
    const char *value = entry->value;
    const SettingId id = setting_named(key);
    bool ok = true;
    tw_value on;
    if (section == SETTINGS_SECTION_COUNT || entry->op != INI_SET)
        ok = report_add(report, entry->origin,
                        "this file takes 'key = value' under [view], [keys] and [mods]; put "
                        "anything else in your GAME.ini");
    else if (section == SETTINGS_KEYS)
        ok = (key = key_spelling(settings->arena, key)) ||
             report_add(report, entry->origin, "there is no key '%s'; remove the line", entry->key);
    else if (section == SETTINGS_MODS && parse_bool(value, &on))
        value = on ? "on" : "off";
    else if (section == SETTINGS_MODS)
        ok = report_add(report, entry->origin, "a mod cannot be '%.40s'; give on or off", value);
    else if (id < SETTING_COUNT)
        ok = setting_parse(id, value, &(int32_t){0}, entry->origin, report);
    else
        ok = setting_check(key, value, entry->origin, report);
    if (ok)
        settings_set(settings, section, key, value);
}

static void give_way_to(PlayerSettings *settings, const char *override) {
    Arena *arena = settings->arena;
    IniBlocks blocks = {0};
    if (!config_override(arena, NULL, override, &blocks, NULL))
        return;
    const char *section = blocks.items->header.items[1];
    const IniEntry *entry = blocks.items->entries.items;
    const Words mods = split(arena, lower_case(arena_string(arena, entry->value)), ",");
    if (same(section, "view"))
        settings_set(settings, SETTINGS_VIEW, entry->key, NULL);
    else if (same(section, "keys") && key_spelling(arena, entry->key))
        settings_set(settings, SETTINGS_KEYS, key_spelling(arena, entry->key), NULL);
    else if (same(section, "game") && same(entry->key, "mods_off"))
        VEC_KEEP(mod, settings->chosen[SETTINGS_MODS],
                 entry->op != INI_SET && !words_have(&mods, mod->key));
}

void settings_read(PlayerSettings *settings, const Words *overrides, const char *language,
                   Notices *notices) {
    CLEANUP(report_free) Report report = {0};
    CLEANUP(vec_free) Text text = {0};
    if (!settings->is_read && settings->path && read_text(settings->path, &text, &report)) {
        const IniBlocks blocks =
            ini_read(settings->arena, text_string(&text), text.count, settings->path, &report);
        EACH (block, blocks)
            EACH (entry, block->entries)
                take_entry(settings, section_of(block), entry, &report);
        EACH (override, *overrides)
            give_way_to(settings, *override);
        if (language)
            settings_set(settings, SETTINGS_VIEW, "language", NULL);
    }
    settings->is_read = true;
    if (!report.count)
        return;
    notices_add(notices, true, "%s", report_text(&report));
    notices_tell_players(notices, TW_WORDS("Some of your settings could not be read."));
}

/* The file is read again, since a person or another copy of the game may have changed it. */
static bool change_file(const char *path, SettingsSection section, const IniEntries *changes,
                        Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(vec_free) Text old = {0};
    const char *folder = path_folder(&arena, path);
    int cause = folder_make(folder) ? file_check_writable(&arena, path) : errno;
    const int lock = folder_lock(folder);
    if (!cause && read_text(path, &old, report)) {
        const char *text = text_string(&old);
        EACH (change, *changes)
            text = ini_with_change(&arena, text, headers[section], change);
        if (!same(text, text_string(&old)))
            cause = file_put(path, text, strlen(text), PUT_REPLACING);
    }
    folder_unlock(lock);
    if (cause)
        report_add(report, (Origin){path, 0}, "cannot be written: %s", strerror(cause));
    return !report->count;
}

void settings_store(PlayerSettings *settings, SettingsSection section, const IniEntries *changes,
                    Notices *notices) {
    CLEANUP(report_free) Report report = {0};
    EACH (change, *changes)
        settings_set(settings, section, change->key, change->value);
    if (!settings->path || change_file(settings->path, section, changes, &report))
        return;
    notices_add(notices, true, "the change holds only until you quit: %s", report_text(&report));
    notices_tell_players(
        notices, TW_WORDS("Your settings cannot be saved, so this holds only until you quit."));
}
