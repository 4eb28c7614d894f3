# find_package(geodesic) gives geodesic::engine and geodesic::puzzles. With COMPONENTS engine, it
# gives the first alone and needs fewer libraries.

cmake_policy(VERSION 3.25)  # for this file only
include(CMakeFindDependencyMacro)

find_dependency(absl)
if(NOT TARGET Boost::headers)  # a second search would empty the caller's Boost_LIBRARIES
  find_dependency(Boost 1.74 CONFIG)
endif()
find_dependency(TBB)
find_dependency(Threads)
find_dependency(ZLIB)
find_dependency(zstd CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/geodesic-engine.cmake")
set(geodesic_engine_FOUND TRUE)

if(NOT geodesic_FIND_COMPONENTS)
  set(geodesic_FIND_COMPONENTS puzzles)
  set(geodesic_FIND_REQUIRED_puzzles TRUE)
endif()

if("puzzles" IN_LIST geodesic_FIND_COMPONENTS)
  find_package(EXPAT QUIET)
  find_package(nlohmann_json QUIET)
  find_package(tomlplusplus QUIET)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(geodesic_c_libraries QUIET IMPORTED_TARGET nauty libutf8proc)
  endif()
  set(geodesic_puzzles_FOUND FALSE)
  if(EXPAT_FOUND AND nlohmann_json_FOUND AND tomlplusplus_FOUND AND geodesic_c_libraries_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/geodesic-puzzles.cmake")
    set(geodesic_puzzles_FOUND TRUE)
  endif()
endif()

foreach(_geodesic_component IN LISTS geodesic_FIND_COMPONENTS)
  if(geodesic_FIND_REQUIRED_${_geodesic_component} AND NOT geodesic_${_geodesic_component}_FOUND)
    set(geodesic_FOUND FALSE)
    string(CONCAT geodesic_NOT_FOUND_MESSAGE "The component ${_geodesic_component} is missing. "
      "There is engine, and puzzles needs Expat, nlohmann/json, toml++, pkg-config, nauty and "
      "utf8proc.")
  endif()
endforeach()
