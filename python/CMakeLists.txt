find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

Python_add_library(geodesic_python MODULE WITH_SOABI core.cpp)
target_link_libraries(geodesic_python PRIVATE geodesic::puzzles pybind11::headers)
target_link_options(geodesic_python PRIVATE LINKER:--exclude-libs,ALL)
set(package ${CMAKE_CURRENT_BINARY_DIR}/geodesic)
set_target_properties(geodesic_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)

# The package can be imported from the build folder too.
file(GLOB files CONFIGURE_DEPENDS geodesic/*.py geodesic/*.pyi geodesic/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS files)
  configure_file(${file} ${package}/ COPYONLY)
endforeach()

set(GEODESIC_PYTHON_FOLDER lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
  CACHE STRING "Where the Python package is installed, from the prefix")
install(TARGETS geodesic_python DESTINATION ${GEODESIC_PYTHON_FOLDER}/geodesic COMPONENT python)
install(FILES ${files} DESTINATION ${GEODESIC_PYTHON_FOLDER}/geodesic COMPONENT python)

if(GEODESIC_TESTS)
  add_test(NAME Python.Package
    COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tests/python/package_test.py)
  set_tests_properties(Python.Package PROPERTIES TIMEOUT 300 ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};GEODESIC=$<TARGET_FILE:geodesic>")
endif()
