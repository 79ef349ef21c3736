find_package(tinyobjloader REQUIRED)

# Everything that run.py starts.
add_custom_target(benchmarks DEPENDS inertia_cli)

function(inertia_add_benchmark target source)
  add_executable(${target} ${source})
  inertia_configure(${target})
  target_link_libraries(${target} PRIVATE ${ARGN})
  add_dependencies(benchmarks ${target})
endfunction()

inertia_add_benchmark(bench_make_mesh make_mesh.cpp inertia::inertia fmt::fmt)
inertia_add_benchmark(bench_steps steps.cpp inertia::inertia fmt::fmt)
inertia_add_benchmark(bench_buffer_repairs buffer_repairs.cpp inertia::inertia fmt::fmt)
inertia_add_benchmark(bench_tinyobjloader load_with_tinyobjloader.cpp tinyobjloader::tinyobjloader)
inertia_add_benchmark(bench_cgal cgal_peers.cpp
  inertia::inertia fmt::fmt CGAL::CGAL TBB::tbb TBB::tbbmalloc)
target_compile_definitions(bench_cgal PRIVATE CGAL_LINKED_WITH_TBB)
if(TARGET inertia_step)
  inertia_add_benchmark(bench_open_cascade read_with_open_cascade.cpp inertia_occt)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Peers.cmake)
if(INERTIA_SDFORMAT_LIBRARY)
  inertia_add_benchmark(bench_sdf_files sdf_files.cpp inertia::inertia fmt::fmt)
  target_include_directories(bench_sdf_files PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  inertia_use_sdformat(bench_sdf_files)
endif()
if(INERTIA_MUJOCO)
  inertia_add_benchmark(bench_mjcf_files mjcf_files.cpp inertia::inertia fmt::fmt)
  target_include_directories(bench_mjcf_files PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  inertia_use_mujoco(bench_mjcf_files)
  inertia_add_benchmark(bench_free_bodies free_bodies.cpp inertia::core fmt::fmt)
  inertia_use_mujoco(bench_free_bodies)
endif()

# Nor is Pinocchio. Its program shares nothing with ours, and takes Eigen and Boost from the prefix.
inertia_add_benchmark(bench_joint_space joint_space.cpp inertia::inertia fmt::fmt)
set(INERTIA_PINOCCHIO "" CACHE PATH "The prefix of a Pinocchio installation")
if(INERTIA_PINOCCHIO)
  inertia_add_benchmark(bench_pinocchio pinocchio_peer.cpp
    ${INERTIA_PINOCCHIO}/lib/libpinocchio_default.so ${INERTIA_PINOCCHIO}/lib/libpinocchio_parsers.so)
  target_include_directories(bench_pinocchio SYSTEM PRIVATE
    ${INERTIA_PINOCCHIO}/include ${INERTIA_PINOCCHIO}/include/eigen3)
  target_compile_definitions(bench_pinocchio PRIVATE PINOCCHIO_WITH_URDFDOM
    PINOCCHIO_ENABLE_TEMPLATE_INSTANTIATION BOOST_MPL_LIMIT_LIST_SIZE=30 BOOST_MPL_LIMIT_VECTOR_SIZE=30)
  target_link_options(bench_pinocchio PRIVATE LINKER:--allow-shlib-undefined)
endif()
