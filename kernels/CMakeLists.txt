find_package(Imath REQUIRED)

add_library(tintwarp-kernels INTERFACE)
target_include_directories(tintwarp-kernels INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(tintwarp-kernels INTERFACE Imath::Imath)
