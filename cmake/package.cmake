# `cpack` makes a .deb and a tarball of all that `cmake --install` gives.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The geodesic project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION [[
geodesic reads a puzzle of disks, tokens, tiles, blocks, permutations or plain
rules, and gives a shortest solution or proves that there is none. It also
generates and draws puzzles. The package includes its C++ libraries.]])
string(TOLOWER geodesic-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")  # git archive does that better
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, librsvg2-bin, fonts-dejavu-core")
# To compile against the libraries.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  libabsl-dev libboost-dev libexpat1-dev libnauty2-dev libtbb-dev libtomlplusplus-dev
  libutf8proc-dev libzstd-dev nlohmann-json3-dev pkgconf zlib1g-dev)
if(TARGET geodesic_mpi)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS openmpi-bin)
endif()

include(CPack)
