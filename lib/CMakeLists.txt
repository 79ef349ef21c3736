# BUILD_INTERFACE keeps from the installed package what its users do not need, or find anew.
add_library(inertia_core)
add_library(inertia::core ALIAS inertia_core)
inertia_configure(inertia_core)
inertia_add_folders(inertia_core src/core src/primitives src/integrate src/dynamics src/mesh
  src/rays src/repair src/solid src/buffers)
target_include_directories(inertia_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(inertia_core
  PUBLIC Eigen3::Eigen
  PRIVATE $<BUILD_INTERFACE:Boost::headers> fmt::fmt hwy::hwy TBB::tbb)
# Highway includes this file once for each instruction set.
set_source_files_properties(src/integrate/simd_sums.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(INERTIA_SANITIZE)
  # Optimised, it is inlined into one function, which takes minutes to instrument.
  set_source_files_properties(src/integrate/simd_sums.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

inertia_keep_private(inertia_core libinertia_core.a)

include(${PROJECT_SOURCE_DIR}/cmake/CLibrary.cmake)

if(INERTIA_CORE_ONLY)
  return()
endif()

add_library(inertia)
add_library(inertia::inertia ALIAS inertia)
inertia_configure(inertia)
inertia_add_folders(inertia src/io src/mesh_io src/overlaps
  src/mass_model src/analyze src/assembly src/assembly_io src/robot src/robot_io src/write src/report src/batch)
target_link_libraries(inertia
  PUBLIC inertia::core
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> fmt::fmt muparser::muparser
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(inertia PRIVATE TBB::tbb pugixml::pugixml ZLIB::ZLIB
  $<BUILD_INTERFACE:${DRACO_LIBRARY}> ${CMAKE_DL_LIBS})
target_include_directories(inertia SYSTEM PRIVATE ${Boost_INCLUDE_DIRS} ${LIBZIP_INCLUDE_DIR}
  ${MESHOPTIMIZER_INCLUDE_DIR})
inertia_keep_private(inertia libinertia.a:libdraco.a)
set_source_files_properties(src/mesh_io/zip.cpp
  PROPERTIES COMPILE_DEFINITIONS INERTIA_LIBZIP="${libzip_name}")
set_source_files_properties(src/mesh_io/meshopt.cpp
  PROPERTIES COMPILE_DEFINITIONS INERTIA_MESHOPTIMIZER="${meshoptimizer_name}")

# Only this folder sees CGAL, and with it the compiler flags that its interval arithmetic needs.
add_library(inertia_geometry OBJECT)
inertia_configure(inertia_geometry)
inertia_add_folders(inertia_geometry src/geometry)
target_link_libraries(inertia_geometry PRIVATE inertia::core CGAL::CGAL)
# With assertions on, CGAL would print advice on speed at every crossing of two constraints.
target_compile_definitions(inertia_geometry PRIVATE CGAL_NO_CDT_2_WARNING)
target_sources(inertia PRIVATE $<TARGET_OBJECTS:inertia_geometry>)
target_link_libraries(inertia PRIVATE $<BUILD_INTERFACE:$<LINK_ONLY:CGAL::CGAL>>)

include(${PROJECT_SOURCE_DIR}/cmake/Page.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Modules.cmake)

if(INERTIA_BUILD_MODULES)
  # Its own CMake package would add its compiler flags to ours.
  find_path(OCCT_INCLUDE_DIR STEPControl_Reader.hxx PATH_SUFFIXES opencascade occt)
  if(OCCT_INCLUDE_DIR)
    add_library(inertia_occt INTERFACE)
    target_include_directories(inertia_occt SYSTEM INTERFACE ${OCCT_INCLUDE_DIR})
    foreach(name STEP STEPBase XSBase Mesh ShHealing TopAlgo BRep GeomBase G3d G2d Math ernel)
      find_library(OCCT_TK${name}_LIBRARY TK${name})
      mark_as_advanced(OCCT_TK${name}_LIBRARY)
      if(OCCT_TK${name}_LIBRARY)
        target_link_libraries(inertia_occt INTERFACE ${OCCT_TK${name}_LIBRARY})
      else()
        list(APPEND occt_lacks TK${name})
      endif()
    endforeach()
  endif()
  if(OCCT_INCLUDE_DIR AND NOT occt_lacks)
    inertia_add_module(step)
    target_link_libraries(inertia_step PRIVATE inertia_occt)
  else()
    message(WARNING "Open CASCADE 7.6 (libocct-data-exchange-dev) was not found, so STEP files "
      "will not be read. ${occt_lacks}")
  endif()

  find_path(ASSIMP_INCLUDE_DIR assimp/Importer.hpp)
  find_library(ASSIMP_LIBRARY assimp)
  if(ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
    inertia_add_module(fbx)
    target_include_directories(inertia_fbx SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
    target_link_libraries(inertia_fbx PRIVATE ${ASSIMP_LIBRARY})
  else()
    message(WARNING "Assimp (libassimp-dev) was not found, so FBX files will not be read.")
  endif()
endif()
