# What the folders' CMakeLists share.

# Nearly every file includes these, and parsing them would be half of the build.
function(geodesic_precompile target)
  target_precompile_headers(${target} PRIVATE
    <absl/container/flat_hash_map.h> <absl/container/inlined_vector.h> <absl/strings/str_cat.h>
    <boost/multiprecision/cpp_int.hpp> <algorithm> <chrono> <filesystem> <functional> ${ARGN})
endfunction()

# Compiles each of these folders as one file, which parses and instantiates its libraries only once.
# The linter unites whole targets, so names that are private to a source are unique in its target.
function(geodesic_unite target)
  if(NOT GEODESIC_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources ${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Copies FOLDER/FOLDER.h, and what it includes from FOLDER, to where users find them: under
# geodesic/, so that no header of theirs named engine/... can stand in for ours.
function(geodesic_publish_headers folder)
  set(headers ${folder}/${folder}.h)
  set(published)
  while(headers)
    list(POP_FRONT headers header)
    if(header IN_LIST published)
      continue()
    endif()
    list(APPEND published ${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${header})
    file(READ ${PROJECT_SOURCE_DIR}/${header} text)
    string(REGEX MATCHALL "#include \"(engine|puzzles)/[^\"]+" included "${text}")
    list(TRANSFORM included REPLACE "#include \"" "")
    list(APPEND headers ${included})

    string(REPLACE "\"engine/engine.h\"" "\"engine.h\"" text "${text}")
    string(REGEX REPLACE "#include \"([^\"]+)\"" "#include <geodesic/\\1>" text "${text}")
    string(REGEX REPLACE "(engine|puzzles)/(engine|puzzles)\\.h$" "\\2.h" name geodesic/${header})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/${name} CONTENT "@text@" @ONLY)
    if(GEODESIC_INSTALL)
      cmake_path(GET name PARENT_PATH place)
      install(FILES ${PROJECT_BINARY_DIR}/include/${name}
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${place})
    endif()
  endwhile()
endfunction()
