target_link_libraries(cards_plugin PRIVATE m)
