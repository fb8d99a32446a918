pkg_check_modules(TCOD QUIET IMPORTED_TARGET libtcod)
if(TCOD_FOUND)
    target_link_libraries(bench PRIVATE PkgConfig::TCOD)
    set_source_files_properties(tcod.c PROPERTIES COMPILE_DEFINITIONS
        "WITH_TCOD;OUTSIDE=\"${PROJECT_SOURCE_DIR}/../shared/outside\"")
endif()
