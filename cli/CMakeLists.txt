find_package(absl REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)

# Everything but main(), so that tests can run commands in their own process.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(geodesic_cli STATIC ${sources})
add_library(geodesic::cli ALIAS geodesic_cli)
target_link_libraries(geodesic_cli
  PUBLIC geodesic::puzzles
  PRIVATE absl::cleanup Boost::program_options ${CMAKE_DL_LIBS})
geodesic_precompile(geodesic_cli)
geodesic_unite(geodesic_cli commands io manual options ranks report)

add_executable(geodesic main.cpp)
target_link_libraries(geodesic PRIVATE geodesic::cli)
if(TARGET geodesic_mpi)
  add_dependencies(geodesic geodesic_mpi)
endif()
