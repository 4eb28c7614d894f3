find_package(GTest CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

# The libraries do the heavy work, so test code is built for compile time rather than speed.
add_compile_options(-O0)

# One executable for each folder of tests.
function(geodesic_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE GEODESIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 900 LABELS ${folder})
endfunction()

geodesic_add_tests(engine geodesic::engine)
geodesic_add_tests(puzzles geodesic::puzzles)
geodesic_add_tests(cli geodesic::cli ZLIB::ZLIB)
target_compile_definitions(cli_tests PRIVATE GEODESIC_EXECUTABLE="$<TARGET_FILE:geodesic>")
add_dependencies(cli_tests geodesic)

geodesic_precompile(engine_tests <gtest/gtest.h>)
target_precompile_headers(puzzles_tests REUSE_FROM engine_tests)
target_precompile_headers(cli_tests REUSE_FROM engine_tests)
geodesic_unite(engine_tests engine)
geodesic_unite(cli_tests cli)
geodesic_unite(puzzles_tests puzzles puzzles/generate puzzles/methods puzzles/tokens puzzles/hanoi
  puzzles/families)

# These need Node.js and both browsers, and fail without them.
foreach(browser chromium firefox)
  foreach(part play manners)
    add_test(NAME Page.${part}.${browser} COMMAND
      node ${CMAKE_CURRENT_SOURCE_DIR}/page/${part}_test.js $<TARGET_FILE:geodesic> ${browser})
    set_tests_properties(Page.${part}.${browser} PROPERTIES
      TIMEOUT 600 ENVIRONMENT NODE_PATH=/usr/share/nodejs)
  endforeach()
endforeach()

if(GEODESIC_INSTALL)
  add_subdirectory(package)
endif()
