# cmake -B build && cmake --build build && (cd build && ctest)
cmake_minimum_required(VERSION 3.18)
project(@NAME@ C)
find_package(Turnwise REQUIRED)

# INI files and art go inside the .so: add such as EMBED mod.ini art/imp.png.
turnwise_add_plugin(@NAME@ SOURCES @NAME@.c)

enable_testing()
add_test(NAME scenario
         COMMAND Turnwise::turnwise run dungeon ${PROJECT_SOURCE_DIR}/test.tw
                 --mods ${PROJECT_BINARY_DIR} --no-user)
