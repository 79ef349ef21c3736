# The C interface: one shared library that holds the core, and exports only inertia/inertia.h.
add_library(inertia_c SHARED)
add_library(inertia::c ALIAS inertia_c)
inertia_configure(inertia_c)
inertia_add_folders(inertia_c src/c_api)
target_compile_definitions(inertia_c PRIVATE INERTIA_VERSION="${PROJECT_VERSION}")
target_include_directories(inertia_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(inertia_c PRIVATE inertia::core fmt::fmt)
# The interface only grows, so the number in the library's name stays. Its users need no C++.
set_target_properties(inertia_c PROPERTIES OUTPUT_NAME inertia-c
  SOVERSION 1 VERSION 1.${PROJECT_VERSION} INTERFACE_COMPILE_FEATURES "")
if(NOT INERTIA_INSTALL)
  set_target_properties(inertia_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/c_api/exports.map)
  # oneTBB's threads outlive a call, so the library stays when a plug-in that uses it is unloaded.
  target_link_options(inertia_c PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,nodelete)
  set_target_properties(inertia_c PROPERTIES LINK_DEPENDS ${exports})
endif()
