pkg_check_modules(TILED REQUIRED IMPORTED_TARGET expat libcjson zlib libzstd)
target_link_libraries(tiled_plugin PRIVATE PkgConfig::TILED m)
