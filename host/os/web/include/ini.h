/* In place of inih's header; see ../ini.c. */
#ifndef HOST_OS_WEB_INI_H
#define HOST_OS_WEB_INI_H

#define INI_MAX_LINE 200

/* Takes one trimmed line that is no header. Returns 0, or 1 if it or the handler refuses it. */
int ini_parse_string(const char *line,
                     int (*handler)(void *user, const char *section, const char *key,
                                    const char *value),
                     void *user);

#endif
