# turnwise_add_plugin(NAME SOURCES a.c ... [EMBED content.ini ...])
#
# Builds NAME.so as the target NAME_plugin. Each EMBED file becomes INI content inside it.
function(turnwise_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;EMBED")
    foreach(file IN LISTS ARG_EMBED)
        get_filename_component(path ${file} ABSOLUTE)
        string(MAKE_C_IDENTIFIER "${name}_${file}" stem)
        set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${stem}.c)
        file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
__asm__(".pushsection .turnwise.content,\"aR\"\n.incbin \"@path@\"\n.byte 0\n.popsection");
]])
        set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${path})
        list(APPEND ARG_SOURCES ${source})
    endforeach()
    add_library(${name}_plugin MODULE ${ARG_SOURCES})
    target_include_directories(${name}_plugin PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/include)
    set_target_properties(${name}_plugin PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} C_VISIBILITY_PRESET hidden)
endfunction()
