find_package(absl REQUIRED)
find_package(EXPAT REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(geodesic_c_libraries REQUIRED IMPORTED_TARGET GLOBAL nauty libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# The playable page's files become strings: main.js, for one, is @main_js@ in the template.
file(GLOB page_files CONFIGURE_DEPENDS render/page/*.html render/page/*.css render/page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} variable)
  file(READ ${path} ${variable})
endforeach()
configure_file(render/page_files.cpp.in page_files.cpp @ONLY)

# So do the examples, which can then be named from anywhere.
set(configs ${PROJECT_SOURCE_DIR}/configs)
file(GLOB_RECURSE example_files CONFIGURE_DEPENDS RELATIVE ${configs} ${configs}/*.toml)
set(examples "")
foreach(name IN LISTS example_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${configs}/${name})
  file(READ ${configs}/${name} text)
  cmake_path(REMOVE_EXTENSION name)
  string(APPEND examples "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT examples.inc CONTENT "@examples@" @ONLY)

add_library(geodesic_puzzles STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
add_library(geodesic::puzzles ALIAS geodesic_puzzles)
target_link_libraries(geodesic_puzzles
  PUBLIC geodesic::engine nlohmann_json::nlohmann_json
  PRIVATE absl::hash absl::int128 absl::node_hash_map EXPAT::EXPAT PkgConfig::geodesic_c_libraries tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_include_directories(geodesic_puzzles PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
geodesic_publish_headers(puzzles)
geodesic_precompile(geodesic_puzzles)
geodesic_unite(geodesic_puzzles api certificate/check families/blocks families/hanoi families/permutations
  families/rules families/tokens/config families/tokens/heuristics
  families/tokens/model families/tokens/proof families/tokens/reduce generate generate/stack graph
  input/config input/graphs input/text model render scene verify)
set_source_files_properties(api/load.cpp PROPERTIES
  COMPILE_DEFINITIONS GEODESIC_VERSION="${PROJECT_VERSION}")
# nauty's headers take common names, such as graph.
set_source_files_properties(graph/automorphisms.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC cannot see that a triangulation gives every vertex in Boost's drawing two earlier neighbours.
set_source_files_properties(generate/boards/planar.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
