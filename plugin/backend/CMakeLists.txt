find_package(libobs REQUIRED GLOBAL)
find_package(GLEW REQUIRED GLOBAL)
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED GLOBAL COMPONENTS OpenGL)

add_library(tintwarp-backend STATIC
  cpu/cpu_backend.cpp cuda/crossing.cpp cuda/cuda_backend.cpp cuda/device.cpp cuda/driver.cpp cuda/service.cpp
  cuda/shared_frame.cpp cuda/tables.cpp gl/pixel_buffer.cpp gl/texture.cpp runner.cpp)
target_compile_definitions(tintwarp-backend PUBLIC GLEW_NO_GLU)
target_link_libraries(tintwarp-backend PUBLIC
  tintwarp-engine tintwarp-cpu-kernels tintwarp-cuda-kernels OBS::libobs GLEW::GLEW OpenGL::OpenGL ${CMAKE_DL_LIBS})
