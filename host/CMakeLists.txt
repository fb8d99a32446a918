pkg_check_modules(CORE_DEPS REQUIRED IMPORTED_TARGET inih libxxhash)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET sqlite3 ncursesw libcjson)
if(TURNWISE_WINDOW)
    pkg_check_modules(WINDOW IMPORTED_TARGET sdl2 SDL2_image SDL2_mixer pangoft2 fontconfig x11)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/host/(main\\.c$|([a-z_]+/)*web/)")
if(TURNWISE_WINDOW AND WINDOW_FOUND)
    list(FILTER sources EXCLUDE REGEX "/view/no_window\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/view/sdl/")
    message(STATUS "Building without a window")
endif()

# The core makes no system call and knows no file; .ci/check_layers.py holds it to that.
file(GLOB_RECURSE core_sources base/*.c language/*.c world/*.c turn/*.c visibility/*.c content/*.c match/*.c)
list(REMOVE_ITEM sources ${core_sources})
add_library(core STATIC ${core_sources})
target_link_libraries(core PUBLIC PkgConfig::CORE_DEPS)
# The tests and benchmarks link the same library as the program.
add_library(host STATIC ${sources})
target_include_directories(core PUBLIC . ${PROJECT_SOURCE_DIR}/plugin_api/include)
target_compile_definitions(core PUBLIC _GNU_SOURCE TURNWISE_VERSION="${PROJECT_VERSION}")
turnwise_way(to_data ${CMAKE_INSTALL_BINDIR} ${TURNWISE_DATA_DIR})
turnwise_way(to_plugins ${CMAKE_INSTALL_BINDIR} ${TURNWISE_PLUGIN_DIR})
turnwise_way(to_headers ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_INCLUDEDIR})
set_property(SOURCE mods/find/own_folders.c PROPERTY COMPILE_DEFINITIONS TURNWISE_TO_DATA="${to_data}"
             TURNWISE_TO_PLUGINS="${to_plugins}" TURNWISE_TO_HEADERS="${to_headers}")
include(web/plugin_imports.cmake)
list(JOIN plugin_imports " " plugin_imports)
set_property(SOURCE mods/web_imports.c PROPERTY COMPILE_DEFINITIONS
             TURNWISE_WEB_IMPORTS=" ${plugin_imports} ")
# Rows are bytes that both the host and plugins see through types of their own.
target_compile_options(core PUBLIC -fno-strict-aliasing)
foreach(library IN ITEMS core host)
    # Merging two small stores into one wide load stalls the CPU all along the path of an action.
    target_compile_options(${library} PRIVATE ${TURNWISE_STRICT} -fno-tree-slp-vectorize)
endforeach()
target_link_libraries(host PUBLIC core PkgConfig::DEPS gettextpo ${CMAKE_DL_LIBS} m)
if(TURNWISE_WINDOW AND WINDOW_FOUND)
    target_link_libraries(host PRIVATE PkgConfig::WINDOW)
    # SDL.h would include the processor's intrinsics, which take longer to parse than these files.
    file(GLOB window_sources view/sdl/*.c)
    set_property(SOURCE ${window_sources} PROPERTY COMPILE_DEFINITIONS SDL_DISABLE_IMMINTRIN_H)
endif()
if(TURNWISE_COVERAGE)
    target_compile_options(core PRIVATE --coverage -Og)
    target_compile_options(host PRIVATE --coverage -Og)
    target_sources(host PRIVATE ${PROJECT_SOURCE_DIR}/tests/coverage/forks.c)
    target_link_options(host INTERFACE --coverage -Wl,--wrap=_exit)
endif()

# The words that are marked in the host and the bundled plugins, which `turnwise extract` passes on.
find_program(XGETTEXT xgettext REQUIRED)
set(marks "--from-code=UTF-8 --force-po -k -kTW_WORDS -kTW_PLURAL:2,3 -ktw_refuse:2")
string(APPEND marks " -ktw.words -ktw.plural:2,3")
set_property(SOURCE words/from_code.c PROPERTY COMPILE_DEFINITIONS TURNWISE_XGETTEXT="${marks}")
separate_arguments(marks)
file(GLOB_RECURSE marked RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS *.[ch] ../plugins/*.[ch])
list(FILTER marked EXCLUDE REGEX "^plugins/maps/|/bind_maps.c$") # their refusals are for a map's author
list(APPEND marked plugins/maps/depths/depths.c) # but not those of the stairs
list(TRANSFORM marked PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE marked_paths)
set(template ${PROJECT_BINARY_DIR}/turnwise.pot)
add_custom_command(OUTPUT ${template} DEPENDS ${marked_paths} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                   COMMAND ${XGETTEXT} ${marks} -o ${template} ${marked} COMMENT "Extracting words")
add_custom_target(words ALL DEPENDS ${template})

add_executable(turnwise main.c)
target_compile_options(turnwise PRIVATE ${TURNWISE_STRICT})
target_link_libraries(turnwise PRIVATE host)

# The program as it is built without SDL. Most tests run this one, since SDL's libraries take
# almost as long to load as a game does.
if(TURNWISE_TESTS)
    add_executable(turnwise-headless main.c view/no_window.c)
    target_compile_options(turnwise-headless PRIVATE ${TURNWISE_STRICT})
    target_link_options(turnwise-headless PRIVATE -Wl,--as-needed)
    target_link_libraries(turnwise-headless PRIVATE host)
    # The same with a window that has no pixels, which a test reads and works directly.
    add_executable(turnwise-scripted main.c ${PROJECT_SOURCE_DIR}/tests/scripted_window.c)
    target_compile_options(turnwise-scripted PRIVATE ${TURNWISE_STRICT})
    target_link_options(turnwise-scripted PRIVATE -Wl,--as-needed)
    target_link_libraries(turnwise-scripted PRIVATE host)
endif()
