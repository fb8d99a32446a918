# Each GROUP/NAME folder is a plugin, made of all its C files, with its INI files embedded. One that
# needs a library has a libraries.cmake, which links it. NAME.h is public, as <NAME/NAME.h>.
file(GLOB folders CONFIGURE_DEPENDS */*/*.c)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
    get_filename_component(name ${folder} NAME)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    file(GLOB content CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.ini)
    turnwise_add_plugin(${name} SOURCES ${sources} EMBED ${content})
    target_compile_options(${name}_plugin PRIVATE ${TURNWISE_STRICT})
    # clang leaves a sanitizer's symbols for the program to define.
    if(NOT TURNWISE_FUZZ AND NOT EMSCRIPTEN)
        target_link_options(${name}_plugin PRIVATE -Wl,--no-undefined)
    endif()
    include(${folder}/libraries.cmake OPTIONAL)
    install(TARGETS ${name}_plugin DESTINATION ${TURNWISE_PLUGIN_DIR})
    if(EXISTS ${folder}/${name}.h)
        file(MAKE_DIRECTORY ${TURNWISE_PUBLIC_HEADERS}/${name})
        file(CREATE_LINK ${folder}/${name}.h ${TURNWISE_PUBLIC_HEADERS}/${name}/${name}.h SYMBOLIC)
    endif()
    if(EXISTS ${folder}/${name}.h AND NOT EMSCRIPTEN)
        install(FILES ${folder}/${name}.h
                DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/turnwise/plugins/${name})
    endif()
endforeach()
