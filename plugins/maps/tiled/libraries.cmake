# On the web there is only cJSON, which the engine has. `export` converts maps to need no more.
if(NOT EMSCRIPTEN)
    pkg_check_modules(TILED REQUIRED IMPORTED_TARGET expat libcjson zlib libzstd)
    target_link_libraries(tiled_plugin PRIVATE PkgConfig::TILED m)
endif()
