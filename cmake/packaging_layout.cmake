# CPack reads this once for each kind of package, to choose its layout.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_TINTWARP_BUILD};tintwarp;debian;/")
else()
  set(CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_TINTWARP_BUILD};tintwarp;user;/")
  set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
endif()
