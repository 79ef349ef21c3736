# Gives one of our own targets the language level, warnings and sanitizers.
function(inertia_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib/src)
  if(NOT PROJECT_IS_TOP_LEVEL)
    # The parent project's flags reach our sources too.
    target_compile_options(${target} PRIVATE -fno-fast-math)
  endif()
  # The error limits count every rounding, and results must not depend on the processor, so the
  # compiler may not fuse a product with a sum. Options are given by designated initializers that
  # leave fields out.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # It sees an overlapping copy in any "text" + std::string that it happens to inline.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(INERTIA_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(INERTIA_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
      $<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/sanitizer_ignorelist.txt>)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
  if(INERTIA_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Adds the sources of each folder to a target. In a unity build a folder is one translation unit,
# so file-local names must differ within it.
function(inertia_add_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp)
    string(MAKE_C_IDENTIFIER ${folder} group)
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# A shared library that links the static `target` exports nothing from `archives`, names between
# colons. Unlike hidden visibility, this also covers what they hold of the standard library.
function(inertia_keep_private target archives)
  if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(${target} INTERFACE LINKER:--exclude-libs=${archives})
  endif()
endfunction()
