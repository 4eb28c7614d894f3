find_package(absl REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cluster/mpi/[^/]*$")
if(GEODESIC_PLAIN_THREADS)
  list(FILTER sources EXCLUDE REGEX "/runtime/thread_pool.cpp$")
  list(APPEND sources ${PROJECT_SOURCE_DIR}/tests/plain_thread_pool.cpp)
endif()
add_library(geodesic_engine STATIC ${sources})
add_library(geodesic::engine ALIAS geodesic_engine)
target_compile_features(geodesic_engine PUBLIC cxx_std_20)
target_include_directories(geodesic_engine INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
geodesic_publish_headers(engine)
target_link_libraries(geodesic_engine PUBLIC
  absl::cleanup absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::inlined_vector
  absl::str_format absl::strings Boost::headers TBB::tbb Threads::Threads)
target_link_libraries(geodesic_engine PRIVATE ZLIB::ZLIB zstd::libzstd_shared)
geodesic_precompile(geodesic_engine)
geodesic_unite(geodesic_engine analysis breadth_first breadth_first/cosets cluster factored/stubborn
  group guided model patterns plan runtime sat symmetry work)

# GCC 12 sees an overflow in Boost's copy of a small Integer, on a path that cannot be taken.
set_source_files_properties(analysis/shortest_paths.cpp factored/symbolic/distance_diagram.cpp
  PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overread>")
# It sees an overlap where Boost writes a zero as "0".
set_source_files_properties(model/outcome.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-restrict;-Wno-stringop-overflow>")

# MPI is in a module that the executable loads only under mpirun.
if(GEODESIC_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(GEODESIC_MPI AND MPI_CXX_FOUND)
  add_library(geodesic_mpi MODULE cluster/mpi/mpi_network.cpp)
  target_link_libraries(geodesic_mpi PRIVATE MPI::MPI_CXX)
  set_target_properties(geodesic_mpi PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
endif()
