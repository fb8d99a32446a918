# On the web there is only cJSON. `export` converts maps to need no more.
if(EMSCRIPTEN)
    target_link_libraries(tiled_plugin PRIVATE cjson)
else()
    pkg_check_modules(TILED REQUIRED IMPORTED_TARGET expat libcjson zlib libzstd)
    target_link_libraries(tiled_plugin PRIVATE PkgConfig::TILED m)
endif()
