# Optional modules: programs that read one format each with a heavy library. lib/src/io/module.cpp
# finds and starts them.
add_custom_target(inertia_modules)

# inertia_add_module(NAME): the target inertia_NAME, which builds inertia-NAME from lib/src/NAME.
function(inertia_add_module name)
  set(target inertia_${name})
  add_executable(${target})
  # The libraries that a module links are not instrumented, and it runs within a limit on memory.
  set(INERTIA_SANITIZE OFF)
  set(INERTIA_BUILD_FUZZERS OFF)
  inertia_configure(${target})
  inertia_add_folders(${target} src/${name})
  target_link_libraries(${target} PRIVATE Eigen3::Eigen fmt::fmt)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME inertia-${name}
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}> INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(inertia_modules ${target})
  set_property(TARGET inertia_modules APPEND PROPERTY INERTIA_PROGRAMS inertia-${name})
  if(SKBUILD)
    install(TARGETS ${target} RUNTIME DESTINATION inertia COMPONENT python)
  elseif(INERTIA_INSTALL)
    install(TARGETS ${target} RUNTIME DESTINATION libexec/inertia)
  endif()
endfunction()

# A program that links the library is told where the modules are, unless it has the property
# INERTIA_FINDS_MODULES because it is installed with them. inertia-config.cmake does the same.
set(inertia_module_folder ${PROJECT_BINARY_DIR})
configure_file(${PROJECT_SOURCE_DIR}/cmake/module_folder.cpp.in module_folder.cpp @ONLY)
add_library(inertia_module_folder OBJECT ${CMAKE_CURRENT_BINARY_DIR}/module_folder.cpp)
inertia_configure(inertia_module_folder)
target_link_libraries(inertia_module_folder PRIVATE Eigen3::Eigen)
set_target_properties(inertia_module_folder PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
set(is_told $<NOT:$<BOOL:$<TARGET_PROPERTY:INERTIA_FINDS_MODULES>>>)
target_sources(inertia INTERFACE
  $<BUILD_INTERFACE:$<${is_told}:$<TARGET_OBJECTS:inertia_module_folder>>>)
