/* Checking that a plugin for the web uses only what the host has there. Its linker does not. */
#ifndef HOST_MODS_WEB_IMPORTS_H
#define HOST_MODS_WEB_IMPORTS_H

#include "base/report.h"

/* `module` is what emcc has just written. `name` is for the report. */
bool web_imports_check(const Text *module, const char *name, Report *report);

#endif
