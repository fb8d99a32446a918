pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# The interpreter itself: a version manager's wrapper takes longer to start than many a test to run.
execute_process(COMMAND python3 -c "import sys; print(sys.executable, end='')"
                OUTPUT_VARIABLE PYTHON)
if(NOT PYTHON)
    message(FATAL_ERROR "the tests need python3")
endif()

# Tests work in memory if code may be loaded from there, since every run copies its plugins.
file(STRINGS /proc/mounts memory REGEX " /dev/shm tmpfs rw")
if(memory AND NOT memory MATCHES "noexec")
    set(temporary TMPDIR=/dev/shm)
endif()

# A test that cannot run here, as for want of outside data, exits with 77 and is shown as skipped.
function(turnwise_test name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(environment TURNWISE_BUILD=${PROJECT_BINARY_DIR} ${temporary})
    # No test is to meet the user's own mods, settings or saves.
    foreach(sort IN ITEMS CONFIG DATA STATE)
        list(APPEND environment XDG_${sort}_HOME=${CMAKE_CURRENT_BINARY_DIR}/home)
    endforeach()
    if(TURNWISE_SANITIZE)
        list(APPEND environment TURNWISE_SANITIZED=1)
    endif()
    if(TURNWISE_COVERAGE)
        list(APPEND environment TURNWISE_COUNTED=1)
    endif()
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# fixtures/NAME.c: a plugin, built as tests/NAME.so. Some tests also build one their own way.
file(GLOB fixtures CONFIGURE_DEPENDS fixtures/*.c)
foreach(file IN LISTS fixtures)
    get_filename_component(name ${file} NAME_WE)
    turnwise_add_plugin(${name} SOURCES ${file})
endforeach()

# preload/NAME.c: a library for LD_PRELOAD, built as tests/NAME.so.
file(GLOB preloads CONFIGURE_DEPENDS preload/*.c)
if(NOT WINDOW_FOUND)
    list(FILTER preloads EXCLUDE REGEX virtual_controller)
endif()
foreach(file IN LISTS preloads)
    get_filename_component(name ${file} NAME_WE)
    add_library(${name} MODULE ${file})
    set_target_properties(${name} PROPERTIES PREFIX "")
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
endforeach()
if(WINDOW_FOUND)
    pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
    target_link_libraries(virtual_controller PRIVATE PkgConfig::SDL)
endif()

# released/VERSION: its assertions are compiled with today's headers, and its plugins with its own.
file(GLOB layouts CONFIGURE_DEPENDS released/*/layout.c)
add_library(released_layouts OBJECT ${layouts})
target_link_libraries(released_layouts PRIVATE Turnwise::api)
add_library(released_plugins OBJECT released/1.0/every/every.c released/1.0/borrower.c)
target_include_directories(released_plugins PRIVATE released/1.0/include)

# unit/NAME.c: cmocka, linked with the host.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(support STATIC ${support})
target_include_directories(support PUBLIC .)
target_link_libraries(support PUBLIC host PkgConfig::CMOCKA)
file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(file IN LISTS units)
    get_filename_component(name ${file} NAME_WE)
    add_executable(unit_${name} ${file})
    target_link_libraries(unit_${name} PRIVATE support)
    set_target_properties(unit_${name} PROPERTIES
        ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    turnwise_test(unit/${name} unit_${name})
endforeach()

# scenarios/GAME/NAME.tw: a script for that game, with the flags of its "# flags:" line.
file(GLOB scenarios CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scenarios/*/*.tw)
foreach(file IN LISTS scenarios)
    string(REGEX REPLACE "\\.tw$" "" name ${file})
    turnwise_test(${name} ${CMAKE_CURRENT_SOURCE_DIR}/scenarios/run tests/${file})
endforeach()

# system/test_NAME.py: the program from outside, as a user or a script meets it.
# They need only the standard library, so -S saves Python the search for other packages.
file(GLOB systems CONFIGURE_DEPENDS system/test_*.py)
foreach(file IN LISTS systems)
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name ${file})
    turnwise_test(system/${name} ${PYTHON} -S ${file})
    set_tests_properties(system/${name} PROPERTIES COST 10)
    file(STRINGS ${file} outside REGEX "@.*needs_outside")
    if(outside)
        turnwise_test(outside/${name} ${PYTHON} -S ${file} --outside)
        set_tests_properties(outside/${name} PROPERTIES LABELS costly)
    endif()
endforeach()

# web/test_NAME.py: the engine in WebAssembly, and the page. They need `./run web`.
file(GLOB webs CONFIGURE_DEPENDS web/test_*.py)
if(TURNWISE_SANITIZE OR TURNWISE_COVERAGE)
    set(webs)
endif()
foreach(file IN LISTS webs)
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name ${file})
    turnwise_test(web/${name} ${PYTHON} ${file})
    set_tests_properties(web/${name} PROPERTIES LABELS web)
endforeach()
if(webs)
    turnwise_test(web/lint ${PROJECT_SOURCE_DIR}/.ci/lint-web)
    set_tests_properties(web/lint PROPERTIES LABELS web)
endif()

# Lint compiles nothing, so what each layer's objects call is checked here.
if(NOT TURNWISE_SANITIZE AND NOT TURNWISE_COVERAGE)
    turnwise_test(layers ${PYTHON} .ci/check_layers.py --build ${PROJECT_BINARY_DIR})
endif()

# The slowest start first, so that no core is left idle at the end.
foreach(name IN ITEMS watching faults window tiled_pictures terminal check check_bundled limits
                      autosaves saves arena starvation mix install input)
    set_tests_properties(system/${name} PROPERTIES COST 1000)
endforeach()

# CI runs these without the sanitizers only. docs/testing.md gives the reasons.
foreach(name IN ITEMS api_reference art check install kit languages lua_manual manual native
                      arena check_bundled dungeon limits match3 mix_checks movingai perft
                      reversi_boards sokoban swap_soak
                      display keys tiled_pictures)
    set_tests_properties(system/${name} PROPERTIES LABELS costly)
endforeach()

if(NOT TURNWISE_SANITIZE)
    add_subdirectory(bench)
endif()
