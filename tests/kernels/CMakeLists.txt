tintwarp_add_test(kernels-test color_test.cpp glsl_test.cpp gpu_tables_test.cpp grade_test.cpp kernel_choice_test.cpp
  launch_test.cpp projection_test.cpp)
target_link_libraries(kernels-test PRIVATE tintwarp-engine tintwarp-glsl-kernels tintwarp-opencv PkgConfig::OpenColorIO)
tintwarp_precompile(kernels-test <gtest/gtest.h> <rapidcheck.h>)

# Any other global symbol could be linked in place of the baseline's copy, and crash a CPU without AVX2.
if(TARGET tintwarp-band-Avx2)
  add_test(NAME Avx2.ExportsOnlyItsEntryPoint
    COMMAND ${CMAKE_NM} --extern-only --defined-only ${PROJECT_BINARY_DIR}/kernels/band-Avx2.o)
  set_tests_properties(Avx2.ExportsOnlyItsEntryPoint PROPERTIES
    PASS_REGULAR_EXPRESSION "^[0-9a-f]+ T tintwarpBandAvx2\n$")
endif()
