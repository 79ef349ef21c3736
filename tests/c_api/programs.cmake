# The C interface, from C99 programs and from Python's ctypes.
enable_language(C)

function(inertia_test_c name source)
  add_executable(c_${name} ${source})
  set_target_properties(c_${name} PROPERTIES
    C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF UNITY_BUILD OFF)
  target_compile_options(c_${name} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
    $<$<BOOL:${INERTIA_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(c_${name} PRIVATE inertia::c m)
  if(INERTIA_SANITIZE)
    # The C++ compiler links the sanitizers' runtime that the library needs.
    set_target_properties(c_${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  add_test(NAME CApi.${name} COMMAND c_${name})
  set_tests_properties(CApi.${name} PROPERTIES LABELS core)
  add_dependencies(tests_of_core c_${name})
endfunction()

inertia_test_c(program ${CMAKE_CURRENT_LIST_DIR}/c_test.c)

# The page's example. It has to print what its last comment says.
set(page ${PROJECT_SOURCE_DIR}/docs/c-api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]*/\\* ([^`*]*) \\*/\n)```" example "${text}")
set(example_code "${CMAKE_MATCH_1}")
set(example_output "${CMAKE_MATCH_2}")
file(CONFIGURE OUTPUT c_example.c CONTENT "/* NOLINTBEGIN */\n@example_code@/* NOLINTEND */\n" @ONLY)
inertia_test_c(example ${CMAKE_CURRENT_BINARY_DIR}/c_example.c)
set_tests_properties(CApi.example PROPERTIES PASS_REGULAR_EXPRESSION "${example_output}\n$")

# An interpreter that is not instrumented cannot load a library that is.
if(NOT INERTIA_SANITIZE)
  add_test(NAME CApi.ctypes COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/ctypes_test.py
    $<TARGET_FILE:inertia_c> ${PROJECT_SOURCE_DIR}/lib/include/inertia/inertia.h)
endif()
