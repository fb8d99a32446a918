# Each folder is a plugin: all its C files, with its INI files embedded. One that needs a
# library has a libraries.cmake, which links it. NAME/NAME.h is public, and is installed.
file(GLOB all CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.c)
list(TRANSFORM all REPLACE "/.*" "")
list(REMOVE_DUPLICATES all)

foreach(name IN LISTS all)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
    file(GLOB content CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.ini)
    turnwise_add_plugin(${name} SOURCES ${sources} EMBED ${content})
    target_compile_options(${name}_plugin PRIVATE ${TURNWISE_STRICT})
    # clang leaves a sanitizer's symbols for the program to define.
    if(NOT TURNWISE_FUZZ)
        target_link_options(${name}_plugin PRIVATE -Wl,--no-undefined)
    endif()
    include(${CMAKE_CURRENT_SOURCE_DIR}/${name}/libraries.cmake OPTIONAL)
    install(TARGETS ${name}_plugin DESTINATION ${TURNWISE_PLUGIN_DIR})
    install(FILES ${name}/${name}.h OPTIONAL
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/turnwise/plugins/${name})
endforeach()
