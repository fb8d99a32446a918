#include "view/web/imports.h"

#include <emscripten.h>

#define DEFINE_PAGE_IMPORT(type, name, parameters)                                                 \
    EM_JS(type, page_##name, parameters, { return Module.page.name.apply(null, arguments); })
EACH_PAGE_IMPORT(DEFINE_PAGE_IMPORT)
