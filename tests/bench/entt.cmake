find_path(ENTT_INCLUDE_DIR entt/entt.hpp HINTS ${PROJECT_BINARY_DIR}/peers/entt/include)
if(ENTT_INCLUDE_DIR)
    enable_language(CXX)
    add_library(entt_peer MODULE peers/entt.cpp)
    target_include_directories(entt_peer SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
    set_target_properties(entt_peer PROPERTIES PREFIX "" CXX_STANDARD 17
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    add_dependencies(bench entt_peer)
endif()
