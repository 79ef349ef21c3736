# A script. It bundles the page in SOURCE, and writes OUTPUT, a C++ file that holds it. Where that
# cannot be done or is not WANTED, the page is empty, and the file "missing" lies beside OUTPUT.
cmake_minimum_required(VERSION 3.22)
get_filename_component(work ${OUTPUT} DIRECTORY)

function(write_source page)
  file(WRITE ${OUTPUT} "#include <string_view>
namespace inertia::report {
static const char page[] = R\"blank_page(${page})blank_page\";
std::string_view blank_page() { return {page, sizeof page - 1}; }
}
")
endfunction()

macro(do_without)
  write_source("")
  file(TOUCH ${work}/missing)
  return()
endmacro()

find_program(npm npm)
find_program(node NAMES node nodejs)
if(NOT WANTED OR NOT npm OR NOT node)
  message(STATUS "The program is built without --report, which needs npm: see docs/reports.md")
  do_without()
endif()

# The packages go into the build folder, and the sources join them there.
file(REMOVE_RECURSE ${work}/src)
file(COPY ${SOURCE}/src ${SOURCE}/bundle.js ${SOURCE}/package.json ${SOURCE}/package-lock.json
  DESTINATION ${work})
file(SHA256 ${SOURCE}/package-lock.json lock)
if(NOT EXISTS ${work}/node_modules/${lock})
  execute_process(
    COMMAND ${npm} ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline
      --fetch-retries=1
    WORKING_DIRECTORY ${work} TIMEOUT 300 RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(WARNING "The program is built without --report, since 'npm ci' failed:\n${errors}")
    do_without()
  endif()
  file(TOUCH ${work}/node_modules/${lock})
endif()

execute_process(COMMAND ${node} bundle.js blank.html WORKING_DIRECTORY ${work}
  COMMAND_ERROR_IS_FATAL ANY)
file(READ ${work}/blank.html page)
write_source("${page}")
file(REMOVE ${work}/missing)
