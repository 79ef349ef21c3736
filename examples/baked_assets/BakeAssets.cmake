find_program(INERTIA_PROGRAM inertia REQUIRED)

# bake_assets(TARGET FROM FOLDER TO FOLDER [MAX_ERROR LIMIT] [OPTIONS WORD...])
#
# Adds a target, built by default, that bakes each glTF model below FROM to the same place below TO.
# These start at the current source folder and at the current build folder. A model is baked again
# when it, one of its buffers or images, the options or the program change. The build fails on a
# body that has no result, or whose error limit is over LIMIT. OPTIONS go to `inertia bake`.
function(bake_assets target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FROM;TO;MAX_ERROR" OPTIONS)
  if(NOT DEFINED arg_FROM OR NOT DEFINED arg_TO OR DEFINED arg_UNPARSED_ARGUMENTS
     OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR
      "usage: bake_assets(TARGET FROM FOLDER TO FOLDER [MAX_ERROR LIMIT] [OPTIONS WORD...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_FROM NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_TO BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  # A build deletes its outputs when it fails or is cleaned, so none may be a source.
  file(REAL_PATH ${arg_FROM} from)
  file(REAL_PATH ${arg_TO} to)
  cmake_path(IS_PREFIX from ${to} holds_outputs)
  if(holds_outputs)
    message(FATAL_ERROR "bake_assets: ${arg_TO} must lie outside ${arg_FROM}")
  endif()
  if(DEFINED arg_MAX_ERROR)
    list(APPEND arg_OPTIONS --max-error ${arg_MAX_ERROR})
  endif()

  file(GLOB_RECURSE models CONFIGURE_DEPENDS RELATIVE ${arg_FROM}
    ${arg_FROM}/*.[gG][lL][bB] ${arg_FROM}/*.[gG][lL][tT][fF])
  if(NOT models)
    message(FATAL_ERROR "bake_assets: there is no *.gltf or *.glb below ${arg_FROM}")
  endif()
  set(outputs "")
  foreach(model IN LISTS models)
    set(output ${arg_TO}/${model})
    string(MD5 id ${output})
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}-${id}.d)
    add_custom_command(OUTPUT ${output}
      COMMAND ${INERTIA_PROGRAM} bake ${arg_FROM}/${model} -o ${output} --depfile ${depfile}
        --overwrite ${arg_OPTIONS}
      DEPENDS ${arg_FROM}/${model} ${INERTIA_PROGRAM}
      DEPFILE ${depfile}
      COMMENT "Baking ${model}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
