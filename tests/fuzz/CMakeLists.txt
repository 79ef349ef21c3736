if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "libFuzzer needs Clang: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

# The readers alone, as one translation unit: the whole library takes minutes to build.
set(lib ${PROJECT_SOURCE_DIR}/lib)
file(GLOB readers CONFIGURE_DEPENDS ${lib}/src/io/*.cpp ${lib}/src/mesh_io/*.cpp)
list(FILTER readers EXCLUDE REGEX "/mesh_file\\.cpp$")
set(below_readers core/error.cpp core/mesh.cpp core/messages.cpp core/name_choice.cpp
  core/suggest.cpp core/units.cpp integrate/dyadic.cpp mesh/delaunay.cpp mesh/outline.cpp
  mesh/predicates.cpp rays/cloud.cpp)
list(TRANSFORM below_readers PREPEND ${lib}/src/)
add_library(fuzzed_readers OBJECT ${readers} ${below_readers} fuzz_reader.cpp mutate_numbers.cpp)
inertia_configure(fuzzed_readers)
set_target_properties(fuzzed_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(fuzzed_readers PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  INERTIA_LIBZIP="${libzip_name}" INERTIA_MESHOPTIMIZER="${meshoptimizer_name}")
target_include_directories(fuzzed_readers SYSTEM PRIVATE ${LIBZIP_INCLUDE_DIR}
  ${MESHOPTIMIZER_INCLUDE_DIR})
target_include_directories(fuzzed_readers PRIVATE ${lib}/include ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzzed_readers PUBLIC Eigen3::Eigen FastFloat::fast_float fmt::fmt
  nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB Boost::headers ${DRACO_LIBRARY}
  muparser::muparser ${CMAKE_DL_LIBS})

foreach(format obj off stl ply collada gltf 3mf)
  add_executable(fuzz_${format} fuzz_${format}.cpp)
  inertia_configure(fuzz_${format})
  target_link_libraries(fuzz_${format} PRIVATE fuzzed_readers)
  target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
endforeach()

# Makes one translation unit of a target's own sources and those that match the patterns in lib/src.
function(fuzz_with target)
  list(TRANSFORM ARGN PREPEND ${lib}/src/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  # These need CGAL or threads, or come with the readers.
  list(FILTER sources EXCLUDE REGEX
    "/(assembly/(contact_shape|interior)|assembly_io/(file_bodies|simulate|step_check)|core/(parallel|error|mesh|messages|name_choice|suggest|units))\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  inertia_configure(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE ${lib}/include)
  target_link_libraries(${target} PRIVATE fuzzed_readers Boost::headers muparser::muparser)
endfunction()

# What the other parsers build on. It is checked, but does not guide the search.
add_library(fuzzed_bodies OBJECT)
fuzz_with(fuzzed_bodies core/*.cpp primitives/*.cpp dynamics/orientation.cpp dynamics/rigid_body.cpp
  mass_model/options.cpp analyze/up_axis.cpp)
target_compile_options(fuzzed_bodies PRIVATE -fno-sanitize=fuzzer-no-link)

foreach(parser formula scene robot batch)
  add_executable(fuzz_${parser} fuzz_${parser}.cpp)
  target_link_libraries(fuzz_${parser} PRIVATE fuzzed_bodies)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz_scene PRIVATE without_solids.cpp)
fuzz_with(fuzz_formula mass_model/formula*.cpp)
fuzz_with(fuzz_scene assembly/*.cpp assembly_io/*.cpp mass_model/formula*.cpp
  analyze/option_table.cpp analyze/own_materials.cpp analyze/uncertain_body.cpp)
fuzz_with(fuzz_robot robot_io/*.cpp robot/robot_model.cpp robot/tree.cpp robot/written_inertial.cpp
  robot/nearest.cpp robot/possible.cpp dynamics/inertial_sums.cpp)
target_compile_definitions(fuzz_robot PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
fuzz_with(fuzz_batch batch/file_list.cpp batch/journal.cpp)

# These edit a file's bytes in place, and need nothing else of the library.
add_executable(fuzz_json_edit fuzz_json_edit.cpp ${lib}/src/write/json_edit.cpp)
add_executable(fuzz_fbx_edit fuzz_fbx_edit.cpp ${lib}/src/fbx/content.cpp)
foreach(target fuzz_json_edit fuzz_fbx_edit)
  inertia_configure(${target})
  target_link_libraries(${target} PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
