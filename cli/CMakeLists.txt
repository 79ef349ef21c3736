find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

add_executable(inertia_cli)
inertia_configure(inertia_cli)
inertia_add_folders(inertia_cli .)
target_compile_definitions(inertia_cli PRIVATE INERTIA_VERSION="${PROJECT_VERSION}")
target_link_libraries(inertia_cli PRIVATE inertia::inertia Boost::program_options fmt::fmt)
set_target_properties(inertia_cli PROPERTIES
  OUTPUT_NAME inertia RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INERTIA_FINDS_MODULES ON)
add_dependencies(inertia_cli inertia_modules)
if(INERTIA_INSTALL)
  # Building the program leaves all that `cmake --install` takes.
  add_dependencies(inertia_cli inertia_c)
endif()

# The program writes its own manual page and completions, from the tables that it parses by.
if(INERTIA_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  foreach(kind man bash zsh)
    add_custom_command(TARGET inertia_cli POST_BUILD
      COMMAND inertia_cli --generate ${kind} > inertia.${kind} BYPRODUCTS inertia.${kind} VERBATIM)
  endforeach()
endif()
