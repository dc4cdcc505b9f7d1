cmake_minimum_required(VERSION 3.25)

file(READ buildspec.json buildspec)
string(JSON name GET "${buildspec}" name)
string(JSON version GET "${buildspec}" version)
string(JSON description GET "${buildspec}" description)
project(${name} VERSION ${version} DESCRIPTION "${description}" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests and benchmarks" OFF)
include(cmake/compiler.cmake)
include(GNUInstallDirs)

add_subdirectory(kernels)
add_subdirectory(plugin)
add_subdirectory(tools)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
