/* Keeping what has the focus readable, whatever colours a theme gives. */
#ifndef HOST_VIEW_CONTRAST_H
#define HOST_VIEW_CONTRAST_H

#include "content/theme.h"

/* The theme's `edge`, made as much lighter or darker as its `ink` needs. */
uint32_t focus_fill(const Theme *theme);
/* The ink, if it can be read on the fill; else black or white. */
uint32_t readable_on(uint32_t fill, uint32_t ink);

#endif
