# The host in WebAssembly. It has the desktop's sources, but a file X/web/NAME.c takes the place of
# X/NAME.c, and what a page never uses is left out.
set(host ${PROJECT_SOURCE_DIR}/host)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${host} ${host}/*.c)
set(replaced ${sources})
list(FILTER replaced INCLUDE REGEX "/web/")
list(TRANSFORM replaced REPLACE "/web/" "/")
list(REMOVE_ITEM sources ${replaced})
set(unused main.c bots/arena/ check/ cli/ net/ packaging/ words/ view/sdl/ view/terminal/
           view/no_window options/usage ui/prompt_seat ui/line_input mods/copy_game mods/template
           mods/web_imports mods/reload/autobuild mods/load/elf_patch mods/load/own_libraries
           recovery/supervisor recovery/crash_script os/loader os/signals os/socket os/terminal
           os/wait os/watchdog)
list(JOIN unused "|" unused)
list(FILTER sources EXCLUDE REGEX "^(${unused})")
list(TRANSFORM sources PREPEND ${host}/)

add_executable(turnwise ${sources})
target_include_directories(turnwise PRIVATE ${host} ${host}/os/web/include)
target_link_libraries(turnwise PRIVATE api sqlite cjson)
target_compile_definitions(turnwise PRIVATE _GNU_SOURCE TURNWISE_VERSION="${PROJECT_VERSION}"
    TURNWISE_TO_DATA="." TURNWISE_TO_PLUGINS="plugins" TURNWISE_TO_HEADERS="include")
target_compile_options(turnwise PRIVATE ${TURNWISE_STRICT} -fno-strict-aliasing -fvisibility=hidden
                                        -include glibc.h)
# Rules run in these, so they are compiled for speed, and the rest for size.
file(GLOB hot ${host}/base/*.c ${host}/world/*.c ${host}/turn/*.c ${host}/bots/*.c)
set_property(SOURCE ${hot} PROPERTY COMPILE_OPTIONS -O2)

file(GLOB libraries CONFIGURE_DEPENDS ${host}/os/web/*.js ${host}/view/web/*.js imports.js)
set(glue ${CMAKE_CURRENT_SOURCE_DIR}/engine.js)
set_property(TARGET turnwise PROPERTY LINK_DEPENDS ${libraries} ${glue})
include(plugin_imports.cmake)
list(JOIN plugin_imports ",_" exported)
list(TRANSFORM libraries PREPEND --js-library=)
target_link_options(turnwise PRIVATE -O1 --no-entry -sMAIN_MODULE=2 -sWASM_BIGINT
    -sALLOW_MEMORY_GROWTH -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker,node
    -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0 -sEXPORTED_FUNCTIONS=_${exported}
    -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=__assert_fail,abort,exit,time,clock,getTempRet0,setTempRet0
    -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString --post-js=${glue} ${libraries})

# The runtime, as `turnwise export` wants it. plugins/CMakeLists.txt adds the plugins.
install(FILES ${PROJECT_BINARY_DIR}/turnwise.js ${PROJECT_BINARY_DIR}/turnwise.wasm DESTINATION .)
install(DIRECTORY page/ DESTINATION . OPTIONAL
        PATTERN .* EXCLUDE PATTERN *.d.ts EXCLUDE PATTERN tsconfig.json EXCLUDE)
function(install_licence name file)
    install(FILES ${file} DESTINATION licences RENAME ${name}.txt)
endfunction()
install_licence(emscripten /usr/share/doc/emscripten/copyright) # which has musl's too
install_licence(xxhash /usr/share/doc/libxxhash-dev/copyright)
foreach(name IN ITEMS sqlite3 cjson lua5.4)
    install_licence(${name} ${TURNWISE_SOURCES}/${name}/debian/copyright)
endforeach()
