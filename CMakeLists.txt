cmake_minimum_required(VERSION 3.25)
project(geodesic VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Shortest solutions of puzzles by parallel state-space search")

include(CMakeDependentOption)
option(GEODESIC_PROGRAM "Build the executable as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GEODESIC_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} GEODESIC_PROGRAM OFF)
cmake_dependent_option(GEODESIC_INSTALL "Add the rules to install" ${PROJECT_IS_TOP_LEVEL}
  GEODESIC_PROGRAM OFF)
cmake_dependent_option(GEODESIC_MPI "Build the module for clusters, if MPI is installed" ON
  GEODESIC_PROGRAM OFF)
option(GEODESIC_PYTHON "Build the Python package" OFF)
option(GEODESIC_BENCHMARKS "Build the benchmarks" OFF)
option(GEODESIC_PLAIN_THREADS "Use std::async for oneTBB's scheduler, for ThreadSanitizer" OFF)
option(GEODESIC_FUZZERS "Build the libFuzzer targets; the preset fuzz sets what they need" OFF)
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
if(GEODESIC_PYTHON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  add_compile_options(-fno-semantic-interposition)  # or functions could not be inlined
endif()
include_directories(${PROJECT_SOURCE_DIR})  # for our own code; users see only the public headers

include(GNUInstallDirs)
include(cmake/targets.cmake)

# Inside another project, only what that links is built.
set(on_demand "")
if(NOT GEODESIC_PROGRAM AND NOT PROJECT_IS_TOP_LEVEL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(engine ${on_demand})
add_subdirectory(puzzles ${on_demand})

if(GEODESIC_PROGRAM)
  add_subdirectory(cli)
  add_subdirectory(tools)
endif()

if(GEODESIC_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/package.cmake)
  endif()
endif()

if(GEODESIC_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()

if(GEODESIC_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(GEODESIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(GEODESIC_PYTHON)
  add_subdirectory(python)
endif()
