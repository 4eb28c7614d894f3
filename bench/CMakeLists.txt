find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE benchmark::benchmark_main geodesic::puzzles)
target_compile_definitions(benchmarks PRIVATE GEODESIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
