# A user of the installed C library.
cmake_minimum_required(VERSION 3.22)
project(c_user LANGUAGES C)

find_package(inertia REQUIRED COMPONENTS c)
add_executable(c_test ../../c_api/c_test.c)
target_link_libraries(c_test PRIVATE inertia::c m)
