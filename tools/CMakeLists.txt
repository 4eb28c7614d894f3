add_executable(find_gadgets EXCLUDE_FROM_ALL find_gadgets.cpp)
target_link_libraries(find_gadgets PRIVATE geodesic::puzzles)
