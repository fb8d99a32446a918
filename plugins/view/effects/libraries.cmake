target_link_libraries(effects_plugin PRIVATE m)
