cmake_minimum_required(VERSION 3.18)
project(turnwise VERSION 1.1.0 LANGUAGES C)

option(TURNWISE_WINDOW "Build the window, if SDL2 is there" ON)
option(TURNWISE_TESTS "Build the tests and benchmarks" OFF)
option(TURNWISE_WERROR "Make warnings errors" OFF)
option(TURNWISE_SANITIZE "Build with ASan and UBSan" OFF)
option(TURNWISE_COVERAGE "Count the lines of the host that run" OFF)
option(TURNWISE_FUZZ "Build the fuzzers, with clang; see ./run fuzz" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra)
if(TURNWISE_FUZZ)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link -gline-tables-only)
    add_compile_definitions(TURNWISE_FUZZING)
elseif(TURNWISE_SANITIZE)
    # Compiling and starting take longer than running does. At a fixed address, the sanitizers'
    # tables need no relocating.
    add_compile_options(-Og)
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()
if(TURNWISE_SANITIZE OR TURNWISE_FUZZ)
    add_compile_options(-g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(TURNWISE_SANITIZED)
endif()
# For the host and the plugins, not for the tests.
set(TURNWISE_STRICT -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(TURNWISE_WERROR)
    list(APPEND TURNWISE_STRICT -Werror)
endif()

include(GNUInstallDirs)
set(TURNWISE_DATA_DIR ${CMAKE_INSTALL_DATADIR}/turnwise)
set(TURNWISE_PLUGIN_DIR ${CMAKE_INSTALL_LIBDIR}/turnwise/plugins)

# The relative path from one installed folder to another.
function(turnwise_way result from to)
    get_filename_component(from ${from} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
    get_filename_component(to ${to} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH way ${from} ${to})
    set(${result} ${way} PARENT_SCOPE)
endfunction()

# A plugin includes the ABI, and may include another's public header, as <space/space.h>.
set(TURNWISE_PUBLIC_HEADERS ${PROJECT_BINARY_DIR}/public_headers)
add_library(api INTERFACE)
add_library(Turnwise::api ALIAS api)
target_include_directories(api INTERFACE plugin_api/include ${TURNWISE_PUBLIC_HEADERS})

include(plugin_api/TurnwisePlugin.cmake)
if(EMSCRIPTEN)
    include(host/web/toolchain.cmake)
    add_subdirectory(host/web)
    add_compile_options(-O2) # for the plugins, which are small
    add_subdirectory(plugins)
    return()
endif()
find_package(PkgConfig REQUIRED)
add_subdirectory(host)
add_subdirectory(plugins)
add_subdirectory(host/packaging)

# Until it is installed, the program finds what comes with it beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/games SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugin_api/templates ${PROJECT_BINARY_DIR}/templates
     SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugin_api/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

if(TURNWISE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TURNWISE_TESTS OR TURNWISE_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
