# inertia_test_examples(TARGET SUITE INPUTS PAGE...) makes a test of the C++ examples of each page.
# They are built as a user would build them, and find the meshes/ and examples/ of the folder INPUTS.
#
# A block is a whole program, or statements that share one scope with those of the blocks before.
# A comment line that ends a paragraph is a line that the page's examples must print.
function(inertia_test_examples target suite inputs)
  set(includes "#include \"docs/example.hpp\"\n")
  set(tests "")
  foreach(page IN LISTS ARGN)
    file(READ ${page} rest)
    get_filename_component(name ${page} NAME_WE)
    string(MAKE_C_IDENTIFIER ${name} name)
    set(programs "")
    set(statements "")
    set(printed "")
    set(count 0)
    while(rest MATCHES "```cpp\n(.*)")
      string(FIND "${CMAKE_MATCH_1}" "```" end)
      string(SUBSTRING "${CMAKE_MATCH_1}" 0 ${end} code)
      string(SUBSTRING "${CMAKE_MATCH_1}" ${end} -1 rest)
      math(EXPR count "${count} + 1")

      string(REGEX MATCHALL "#include <[^>]+>" lines "${code}")
      list(JOIN lines "\n" lines)
      string(APPEND includes "${lines}\n")
      string(REGEX REPLACE "#include <[^>]+>" "" code "${code}")

      set(unread "${code}\n")
      while(unread MATCHES "\n// ([^\n]+)\n\n(.*)")
        string(APPEND printed "R\"(${CMAKE_MATCH_1})\", ")
        set(unread "${CMAKE_MATCH_2}")
      endwhile()

      if(code MATCHES "int main\\(\\)")
        # Only the real main() may leave out its return.
        string(REGEX REPLACE "}\n*$" "return 0;\n}" code "${code}")
        string(APPEND programs "namespace ${name}_${count} {\n${code}\n}\n")
        set(code "EXPECT_EQ(${name}_${count}::main(), 0);\n")
      endif()
      string(APPEND statements "${code}")
    endwhile()
    if(count GREATER 0)
      string(APPEND tests "${programs}TEST(${suite}, ${name}) {\n"
        "run_example({${printed}}, [](const inertia::Analysis& analysis) {{\n${statements}}});\n}\n")
    endif()
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  file(WRITE ${source}.new "// NOLINTBEGIN\n${includes}namespace {\n${tests}}\n// NOLINTEND\n")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  add_executable(${target} ${source})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE
    EXAMPLE_INPUTS="${inputs}" EXAMPLE_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/${suite}")
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE GTest::gmock_main inertia::inertia)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
inertia_test_examples(docs_tests Docs ${PROJECT_SOURCE_DIR} ${pages})
