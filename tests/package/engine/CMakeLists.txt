# A user of inertia::core, which it fetches from INERTIA_URL or else finds installed.
cmake_minimum_required(VERSION 3.22)
project(engine LANGUAGES CXX)
enable_testing()

if(INERTIA_URL)
  include(FetchContent)
  FetchContent_Declare(inertia GIT_REPOSITORY ${INERTIA_URL} GIT_TAG main)
  FetchContent_MakeAvailable(inertia)
else()
  find_package(inertia ${WANTED_VERSION} REQUIRED COMPONENTS ${WANTED_COMPONENTS})
endif()
if(TARGET inertia::inertia)
  message(STATUS "engine: has the whole library")
else()
  message(STATUS "engine: has only the core")
endif()

find_package(Threads REQUIRED)
add_executable(engine engine.cpp)
target_link_libraries(engine PRIVATE inertia::core Threads::Threads)
add_library(plug_in MODULE plug_in.cpp)
target_link_libraries(plug_in PRIVATE inertia::core)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(engine PRIVATE plain_threads.cpp)
  target_link_options(engine PRIVATE
    LINKER:--wrap=_ZN7inertia12parallel_forEmRKSt8functionIFvmEE
    LINKER:--wrap=_ZN7inertia12with_threadsEjRKSt8functionIFvvEE)
endif()
