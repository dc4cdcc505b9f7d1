find_package(Threads REQUIRED)

add_library(tintwarp-engine STATIC
  assets.cpp cameras.cpp corner_pin.cpp fit.cpp grading.cpp layout.cpp lens_camera.cpp needed_region.cpp planner.cpp
  rig.cpp setting_table.cpp threads.cpp watched_file.cpp)
target_link_libraries(tintwarp-engine PUBLIC tintwarp-formats Threads::Threads)
set_source_files_properties(setting_table.cpp PROPERTIES COMPILE_OPTIONS -O1)
