/* What the host asks of the page, which is its supervisor. web/imports.js defines these. */
#ifndef HOST_OS_WEB_PAGE_H
#define HOST_OS_WEB_PAGE_H

#include <stdbool.h>
#include <stddef.h>

/* Has web/note.c send what the next host would need to know, should this one now hang. */
void page_send_note(void);
void page_take_note(const void *bytes, size_t size, bool names_plugin);

#endif
