if(INERTIA_CORE_ONLY)
  message(FATAL_ERROR "The Python module needs the whole library, and so CGAL (libcgal-dev).")
endif()

find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(inertia_python MODULE WITH_SOABI)
inertia_configure(inertia_python)
inertia_add_folders(inertia_python binding)
target_compile_definitions(inertia_python PRIVATE INERTIA_VERSION="${PROJECT_VERSION}")
# Little time is spent in the binding, and more would only make it slow to compile.
target_compile_options(inertia_python PRIVATE -O1)
target_link_libraries(inertia_python PRIVATE inertia::inertia pybind11::headers)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Another module in the process may hold its own Draco or CGAL, so ours stay private.
  target_link_options(inertia_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set(package ${CMAKE_CURRENT_BINARY_DIR}/inertia)
set_target_properties(inertia_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> CXX_VISIBILITY_PRESET hidden
  INERTIA_FINDS_MODULES ON)
add_dependencies(inertia_python inertia_modules)

if(SKBUILD)
  install(TARGETS inertia_python LIBRARY DESTINATION inertia COMPONENT python)
else()
  # With a copy of the sources beside the module, the build folder can be imported from.
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    inertia/*.py inertia/*.pyi inertia/py.typed)
  foreach(source IN LISTS sources)
    configure_file(${source} ${source} COPYONLY)
  endforeach()
  get_property(programs TARGET inertia_modules PROPERTY INERTIA_PROGRAMS)
  foreach(program IN LISTS programs)
    file(CREATE_LINK ../../${program} ${package}/${program} SYMBOLIC)
  endforeach()
endif()
