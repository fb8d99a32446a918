/* inih has no source package to build from. It has checked a game's files by the time they are
 * exported, but a mod that is dropped on the page must be read too. base/ini_syntax.c does most of
 * that, and needs only a line split. */
#include <ini.h>
#include <stdio.h>
#include <string.h>

int ini_parse_string(const char *line,
                     int (*handler)(void *user, const char *section, const char *key,
                                    const char *value),
                     void *user) {
    if (!*line || strchr(";#", *line))
        return 0;
    const size_t length = strcspn(line, "=:");
    char key[INI_MAX_LINE];
    snprintf(key, sizeof key, "%.*s", (int)length, line);
    if (!line[length] || strstr(key, " ;") || strstr(key, "\t;"))
        return 1;
    return !handler(user, "", key, line + length + 1);
}
