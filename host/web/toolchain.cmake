# What Emscripten's own toolchain file leaves to be done. It applies to the host and the plugins.

# A plugin is a side module. Optimising as it links would take long and gain little.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
set(CMAKE_SHARED_MODULE_SUFFIX .wasm)
set(CMAKE_C_CREATE_SHARED_MODULE "<CMAKE_C_COMPILER> -O1 -sSIDE_MODULE=2 -sWASM_BIGINT \
-Wl,--export=tw_setup,--export-if-defined=tw_setup_ids_ \
-Wl,--export-if-defined=tw_load_script,--export-if-defined=tw_free_script \
-o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
set(TURNWISE_PLUGIN_DIR plugins)

# Starting emcc takes longer than compiling most files, so it is asked once what it would run.
file(TOUCH ${PROJECT_BINARY_DIR}/empty.c ${PROJECT_BINARY_DIR}/empty.o)
execute_process(COMMAND ${CMAKE_COMMAND} -E env EM_COMPILER_WRAPPER=echo
                        ${CMAKE_C_COMPILER} -O2 -fPIC -c empty.c -o empty.o
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} OUTPUT_VARIABLE clang)
string(REGEX REPLACE " -c .*" "" clang "${clang}")
string(REPLACE "<CMAKE_C_COMPILER>" "${clang}" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")

# The libraries, from the sources that fetch_sources has unpacked.
set(TURNWISE_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH "Of SQLite, cJSON and Lua")
function(turnwise_library name headers)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} SYSTEM PUBLIC ${headers})
    target_compile_options(${name} PRIVATE -w -fvisibility=hidden)
endfunction()

# SQLite, without what no save uses. Its parser is generated with the same options.
set(omitted ALTERTABLE ANALYZE AUTHORIZATION AUTOVACUUM CTE DATETIME_FUNCS DEPRECATED EXPLAIN
            FOREIGN_KEY JSON LOAD_EXTENSION SHARED_CACHE TRACE TRIGGER UTF16 VIRTUALTABLE
            WINDOWFUNC)
list(TRANSFORM omitted PREPEND -DSQLITE_OMIT_)
list(JOIN omitted " " options)
set(folder ${PROJECT_BINARY_DIR}/sqlite)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${folder}/sqlite3.c ${folder}/sqlite3.h WORKING_DIRECTORY ${folder}
                   COMMAND make -s -f ${TURNWISE_SOURCES}/sqlite3/main.mk BCC=cc TCC=cc
                           TOP=${TURNWISE_SOURCES}/sqlite3 OPTS=${options} sqlite3.c > make.log
                   VERBATIM)
turnwise_library(sqlite ${folder} ${folder}/sqlite3.c)
target_compile_options(sqlite PRIVATE -Oz ${omitted} -DSQLITE_THREADSAFE=0 -DSQLITE_TEMP_STORE=3
                                      -DSQLITE_MAX_MMAP_SIZE=0 -DSQLITE_DEFAULT_MEMSTATUS=0)

# Headers that are included as on the desktop, without the rest of /usr/include.
set(folder ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${folder}/cjson)
file(CREATE_LINK ${TURNWISE_SOURCES}/cjson/cJSON.h ${folder}/cjson/cJSON.h SYMBOLIC)
file(CREATE_LINK /usr/include/xxhash.h ${folder}/xxhash.h SYMBOLIC)
turnwise_library(cjson "${folder};${folder}/cjson" ${TURNWISE_SOURCES}/cjson/cJSON.c)

# Debian's luaconf.h includes this, for the path of C modules, which no script can load.
file(CONFIGURE OUTPUT ${folder}/lua5.4-deb-multiarch.h CONTENT "")
file(GLOB sources ${TURNWISE_SOURCES}/lua5.4/src/*.c)
list(FILTER sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
turnwise_library(lua "${folder};${TURNWISE_SOURCES}/lua5.4/src" ${sources})
