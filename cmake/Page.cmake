# The blank page of the reports is one string in a file of its own, so that a change to it compiles
# at once. A build without the program, such as Python's, does not run npm.
set(web ${PROJECT_SOURCE_DIR}/web)
set(page_source ${PROJECT_BINARY_DIR}/web/blank_page.cpp)
set(page_wanted OFF)
set(web_sources)
if(INERTIA_REPORT AND INERTIA_BUILD_PROGRAM)
  set(page_wanted ON)
  file(GLOB web_sources CONFIGURE_DEPENDS ${web}/src/* ${web}/bundle.js ${web}/package-lock.json)
endif()
file(CONFIGURE OUTPUT report-setting CONTENT "${page_wanted}")
add_custom_command(OUTPUT ${page_source}
  COMMAND ${CMAKE_COMMAND} -DWANTED=${page_wanted} -DSOURCE=${web} -DOUTPUT=${page_source}
    -P ${PROJECT_SOURCE_DIR}/cmake/BlankPage.cmake
  DEPENDS ${web_sources} ${PROJECT_SOURCE_DIR}/cmake/BlankPage.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/report-setting
  COMMENT "Bundling the page for --report" VERBATIM)
add_library(inertia_page OBJECT ${page_source})
target_compile_features(inertia_page PRIVATE cxx_std_20)
set_target_properties(inertia_page PROPERTIES
  UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF POSITION_INDEPENDENT_CODE ON)
target_sources(inertia PRIVATE $<TARGET_OBJECTS:inertia_page>)
