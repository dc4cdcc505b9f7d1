if(NOT TINTWARP_CUDA)
  return()
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)

# npp_peer.cu is built by scripts/bench, where the toolkit has NPP.
add_executable(tintwarp-bench
  contenders.cpp cpu.cpp filters.cpp frame_clock.cpp gl_compute.cpp kernel_clock.cpp kernels.cpp main.cpp
  npp_timing.cpp shader_filter.cpp views_and_tools.cpp workloads.cpp)
target_compile_options(tintwarp-bench PRIVATE -O1)
target_link_libraries(tintwarp-bench PRIVATE
  tintwarp-backend tintwarp-test-host tintwarp-test-window tintwarp-format-fixtures
  PkgConfig::OpenColorIO OpenMP::OpenMP_CXX)
tintwarp_precompile(tintwarp-bench <nlohmann/json.hpp> <opencv2/core.hpp>)
