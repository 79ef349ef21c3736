find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder of *_test.cpp files, so that one area builds and runs alone.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE areas)
list(REMOVE_DUPLICATES areas)

# These need only inertia::core, and have the label `core`.
add_custom_target(tests_of_core)

foreach(area IN LISTS areas)
  set(target ${area}_tests)
  set(label whole)
  add_executable(${target})
  inertia_configure(${target})
  inertia_add_folders(${target} ${area})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE
    INERTIA_MESHES="${PROJECT_SOURCE_DIR}/meshes" INERTIA_PROGRAM="$<TARGET_FILE:inertia_cli>")
  # Tests spend their time in the library; optimising their own code only slows the build.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${INERTIA_SANITIZE}>,-O0,-O1>)
  target_link_libraries(${target} PRIVATE
    GTest::gmock_main fmt::fmt nlohmann_json::nlohmann_json gmpxx gmp)
  if(area MATCHES "^(buffers|core|dynamics|motion)$")
    target_link_libraries(${target} PRIVATE inertia::core)
    add_dependencies(tests_of_core ${target})
    set(label core)
  else()
    target_link_libraries(${target} PRIVATE inertia::inertia)
  endif()
  if(area STREQUAL "import")
    target_link_libraries(${target} PRIVATE ZLIB::ZLIB)
  endif()
  if(area STREQUAL "cli")
    add_dependencies(${target} inertia_cli)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 LABELS ${label})
endforeach()

include(c_api/programs.cmake)
include(docs/examples.cmake)
include(release/programs.cmake)
include(simulators/parsers.cmake)
