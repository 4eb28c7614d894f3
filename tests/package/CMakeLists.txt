# What a stranger gets: the installed files, the packages, and the tree inside their own project.

# For the linter, which needs a compile command for each source.
add_library(outside_sources OBJECT EXCLUDE_FROM_ALL
  user/promises.cpp ${PROJECT_SOURCE_DIR}/docs/klotski/klotski.cpp
  ${PROJECT_SOURCE_DIR}/docs/rings/rings.cpp)
target_link_libraries(outside_sources PRIVATE geodesic::puzzles)
set_target_properties(outside_sources PROPERTIES UNITY_BUILD OFF)  # each has a main()

set(environment
  "SOURCE=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}"
  "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
function(geodesic_add_package_test name check)
  add_test(NAME Package.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${check} ${ARGN})
  set_tests_properties(Package.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1200)
endfunction()

geodesic_add_package_test(SolvesAndRendersOnceInstalled solves_and_renders)
geodesic_add_package_test(HasAManPageAndCompletions documents_itself)
geodesic_add_package_test(BuildsTheTutorial builds_tutorial)
geodesic_add_package_test(KeepsItsPromises keeps_promises)

# These take minutes, and run with `ctest -C Thorough`.
geodesic_add_package_test(PacksADebAndATarball packs CONFIGURATIONS Thorough)
geodesic_add_package_test(BuildsInsideAnotherProject nests CONFIGURATIONS Thorough)
