# Links the simulators' own parsers. The test of one that is missing is skipped, or with CI=true in
# its environment, fails.
find_package(urdfdom QUIET)
if(urdfdom_FOUND)
  target_compile_definitions(simulators_tests PRIVATE INERTIA_HAS_URDFDOM)
  target_link_libraries(simulators_tests PRIVATE urdfdom::urdfdom_model)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Peers.cmake)
inertia_use_sdformat(simulators_tests)
inertia_use_mujoco(mujoco_tests)
