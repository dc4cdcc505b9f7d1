tintwarp_add_test(engine-test alpha_test.cpp loading_test.cpp plan_test.cpp polar_test.cpp presentation_test.cpp
  rendering.cpp rig_test.cpp warp_grid_test.cpp)
target_link_libraries(engine-test PRIVATE tintwarp-engine tintwarp-cpu-kernels tintwarp-test-host)
tintwarp_precompile(engine-test <gtest/gtest.h> <rapidcheck.h>)
