# find_package(geodesic) gives geodesic::engine and geodesic::puzzles. With COMPONENTS engine, it
# gives the first alone and needs fewer libraries.

include(CMakeFindDependencyMacro)

foreach(_geodesic_component IN LISTS geodesic_FIND_COMPONENTS)
  if(_geodesic_component MATCHES "^(engine|puzzles)$")
    set(geodesic_${_geodesic_component}_FOUND TRUE)
  elseif(geodesic_FIND_REQUIRED_${_geodesic_component})
    set(geodesic_FOUND FALSE)
    set(geodesic_NOT_FOUND_MESSAGE "The components are engine and puzzles, not ${_geodesic_component}.")
    return()
  endif()
endforeach()

find_dependency(absl)
find_dependency(Boost 1.74 CONFIG)
find_dependency(TBB)
find_dependency(Threads)
find_dependency(ZLIB)
find_dependency(zstd CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/geodesic-engine.cmake")

if(geodesic_FIND_COMPONENTS AND NOT geodesic_puzzles_FOUND)
  return()
endif()

find_dependency(nlohmann_json)
find_dependency(PkgConfig)
find_dependency(tomlplusplus)
pkg_check_modules(geodesic_nauty QUIET IMPORTED_TARGET nauty)
if(NOT geodesic_nauty_FOUND)
  set(geodesic_FOUND FALSE)
  set(geodesic_NOT_FOUND_MESSAGE "geodesic::puzzles needs nauty, which pkg-config does not find.")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/geodesic-puzzles.cmake")
