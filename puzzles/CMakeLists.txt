find_package(absl REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(nauty REQUIRED IMPORTED_TARGET GLOBAL nauty)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(geodesic_puzzles STATIC ${sources})
add_library(geodesic::puzzles ALIAS geodesic_puzzles)
target_link_libraries(geodesic_puzzles
  PUBLIC geodesic::engine nlohmann_json::nlohmann_json
  PRIVATE PkgConfig::nauty tomlplusplus::tomlplusplus ZLIB::ZLIB)
geodesic_precompile(geodesic_puzzles)
