#include "content/setting_types.h"

#include "world/value_text.h"

#include <turnwise/core.h>

const SettingType setting_types[SETTING_COUNT] = {
    [SETTING_MUSIC_VOLUME] = {"music_volume", TW_WORDS("Music"), 0, 100, 100, {0}},
    [SETTING_EFFECTS_VOLUME] = {"effects_volume", TW_WORDS("Sound effects"), 0, 100, 100, {0}},
    [SETTING_FULLSCREEN] = {"fullscreen", TW_WORDS("Fullscreen"), 0, 1, 0, {0, 1}},
    [SETTING_TEXT_SIZE] =
        {"text_size", TW_WORDS("Size of text"), 85, 130, 100, {85, 100, 115, 130}},
    [SETTING_SPEED] = {"speed",
                       TW_WORDS("Animation speed"),
                       LEAST_SPEED,
                       INSTANT_SPEED,
                       100,
                       {50, 100, 200, 400, INSTANT_SPEED}}};

SettingId setting_named(const char *name) {
    SettingId id = 0;
    while (id < SETTING_COUNT && !same(setting_types[id].name, name))
        id++;
    return id;
}

bool setting_parse(SettingId id, const char *text, int32_t *value, Origin origin, Report *report) {
    const SettingType *type = &setting_types[id];
    int64_t number = 0;
    if (type->most == 1 && !parse_bool(text, &number))
        return report_add(report, origin, "%s cannot be '%.40s'; give yes or no", type->name, text);
    if (type->most > 1 &&
        (!parse_integer(text, &number) || number < type->least || number > type->most))
        return report_add(report, origin, "%s cannot be '%.40s'; give a whole number from %d to %d",
                          type->name, text, type->least, type->most);
    *value = (int32_t)number;
    return true;
}

bool setting_check(const char *name, const char *word, Origin origin, Report *report) {
    const SettingId id = setting_named(name);
    if (id < SETTING_COUNT)
        return is_among(word, " next previous default ") ||
               setting_parse(id, word, &(int32_t){0}, origin, report);
    return same(name, "language") ||
           report_add(report, origin, "there is no setting '%.40s'; there are" SETTING_NAMES, name);
}

int32_t setting_step(SettingId id, int32_t value, bool back) {
    const SettingType *type = &setting_types[id];
    if (!type->steps[1])
        return LESSER(GREATER(value + (back ? -10 : 10), type->least), type->most);
    int32_t before = type->most;
    for (const int32_t *step = type->steps;; before = *step++) {
        if (back ? *step >= value : *step > value)
            return back ? before : *step;
        if (*step == type->most)
            return type->steps[0];
    }
}
