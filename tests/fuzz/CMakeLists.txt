# One libFuzzer program for each *_fuzzer.cpp. The preset `fuzz` instruments the libraries for them.
find_package(ZLIB REQUIRED)

add_library(fuzz_support STATIC fuzz.cpp stopped_search.cpp)
target_link_libraries(fuzz_support PUBLIC geodesic::cli ZLIB::ZLIB)
target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_support)
  add_dependencies(fuzzers ${name})
endforeach()
