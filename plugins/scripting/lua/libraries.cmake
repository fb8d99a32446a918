# A row of the bindings leaves out what it does not need.
target_compile_options(lua_plugin PRIVATE -Wno-missing-field-initializers)
if(EMSCRIPTEN)
    target_link_libraries(lua_plugin PRIVATE lua)
    return()
endif()
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4)
target_link_libraries(lua_plugin PRIVATE PkgConfig::LUA m)

# The language server's definitions are printed from the plugin's own objects.
add_executable(describe_lua ${folder}/describe/main.c $<TARGET_OBJECTS:lua_plugin>)
target_link_libraries(describe_lua PRIVATE Turnwise::api PkgConfig::LUA m)
target_include_directories(describe_lua PRIVATE ${folder})
target_compile_options(describe_lua PRIVATE ${TURNWISE_STRICT})
set_target_properties(describe_lua PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lua)
set(definitions ${PROJECT_BINARY_DIR}/lua/turnwise.lua)
add_custom_command(OUTPUT ${definitions} COMMAND describe_lua definitions ${definitions}
                   DEPENDS describe_lua)
add_custom_target(lua_definitions ALL DEPENDS ${definitions})
install(FILES ${definitions} DESTINATION ${TURNWISE_DATA_DIR}/lua)
