find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_subdirectory(support)
add_subdirectory(formats)
