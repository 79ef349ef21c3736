# The formats' own programs, for the tests and the benchmark. MuJoCo and libsdformat load different
# versions of tinyxml2, whose symbols clash, so no program may link both.

# Found by its files, which keeps Ignition's CMake modules out of this build.
find_library(INERTIA_SDFORMAT_LIBRARY sdformat12)
find_library(INERTIA_IGNITION_MATH_LIBRARY ignition-math6)
find_path(INERTIA_SDFORMAT_INCLUDE sdf/Root.hh PATH_SUFFIXES sdformat-12.3 ignition/sdformat12)
find_path(INERTIA_IGNITION_INCLUDE math6/ignition/math.hh PATH_SUFFIXES ignition)
function(inertia_use_sdformat target)
  if(INERTIA_SDFORMAT_LIBRARY AND INERTIA_SDFORMAT_INCLUDE AND INERTIA_IGNITION_INCLUDE)
    target_compile_definitions(${target} PRIVATE INERTIA_HAS_SDFORMAT)
    target_include_directories(${target} SYSTEM PRIVATE ${INERTIA_SDFORMAT_INCLUDE}
      ${INERTIA_IGNITION_INCLUDE}/math6 ${INERTIA_IGNITION_INCLUDE}/utils1)
    target_link_libraries(${target} PRIVATE
      ${INERTIA_SDFORMAT_LIBRARY} ${INERTIA_IGNITION_MATH_LIBRARY})
  endif()
endfunction()

# MuJoCo is not in Debian. Its conda prefix also brings a C++ runtime and zlib, which have to hide the
# system's when the program runs. CMake would warn of that if it saw the library.
set(INERTIA_MUJOCO "" CACHE PATH "The prefix of a MuJoCo installation")
function(inertia_use_mujoco target)
  if(INERTIA_MUJOCO)
    target_compile_definitions(${target} PRIVATE INERTIA_HAS_MUJOCO)
    target_include_directories(${target} SYSTEM PRIVATE ${INERTIA_MUJOCO}/include)
    target_link_options(${target} PRIVATE LINKER:--allow-shlib-undefined
      LINKER:--push-state,--no-as-needed,${INERTIA_MUJOCO}/lib/libmujoco.so,--pop-state)
    set_target_properties(${target} PROPERTIES BUILD_RPATH ${INERTIA_MUJOCO}/lib)
  endif()
endfunction()
