# The programs that release 0.1 documented. See README.md: they are never edited.
set(stored ${CMAKE_CURRENT_LIST_DIR}/stored)
file(GLOB pages CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/pages/*.md)
inertia_test_examples(release_tests Release ${stored} ${pages})

add_executable(release_asset_pipeline ${CMAKE_CURRENT_LIST_DIR}/asset_pipeline.cpp)
target_compile_options(release_asset_pipeline PRIVATE -O0)
target_link_libraries(release_asset_pipeline PRIVATE inertia::inertia)
add_test(NAME Release.asset_pipeline COMMAND release_asset_pipeline ${stored}/meshes/cube.obj)
set_tests_properties(Release.asset_pipeline PROPERTIES
  PASS_REGULAR_EXPRESSION "status: exact.*volume: 1 m.*mass: 1000 kg")
