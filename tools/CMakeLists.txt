find_package(CLI11 REQUIRED)
find_package(X11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil)

get_target_property(libobs_file OBS::libobs LOCATION)
cmake_path(GET libobs_file PARENT_PATH obs_libraries)
file(GLOB obs_opengl RELATIVE ${obs_libraries} ${obs_libraries}/libobs-opengl.so.*)
list(GET obs_opengl 0 obs_opengl)
# With one OBS in /usr and another in /usr/local, the rest must come from the same one as libobs.
string(REGEX REPLACE "/lib(64|/[^/]+-linux-gnu)?$" "" obs_prefix ${obs_libraries})
find_path(TINTWARP_OBS_DATA libobs/default.effect HINTS ${obs_prefix} PATH_SUFFIXES share/obs REQUIRED)

add_library(tintwarp-host STATIC obs_host.cpp)
target_compile_definitions(tintwarp-host PRIVATE TINTWARP_OBS_OPENGL="${obs_opengl}"
  PUBLIC TINTWARP_OBS_PLUGINS="${obs_libraries}/obs-plugins" TINTWARP_OBS_DATA="${TINTWARP_OBS_DATA}")
target_link_libraries(tintwarp-host PUBLIC tintwarp-kernels OBS::libobs nlohmann_json::nlohmann_json PRIVATE X11::X11)
add_dependencies(tintwarp-host tintwarp)

add_executable(tintwarp-record record/child_process.cpp record/demo.cpp record/frame_rate.cpp record/main.cpp
  record/new_file.cpp record/orientation.cpp record/output_file.cpp record/probe.cpp record/recording.cpp
  record/recorded_scene.cpp record/stop_signals.cpp record/take.cpp)
target_compile_options(tintwarp-record PRIVATE -O1)
target_link_libraries(tintwarp-record PRIVATE tintwarp-host tintwarp-engine CLI11::CLI11 PNG::PNG PkgConfig::FFMPEG)
tintwarp_precompile(tintwarp-record <fmt/format.h> <nlohmann/json.hpp>)

add_executable(settings-reference settings_reference.cpp)
target_link_libraries(settings-reference PRIVATE tintwarp-engine OBS::libobs)

# Programs in the build folder find the module's data beside them.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/data SYMBOLIC)
# OBS's own builds look for their muxer beside the running program. Debian's knows where its own is.
if(EXISTS ${obs_prefix}/bin/obs-ffmpeg-mux)
  file(CREATE_LINK ${obs_prefix}/bin/obs-ffmpeg-mux ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/obs-ffmpeg-mux SYMBOLIC)
endif()
