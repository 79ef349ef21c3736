# The rules of `cmake --install`, the package for find_package(inertia), and cpack's settings.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/inertia)

# Each library has its own export file, so that one loads without the other's dependencies.
function(inertia_install_library target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH "$ORIGIN")
  if(NOT name STREQUAL "c")
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  endif()
  install(TARGETS ${target} EXPORT ${name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name}-targets NAMESPACE inertia:: DESTINATION ${package_dir})
endfunction()

inertia_install_library(inertia_core core)
inertia_install_library(inertia_c c)
if(TARGET inertia)
  inertia_install_library(inertia inertia)
  install(FILES cmake/module_folder.cpp.in DESTINATION ${package_dir})
endif()
install(DIRECTORY lib/include/inertia TYPE INCLUDE)

# Its paths start from the file itself, so that the prefix can be moved.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/inertia-c.pc.in inertia-c.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/inertia-c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

get_target_property(library_type inertia_core TYPE)
cmake_path(ABSOLUTE_PATH package_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE from)
file(RELATIVE_PATH to_modules ${from} ${CMAKE_INSTALL_PREFIX}/libexec/inertia)
configure_file(cmake/inertia-config.cmake.in inertia-config.cmake @ONLY)
write_basic_package_version_file(inertia-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/inertia-config.cmake
  ${PROJECT_BINARY_DIR}/inertia-config-version.cmake DESTINATION ${package_dir})

install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET inertia_cli)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(inertia_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${to_libraries}")
  endif()
  install(TARGETS inertia_cli)
  if(NOT CMAKE_CROSSCOMPILING)
    install(FILES ${PROJECT_BINARY_DIR}/cli/inertia.man RENAME inertia.1
      DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${PROJECT_BINARY_DIR}/cli/inertia.bash RENAME inertia
      DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    # Debian's zsh looks in site-functions only below /usr/local, and others only there.
    foreach(folder site-functions vendor-completions)
      install(FILES ${PROJECT_BINARY_DIR}/cli/inertia.zsh RENAME _inertia
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
    endforeach()
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The inertia maintainers" CACHE STRING "The .deb's Maintainer field")
  set(CPACK_PACKAGE_DESCRIPTION "Mass, centre of mass and inertia tensor, with a limit on the error.
A command-line program and C and C++ libraries with a CMake package.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # The program runs without these. Linking the libraries takes them.
  set(for_linking libeigen3-dev libfmt-dev libhwy-dev libtbb-dev)
  set(depends "")
  if(TARGET inertia)
    list(APPEND for_linking
      libdraco-dev libgmp-dev libmpfr-dev libmuparser-dev libpugixml-dev zlib1g-dev)
    # They are loaded, not linked, so dpkg-shlibdeps cannot see them.
    string(REPLACE ".so." "" depends "${libzip_name};${meshoptimizer_name}")
  endif()
  if(TARGET inertia_cli)
    list(JOIN for_linking ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  else()
    list(APPEND depends ${for_linking})
  endif()
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
