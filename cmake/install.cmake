# What `cmake --install` puts where. The headers go with geodesic_publish_headers().

include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATAROOTDIR})
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/geodesic)

install(TARGETS geodesic)
if(TARGET geodesic_mpi)
  # The executable looks for it relative to itself.
  cmake_path(SET modules NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/geodesic)
  install(TARGETS geodesic_mpi DESTINATION ${modules})
endif()

install(DIRECTORY configs DESTINATION ${data}/geodesic)
install(DIRECTORY docs DESTINATION ${data}/doc/geodesic PATTERN build EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${data}/doc/geodesic)
install(FILES ${PROJECT_BINARY_DIR}/tools/geodesic.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/tools/geodesic.bash
  DESTINATION ${data}/bash-completion/completions RENAME geodesic)
foreach(place site-functions vendor-completions)  # under /usr, Debian's zsh reads only the second
  install(FILES ${PROJECT_BINARY_DIR}/tools/geodesic.zsh
    DESTINATION ${data}/zsh/${place} RENAME _geodesic)
endforeach()

foreach(library engine puzzles)
  set_target_properties(geodesic_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS geodesic_${library} EXPORT geodesic-${library}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT geodesic-${library} NAMESPACE geodesic:: DESTINATION ${package})
endforeach()
write_basic_package_version_file(geodesic-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/geodesic-config.cmake ${PROJECT_BINARY_DIR}/geodesic-config-version.cmake
  DESTINATION ${package})
