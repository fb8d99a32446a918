# NAME.c: part of the program `bench`. See BENCH_SUITE in bench.h.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(bench ${sources})
target_include_directories(bench PRIVATE ..)
target_compile_definitions(bench PRIVATE BENCH_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bench PRIVATE host)

# plugins/NAME.c: a plugin, built as tests/NAME.so.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.c)
foreach(file IN LISTS plugins)
    get_filename_component(name ${file} NAME_WE)
    turnwise_add_plugin(${name} SOURCES ${file})
    add_dependencies(bench ${name}_plugin)
endforeach()

target_include_directories(four_plugin BEFORE PRIVATE ../released/1.0/include)
turnwise_add_plugin(load_again SOURCES plugins/load.c)
turnwise_add_plugin(load_wide SOURCES plugins/load.c)
target_compile_definitions(load_plugin PRIVATE STAMP=1)
target_compile_definitions(load_again_plugin PRIVATE STAMP=2)
target_compile_definitions(load_wide_plugin PRIVATE STAMP=2 WIDE)

# NAME.cmake: finds a peer, and builds its side if it is there.
file(GLOB peers CONFIGURE_DEPENDS *.cmake)
foreach(file IN LISTS peers)
    include(${file})
endforeach()
