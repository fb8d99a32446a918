/* Compiling and loading WebAssembly side modules. side_module.js defines these, and for a loaded
 * module also loader.h's library_close, library_symbol and library_address. */
#ifndef HOST_OS_WEB_SIDE_MODULE_H
#define HOST_OS_WEB_SIDE_MODULE_H

#include <stdbool.h>
#include <stddef.h>

/* Runs none of its code. Null if the bytes are no side module. */
void *side_module_compile(const void *bytes, size_t size);
void side_module_free(void *module); /* which may be null */
/* Returns the size of a custom section, and copies it unless `bytes` is null. */
size_t side_module_section(void *module, const char *name, void *bytes);
size_t side_module_data_size(void *module);
/* Runs its constructors. False, with the cause, if it uses what the host does not have. */
bool side_module_load(void *module, char *cause, size_t room);

#endif
