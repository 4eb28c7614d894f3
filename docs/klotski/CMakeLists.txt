cmake_minimum_required(VERSION 3.25)
project(klotski LANGUAGES CXX)

find_package(geodesic REQUIRED COMPONENTS engine)

add_executable(klotski klotski.cpp)
target_link_libraries(klotski PRIVATE geodesic::engine)
