add_executable(find_gadgets EXCLUDE_FROM_ALL find_gadgets.cpp)
target_link_libraries(find_gadgets PRIVATE geodesic::puzzles)

if(GEODESIC_INSTALL)
  add_executable(write_manual write_manual.cpp)
  target_link_libraries(write_manual PRIVATE geodesic::cli)
  add_custom_command(OUTPUT geodesic.1 geodesic.bash geodesic.zsh
    COMMAND write_manual DEPENDS write_manual)
  add_custom_target(geodesic_manual DEPENDS geodesic.1 geodesic.bash geodesic.zsh)
  add_dependencies(geodesic geodesic_manual)  # so that building it alone is enough to install
endif()
