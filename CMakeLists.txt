cmake_minimum_required(VERSION 3.18)
project(turnwise VERSION 0.9.0 LANGUAGES C)

option(TURNWISE_WINDOW "Build the window, if SDL2 is there" ON)
option(TURNWISE_TESTS "Build the tests and benchmarks" OFF)
option(TURNWISE_WERROR "Make warnings errors" OFF)
option(TURNWISE_SANITIZE "Build with ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra)
if(TURNWISE_SANITIZE)
    add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
    add_compile_definitions(TURNWISE_SANITIZED)
endif()
# For the host and the plugins, not for the tests.
set(TURNWISE_STRICT -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(TURNWISE_WERROR)
    list(APPEND TURNWISE_STRICT -Werror)
endif()

find_package(PkgConfig REQUIRED)
include(plugin_api/TurnwisePlugin.cmake)
add_subdirectory(host)
add_subdirectory(plugins)

# The program finds the bundled games and plugins beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/games SYMBOLIC)

if(TURNWISE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
