add_library(tintwarp-test-support STATIC files.cpp program.cpp)
target_compile_definitions(tintwarp-test-support PRIVATE TINTWARP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(tintwarp-test-support PUBLIC tintwarp-kernels GTest::gtest GTest::gmock rapidcheck)

# A GoogleTest program that ctest runs with a fixed seed for its property tests.
function(tintwarp_add_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE tintwarp-test-support GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O1)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
  if(TINTWARP_SANITIZE)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sanitizers.cpp)
  endif()
  # ThreadSanitizer does not understand OpenMP's barriers.
  if(TINTWARP_SANITIZE STREQUAL thread)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=1)
  endif()
endfunction()
