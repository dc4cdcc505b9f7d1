find_package(fmt REQUIRED GLOBAL)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED GLOBAL)
find_package(pugixml REQUIRED)
find_package(TIFF 4.5 REQUIRED GLOBAL)
# Debian misplaces OpenColorIO's CMake package, and yaml-cpp's target changes its name between 0.7 and 0.8.
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenColorIO REQUIRED IMPORTED_TARGET GLOBAL OpenColorIO>=2.1)
pkg_check_modules(YamlCpp REQUIRED IMPORTED_TARGET GLOBAL yaml-cpp)
pkg_check_modules(Minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
pkg_check_modules(TurboJpeg REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg>=2.1)

add_library(
  tintwarp-formats STATIC
  registry.cpp
  io/error.cpp
  io/exr.cpp
  io/file.cpp
  io/image.cpp
  io/jpeg.cpp
  io/pfm.cpp
  io/png.cpp
  io/text.cpp
  io/tiff.cpp
  lens/calibration.cpp
  lens/cameras.cpp
  lens/colmap.cpp
  lens/distortion.cpp
  lens/document.cpp
  lens/frame_size.cpp
  lens/gyroflow.cpp
  lens/json.cpp
  lens/labelled_text.cpp
  lens/models.cpp
  lens/npz.cpp
  lens/numpy.cpp
  lens/parameters.cpp
  lens/xml.cpp
  lens/yaml.cpp
  lut/autodesk.cpp
  lut/cube.cpp
  lut/image.cpp
  lut/ocio_file.cpp
  lut/ocio_screen.cpp
  lut/ocio_stages.cpp
  lut/refine.cpp
  lut/stages.cpp
  warp/edges.cpp
  warp/mesh.cpp
  warp/mesh_raster.cpp warp/roughness.cpp
  warp/st_map.cpp)
target_link_libraries(
  tintwarp-formats
  PUBLIC tintwarp-kernels fmt::fmt
  PRIVATE FastFloat::fast_float nlohmann_json::nlohmann_json OpenEXR::OpenEXR PNG::PNG pugixml::pugixml
          TIFF::TIFF PkgConfig::Minizip PkgConfig::OpenColorIO PkgConfig::TurboJpeg PkgConfig::YamlCpp)
tintwarp_precompile(tintwarp-formats <fmt/format.h>)
