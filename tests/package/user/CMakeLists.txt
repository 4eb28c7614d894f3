cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
enable_testing()

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(geodesic GIT_REPOSITORY "${REPOSITORY}" GIT_TAG "${COMMIT}")
  FetchContent_MakeAvailable(geodesic)
elseif(SUBDIRECTORY)
  add_subdirectory("${SUBDIRECTORY}" geodesic)
else()
  find_package(Boost REQUIRED COMPONENTS program_options)
  find_package(geodesic 0.1 REQUIRED)
  if(NOT Boost_LIBRARIES)
    message(FATAL_ERROR "find_package(geodesic) has emptied the user's Boost_LIBRARIES")
  endif()
endif()

# A user's own header of the same name as one of ours must not be taken for it.
file(WRITE ${PROJECT_BINARY_DIR}/own/engine/model/state.h "#error the user's own header\n")

add_executable(promises promises.cpp)
target_include_directories(promises PRIVATE ${PROJECT_BINARY_DIR}/own)
target_link_libraries(promises PRIVATE geodesic::puzzles)
