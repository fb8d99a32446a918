target_link_libraries(mcts_plugin PRIVATE m)
