cmake_minimum_required(VERSION 3.25)
project(geodesic VERSION 0.1.0 DESCRIPTION "Parallel state-space search" LANGUAGES CXX)

option(GEODESIC_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GEODESIC_MPI "Build the module for clusters, if MPI is installed" ON)
option(GEODESIC_BENCHMARKS "Build the benchmarks" OFF)
option(GEODESIC_UNITY "Compile some folders as one file each" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
include_directories(${PROJECT_SOURCE_DIR})  # for our own code; users see only the public headers

# Nearly every file includes these, and parsing them would be half of the build.
function(geodesic_precompile target)
  target_precompile_headers(${target} PRIVATE
    <absl/container/flat_hash_map.h> <absl/container/inlined_vector.h> <absl/strings/str_cat.h>
    <boost/multiprecision/cpp_int.hpp> <algorithm> <chrono> <filesystem> <functional> ${ARGN})
endfunction()

# Compiles each of these folders as one file, which parses and instantiates its libraries only once.
# Names that are private to a source must then be unique within its folder.
function(geodesic_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GEODESIC_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

add_subdirectory(engine)
add_subdirectory(puzzles)
add_subdirectory(cli)
add_subdirectory(tools)

if(GEODESIC_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(GEODESIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
